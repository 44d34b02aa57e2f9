#include <gmock/gmock.h>

#include "judge/core/text.hpp"
#include "tests/support/judge.hpp"

namespace gavel::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

struct Outcome : Build {
    std::string output;
};

Outcome build_and_run(const Program& program, const BuildOptions& options = {}, Judge& judge = shared_judge()) {
    const Slots::Lease slot = judge.slots.acquire();
    Outcome outcome{judge.builder.build(*slot, program, options)};
    if (!outcome.executable) return outcome.output = "CE: " + outcome.message, outcome;
    const Execution run = slot->run(*outcome.executable, {.limits = limits_for(20s, mebibytes(256), mebibytes(1))});
    outcome.output = run.result.exited_with(0) ? read_file(run.output) : describe(run.result) + run.error_output;
    return outcome;
}

std::string output_of(const std::string& name, const std::string& source) {
    return build_and_run({.name = name, .files = {{name, source}}}).output;
}

std::string as_utf16(std::string_view ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char character : ascii) bytes.append({character, '\0'});
    return bytes;
}

/// Prints 1000000 from a recursion that deep, if ONLINE_JUDGE is defined. COMMENT stands in a line comment.
struct Sample {
    const char* language;
    const char* file;
    const char* source;
};

const Sample samples[] = {
    {"c", "a.c", R"(#include <stdio.h>
int depth(int n) { volatile int one = 1; return n ? depth(n - 1) + one : 0; } // COMMENT
#ifdef ONLINE_JUDGE
int main() { printf("%d\n", depth(1000000)); }
#endif)"},
    {"cpp", "a.cpp", R"(#include <cstdio>
int depth(int n) { volatile int one = 1; return n ? depth(n - 1) + one : 0; } // COMMENT
#ifdef ONLINE_JUDGE
int main() { std::printf("%d\n", depth(1000000)); }
#endif)"},
    {"python3", "a.py", R"(import os, sys # COMMENT
sys.setrecursionlimit(2000000)
def depth(n): return depth(n - 1) + 1 if n else 0
if "ONLINE_JUDGE" in os.environ: print(depth(1000000)))"},
    {"java", "a.java", R"(public class Whatever { // COMMENT
    static int depth(int n) { return n > 0 ? depth(n - 1) + 1 : 0; }
    public static void main(String[] arguments) {
        if (System.getProperty("ONLINE_JUDGE") != null) System.out.println(depth(1000000));
    }
})"},
    {"rust", "a.rs", R"(fn depth(n: u32) -> u32 { // COMMENT
    if n > 0 { let below = depth(n - 1); unsafe { std::ptr::read_volatile(&below) + 1 } } else { 0 }
}
#[cfg(ONLINE_JUDGE)] fn main() { println!("{}", depth(1000000)); })"},
    {"javascript", "a.js", R"(require("fs").readFileSync("/dev/stdin"); // COMMENT
const depth = n => n ? depth(n - 1) + 1 : 0;
if (process.env.ONLINE_JUDGE) console.log(depth(1000000));)"},
    {"go", "a_test.go", R"(package main // COMMENT
import ("fmt"; "os")
func depth(n int) int { if n > 0 { return depth(n-1) + 1 }; return 0 }
func main() { if os.Getenv("ONLINE_JUDGE") != "" { fmt.Println(depth(1000000)) } })"},
    {"kotlin", "a.kt", R"(fun depth(n: Int): Int = if (n > 0) depth(n - 1) + 1 else 0 // COMMENT
fun main() { if (System.getProperty("ONLINE_JUDGE") != null) println(depth(1000000)) })"},
};

class EachLanguage : public testing::TestWithParam<Sample> {};

TEST_P(EachLanguage, TakesCodeAsContestantsSaveIt) {
    const auto [language, file, source] = GetParam();
    GAVEL_REQUIRE_LANGUAGE(language);
    const std::string with_crlf = replace_all(source, "\n", "\r\n");
    for (const std::string& saved : {std::string(source), "\xEF\xBB\xBF" + with_crlf, as_utf16(with_crlf),
                                     // Windows-1251, then a Shift JIS character that ends like a backslash.
                                     replace_all(source, "COMMENT", "\xF0\xE5\xF8\xE5\xED\xE8\xE5 \x94\x5C")}) {
        EXPECT_EQ(output_of(std::string("-моё решение 1 ") + file, saved), "1000000\n");
    }
}

TEST_P(EachLanguage, ReportsASyntaxErrorAsCe) {
    GAVEL_REQUIRE_LANGUAGE(GetParam().language);
    EXPECT_THAT(output_of(GetParam().file, "this is ( not a program"), testing::StartsWith("CE: "));
}

INSTANTIATE_TEST_SUITE_P(Builder, EachLanguage, testing::ValuesIn(samples),
                         [](const auto& sample) { return sample.param.language; });

TEST(Builder, PlainCppFallsBackToTheStandardThatCompiles) {
    const auto standard_for = [](const std::string& source, const std::string& language = "") {
        const Outcome outcome = build_and_run(
            {.files = {{"a.cpp", "#include <iostream>\nusing namespace std;\n" + source}}, .language = language});
        return outcome.language + (outcome.executable ? "" : " CE");
    };
    const std::string into_array = "char s[9]; int main() { cin >> s + 1; }";
    EXPECT_EQ(standard_for("int main() {}"), "cpp20");
    EXPECT_EQ(standard_for(into_array), "cpp17");
    EXPECT_EQ(standard_for("struct data { int x; }; data d; int main() {}"), "cpp14");
    EXPECT_EQ(standard_for(into_array, "cpp20"), "cpp20 CE");
    EXPECT_EQ(standard_for("int main() { if consteval {} return 0uz; }", "cpp23"), "cpp23");
    EXPECT_EQ(standard_for("int main() { broken }"), "cpp20 CE");
}

TEST(Builder, MessagesUseTheFilesOwnName) {
    EXPECT_THAT(output_of("mine.c", "int main() { broken }"), HasSubstr("mine.c:1:"));
}

TEST(Builder, APythonFileMayBeNamedAfterALibraryModule) {
    EXPECT_EQ(output_of("heapq.py", "import heapq\nprint(heapq.nsmallest(1, [2, 1]))"), "[1]\n");
}

TEST(Builder, JavaFindsMainInAPackageWithoutAPublicClass) {
    GAVEL_REQUIRE_LANGUAGE("java");
    EXPECT_EQ(
        output_of(
            "1.java",
            "package x.y; class A {} class B { public static void main(String a[]) { System.out.println(\"é\"); } }"),
        "é\n");
}

TEST(Builder, AStaticProgramHasTheLocaleThatItsEnvironmentNames) {
    EXPECT_EQ(output_of("a.cpp", R"(#include <cstdlib>
#include <iostream>
#include <locale>
int main() { std::locale::global(std::locale("")); std::cout << std::mbstowcs(nullptr, "ёж", 0); })"),
              "2");
}

TEST(Builder, JavaScriptMayExitRightAfterALargeOutput) {
    GAVEL_REQUIRE_LANGUAGE("javascript");
    const Slots::Lease slot = shared_judge().slots.acquire();
    const Program program{
        .files = {{"a.js", "if (require.main === module) console.log('x'.repeat(5e6)); process.exit(0)"}}};
    const Executable built = shared_judge().builder.build(*slot, program).executable.value();
    EXPECT_EQ(slot->run(built, {}).result.output, Bytes{5'000'001});
}

TEST(Builder, CppMayUseGmp) {
    GAVEL_REQUIRE_LANGUAGE("cppgmp");
    const std::string source = R"(#include <gmp.h>
int main() { mpz_t n; mpz_init(n); mpz_ui_pow_ui(n, 2, 70); gmp_printf("%Zd", n); })";
    EXPECT_EQ(build_and_run({.files = {{"a.cpp", source}}, .language = "cppgmp"}).output, "1180591620717411303424");
}

