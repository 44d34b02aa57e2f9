#include "judge/toolchain/source_opening.hpp"

#include <gmock/gmock.h>

namespace gavel::test {
namespace {

std::string header_of(std::string_view source) {
    return split_opening(source, "bits/stdc++.h").header;
}

TEST(SourceOpening, IsTheSameWhateverTheCommentsAndSpacing) {
    const std::string source = "// Team 7\n/* a\nb */ # include<map> // why\n\n#define N 5\n#include <set>\nint x;\n";
    const SourceOpening opening = split_opening(source);
    EXPECT_EQ(opening.header, "#include <map>\n#define N 5\n#include <set>\n");
    EXPECT_EQ(opening.rest, "// Team 7\n/* a\nb */                // why\n\n           \n              \nint x;\n");
    EXPECT_EQ(with_source_lines("In file included from opening.h:3:\nopening.h:2: note", opening, "a.cpp"),
              "In file included from a.cpp:6:\na.cpp:5: note");
}

TEST(SourceOpening, EndsWithItsLastIncludeOrWithTheWholeLibrary) {
    EXPECT_EQ(header_of("#include <map>\n#define int long\nint x;\n#include <set>\n"), "#include <map>\n");
    EXPECT_EQ(header_of("#include \"bits/stdc++.h\"\n#include <map>\n"), "#include <bits/stdc++.h>\n");
    EXPECT_EQ(header_of("#define N 5\nint x;\n"), "");
}

TEST(SourceOpening, LeavesTheCompilersOptionsInTheSource) {
    const std::string pragmas =
        "#pragma GCC optimize (\"-O3\", \"-ffast-math,unroll-loops\")\n#pragma GCC target(\"avx2\")\n";
    const SourceOpening opening = split_opening(pragmas + "#include <map>\n");
    EXPECT_THAT(opening.header, testing::HasSubstr(pragmas + "#include <map>\n#pragma GCC pop_options\n"));
    EXPECT_THAT(opening.rest, testing::StartsWith(pragmas));
}

TEST(SourceOpening, EndsAtAnythingThatItMightMisread) {
    for (const std::string line :
         {"#ifdef LOCAL", "#pragma once", "#pragma GCC optimize(\"O3,O0\")", "#pragma GCC pop_options",
          "#include \"own.h\"", "#include </box/work/main.cpp>", "#include <../a>", "#define A \\", "// joined \\ ",
          "// joined ?\?/", "#define A /*\n*/ 1", "/* never closed", "#include <a> <b>", "#line 7"}) {
        EXPECT_EQ(header_of("#include <map>\n" + line + "\n#include <set>\n"), "#include <map>\n") << line;
    }
    EXPECT_EQ(header_of("#define A\n#include <map>\n#ifndef B\n#include __FILE__\n#endif\n"), "");
}

}  // namespace
}  // namespace gavel::test
