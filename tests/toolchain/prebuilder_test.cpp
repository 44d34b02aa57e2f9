#include <gmock/gmock.h>

#include "judge/core/text.hpp"
#include "tests/support/judge.hpp"

namespace gavel::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Makes the compiler say whether it was given a precompiled opening.
const std::string tells_of_opening =
    "#if __has_include(\"/box/opening/opening.h.gch\")\n#warning precompiled\n#endif\n";

class Prebuilding : public testing::Test {
protected:
    /// Each call is another source to the cache.
    Build build(Judge& judge, const std::string& name, const std::string& source) {
        const std::string mark = std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
        Build built = judge.builder.build(*judge.slots.acquire(), {.files = {{name, source + "\n// " + mark}}});
        judge.builder.finish_warming_up();
        return built;
    }

    std::string output_of(Judge& judge, const Build& built) {
        const Slots::Lease slot = judge.slots.acquire();
        const Execution run =
            slot->run(built.executable.value(), {.limits = limits_for(20s, mebibytes(256), mebibytes(1))});
        return read_file(run.output);
    }

    static std::string program_of(const Build& built) {
        return read_file(fs::path(built.executable.value().mounts.at(0).source) / ".program");
    }

    Workspace workspace;
};

TEST_F(Prebuilding, AnOpeningThatRecursIsPrecompiledAndGivesTheSameProgram) {
    Judge judge(1, workspace / "cache", {});
    const std::string source = R"(#define NDEBUG
#define UNUSED 1
#undef UNUSED
#pragma GCC optimize("Ofast")
#include <cassert>
#include <numeric>
#include <cstdio>
)" + tells_of_opening + R"(float values[999];
int main() {
    assert(std::puts("checked") > 0);
#if defined __FAST_MATH__ || __FINITE_MATH_ONLY__ || defined __NO_MATH_ERRNO__
    values[0] = 1;
#endif
    std::printf("%d %g", __LINE__, std::accumulate(values, values + 999, 0.0F));
})";
    const Build first = build(judge, "a.cpp", source);
    EXPECT_EQ(first.message, "");
    EXPECT_EQ(build(judge, "a.cpp", source).message, "");
    const Build third = build(judge, "a.cpp", source);
    EXPECT_THAT(third.message, HasSubstr("a.cpp:9:2: warning: #warning precompiled"));
    EXPECT_TRUE(program_of(third) == program_of(first));
    EXPECT_THAT(output_of(judge, third), testing::StartsWith("17 "));
    EXPECT_EQ(build(judge, "a.cpp", replace_all(source, "#define NDEBUG", "")).message, "");
}

TEST_F(Prebuilding, TheWholeLibraryIsPrecompiledAheadAndErrorsNameTheSource) {
    Judge& judge = shared_judge();
    judge.builder.warm_up(*judge.languages.find("cpp"));
    judge.builder.finish_warming_up();
    const Program program{
        .files = {{"a.cpp", "\n#include <bits/stdc++.h>\n" + tells_of_opening + "std::array<void, 1> none;"}},
        .language = "cpp20"};
    const std::string message = judge.builder.build(*judge.slots.acquire(), program).message;
    EXPECT_THAT(message, HasSubstr("#warning precompiled"));
    EXPECT_THAT(message, HasSubstr("from a.cpp:2"));
    EXPECT_THAT(message, testing::Not(HasSubstr("opening.h:")));
}

TEST_F(Prebuilding, ALanguagesFilesAreUsedOnceReadyAndCannotBeChanged) {
    Judge judge(1, workspace / "cache", workspace.write("languages.yaml", R"(
shell: {extensions: [sh], run: "sh {program}/{entry} {prebuilt}/word", prebuild: echo ready > word}
broken: {like: shell, extensions: [ksh], prebuild: echo half > word; false})"));
    const std::string script = R"([ $# = 0 ] || { echo changed > "$1"; true; } 2>&- | cat; cat "$@"; exit #)";
    EXPECT_EQ(output_of(judge, build(judge, "a.sh", script)), "");
    EXPECT_EQ(output_of(judge, build(judge, "a.sh", script)), "ready\n");
    for (int round = 0; round < 2; ++round) EXPECT_EQ(output_of(judge, build(judge, "a.ksh", script)), "");
}

TEST_F(Prebuilding, JavaStartsFromItsArchive) {
    GAVEL_REQUIRE_LANGUAGE("java");
    Judge& judge = shared_judge();
    judge.builder.warm_up(*judge.languages.find("java"));
    judge.builder.finish_warming_up();
    const Build built = build(judge, "A.java", R"(class A { public static void main(String[] arguments) {
        System.out.print(System.getProperty("java.vm.info") + java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
    } })");
    EXPECT_EQ(built.message, "");
    EXPECT_THAT(output_of(judge, built), HasSubstr("sharing[-XX:SharedArchiveFile=/box/prebuilt/"));
}

TEST_F(Prebuilding, GoFindsItsLibrariesCompiled) {
    GAVEL_REQUIRE_LANGUAGE("go");
    Judge& judge = shared_judge();
    judge.builder.warm_up(*judge.languages.find("go"));
    judge.builder.finish_warming_up();
    // -v names each package that is compiled.
    Judge verbose(1, shared_cache(),
                  workspace.write("go.yaml", "go:\n  compile: go build -v -pkgdir={prebuilt} -o .program {sources}"));
    const Build built = build(verbose, "a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Print(7) }");
    EXPECT_EQ(trim(built.message), "command-line-arguments");
    EXPECT_EQ(output_of(verbose, built), "7");
}

}  // namespace
}  // namespace gavel::test