TEST(Builder, NumpyComputesInOneThread) {
    GAVEL_REQUIRE_LANGUAGE("python3numpy");
    EXPECT_EQ(output_of("a.py", R"(import numpy, os
a = numpy.ones((200, 200))
print((a @ a)[0, 0], os.environ["OPENBLAS_NUM_THREADS"]))"),
              "200.0 1\n");
}

TEST(Builder, AnArrayTooLargeToLinkGetsASentence) {
    EXPECT_THAT(output_of("a.c", "int a[30000][30000], b[20000][20000]; int main(int n) { return a[n][n] + b[1][1]; }"),
                testing::StartsWith("CE: The global and static arrays take more than 2 GiB"));
}

TEST(Builder, AProgramMayRaiseItsStackLimitButNotItsMemoryLimit) {
    EXPECT_EQ(output_of("a.py", R"(import resource, threading
resource.setrlimit(resource.RLIMIT_STACK, (2**29, -1))
resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
threading.stack_size(2**29)
threading.Thread(target=lambda: print(1)).start())"),
              "1\n");
    const Program diver{.files = {{"a.c", R"(#include <sys/resource.h>
int dive(int n) { volatile char frame[1024]; frame[0] = 0; return n ? dive(n - 1) + frame[0] : 0; }
int main() { return setrlimit(RLIMIT_STACK, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}) || dive(40000); })"}}};
    const Slots::Lease slot = shared_judge().slots.acquire();
    const Executable built = shared_judge().builder.build(*slot, diver).executable.value();
    const auto run_in = [&](Bytes memory) {
        return slot->run(built, {.limits = limits_for(20s, memory, mebibytes(1))}).result;
    };
    EXPECT_TRUE(run_in(mebibytes(64)).exited_with(0));
    EXPECT_EQ(run_in(mebibytes(16)).ending, sandbox::Ending::memory_limit);
}

TEST(Builder, ALibraryIsCe) {
    GAVEL_REQUIRE_LANGUAGE("rust");
    EXPECT_THAT(output_of("a.rs", "#![crate_type = \"lib\"]"), testing::StartsWith("CE: "));
    GAVEL_REQUIRE_LANGUAGE("go");
    EXPECT_THAT(output_of("a.go", "package solution"), HasSubstr("package main"));
}

TEST(Builder, SeveralFilesStartAtMainOrAtAnIncludedDriver) {
    EXPECT_EQ(build_and_run({.files = {{"aid.py", "x = 5"}, {"Main.py", "import aid\nprint(aid.x)"}}}).output, "5\n");
    EXPECT_EQ(
        build_and_run({.files = {{"aid.py", "x = 6"}}}, {.included = {{"__main__.py", "import aid\nprint(aid.x)"}}})
            .output,
        "6\n");
    const Program library{.files = {{"main.c", "int twice(int x) { return 2 * x; }"}}};
    const SourceFile driver{"driver.c",
                            "#include <stdio.h>\nint twice(int);\nint main() { printf(\"%d\", twice(4)); }"};
    EXPECT_EQ(build_and_run(library, {.included = {driver}}).output, "8");
}

TEST(Builder, AnIncludedFileIsALibraryUnlessItImportsTheSubmission) {
    const Program user{.files = {{"zed.py", "import aid\nprint(aid.x)"}}};
    EXPECT_EQ(build_and_run(user, {.included = {{"aid.py", "x = 7"}}}).output, "7\n");
    const Program namesake{.files = {{"gcd.py", "import aid\nprint(aid.gcd(4, 6))"}}};
    EXPECT_EQ(build_and_run(namesake, {.included = {{"aid.py", "from math import gcd"}}}).output, "2\n");
    const Program used{.files = {{"aid.py", "x = 8"}}};
    EXPECT_EQ(build_and_run(used, {.included = {{"runner.py", "from aid import x\nprint(x)"}}}).output, "8\n");
}

TEST(Builder, FilesThatAreNotCodeAreInTheWorkingFolderButReplaceNothing) {
    const Program program{
        .files = {{"a.py", "print(open('words.txt').read(), open('given').read())"}, {"given/inner.txt", "mine"}}};
    const Slots::Lease slot = shared_judge().slots.acquire();
    const Build build = shared_judge().builder.build(*slot, program, {.included = {{"words.txt", "included"}}});
    const Execution run = slot->run(build.executable.value(), {.texts = {{"given", "the judge's"}}});
    EXPECT_EQ(read_file(run.output), "included the judge's\n");
}

TEST(Builder, OnlyAPackagesProgramFallsBackToCpp23) {
    const Program program{.files = {{"a.cpp", "struct A { int operator[](int, int); }; int main() {}"}}};
    EXPECT_EQ(build_and_run(program, {.of_package = true}).language, "cpp23");
    EXPECT_FALSE(build_and_run(program).executable);
}

TEST(Builder, OnlyAPackagesProgramMayHaveScripts) {
    const Program scripted{.files = {{"build", "#!/bin/sh\r\ncc -o made tool.c && ln -s made run\r\n"},
                                     {"tool.c", "#include <stdio.h>\nint main() { puts(\"built\"); }"}}};
    const Outcome of_package = build_and_run(scripted, {.of_package = true});
    EXPECT_EQ(of_package.language + " " + of_package.output, "script built\n");
    EXPECT_EQ(build_and_run(scripted).language, "c");
}

TEST(Builder, TheCacheIsKeyedOnSourceAndFlags) {
    const Workspace workspace;
    const Program program{.files = {{"a.c", "#include <stdio.h>\nint main() { printf(\"%d\", VALUE); }"}}};
    for (const std::string value : {"1", "2"}) {
        Judge judge(1, workspace / "cache",
                    workspace.write("languages.yaml",
                                    "c:\n  compile: gcc -DVALUE=" + value + " -static -o .program {sources}"));
        const Outcome first = build_and_run(program, {}, judge);
        EXPECT_EQ(first.output, value);
        // No compiler could finish in this time.
        EXPECT_EQ(build_and_run(program, {.time = 0ms}, judge).output, value);
    }
}

}  // namespace
}  // namespace gavel::test
