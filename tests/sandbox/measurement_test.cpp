#include <sched.h>

#include <csignal>
#include <thread>

#include "judge/grading/referee.hpp"
#include "tests/sandbox/fixture.hpp"
#include "tests/support/judge.hpp"

namespace gavel::test {
namespace {

void expect_memory_near(Bytes reported, Bytes own) {
    EXPECT_NEAR(reported.kib(), own.kib(), std::max<double>(0.05 * own.kib(), 2048));
}

class Measurement : public InSandbox {
protected:
    static constexpr sandbox::Limits roomy_output{
        .cpu_time = 60s, .wall_time = 120s, .memory = mebibytes(32), .output = mebibytes(128)};

    /// Larger than the memory limit. Being sparse, it is in no cache.
    fs::path large_input() const {
        fs::path input = workspace.write("input", "");
        fs::resize_file(input, mebibytes(64).count);
        return input;
    }
};

TEST_F(Measurement, InputAndOutputAreNotTheProgramsMemory) {
    const Ran ran = run(command("occupies_and_echoes", "28", roomy_output), large_input());
    EXPECT_TRUE(ran.exited_with(0)) << describe(ran);
    EXPECT_EQ(ran.output, mebibytes(64));
    expect_memory_near(ran.memory, mebibytes(28));
}

TEST_F(Measurement, MappedInputIsNotTheProgramsMemory) {
    const Ran ran = run(command("occupies_and_maps_input", "28", roomy_output), large_input());
    EXPECT_TRUE(ran.exited_with(0)) << describe(ran);
    expect_memory_near(ran.memory, mebibytes(28));
}

TEST_F(Measurement, ALargeJudgeAndAnEarlierRunAddNothing) {
    const std::string ballast(mebibytes(64).count, 'x');
    sandbox::Sandbox later;
    start(later, command("occupies_and_echoes", "24"));
    expect_memory_near(later.wait().memory, mebibytes(24));
    start(later, command("exits_with", "0"));
    EXPECT_LT(later.wait().memory, mebibytes(2));
}

TEST_F(Measurement, MemoryThatProcessesShareCountsOnce) {
    const Ran ran = run(command("occupies_and_forks", "24"));
    EXPECT_TRUE(ran.exited_with(0)) << describe(ran);
    expect_memory_near(ran.memory, mebibytes(24));
}

TEST_F(Measurement, CpuTimeAgreesWithTheProgramsOwnClock) {
    const auto disagreement = [&](double seconds) {
        const Ran ran = run(command("spins_and_reports_own_clock", std::to_string(seconds)));
        return std::abs(std::chrono::duration<double>(ran.cpu_time).count() - std::stod(ran.printed));
    };
    // The exit comes after the program's last look. A busy machine now and then draws it out, and an emulated one
    // always.
    const bool emulated = !path_from_environment("GAVEL_TEST_EMULATED").empty();
    for (const double seconds : emulated ? std::vector{2.0} : std::vector{0.02, 0.15}) {
        const double tolerance = std::max(0.02 * seconds, 0.002) + (emulated ? disagreement(0) : 0);
        ASSERT_LT(tolerance, seconds / 4);
        std::vector<double> errors(emulated ? 3 : 7);
        std::ranges::generate(errors, [&] { return disagreement(seconds); });
        std::ranges::sort(errors);
        EXPECT_LE(errors[errors.size() / 2], tolerance) << "in " << seconds << " s";
    }
}

TEST_F(Measurement, ARunThatOthersKeptFromTheCpuIsStarved) {
    sandbox::Command worker = command("busy_loop", "", {.cpu_time = 10s, .wall_time = 600ms});
    worker.core = ::sched_getcpu();
    std::vector<std::jthread> rivals(5);
    for (std::jthread& rival : rivals) {
        rival = std::jthread([&](const std::stop_token& stop) {
            cpu_set_t core{};
            CPU_SET(worker.core, &core);
            ::sched_setaffinity(0, sizeof core, &core);
            while (!stop.stop_requested()) continue;
        });
    }
    const Ran ran = run(worker);
    EXPECT_STREQ(name(ran.ending), "wall_limit");
    EXPECT_TRUE(ran.starved) << ran.cpu_time.count() << " us of CPU";
}

/// A program that holds as many MiB as its input says, then prints its peak resident size in KiB.
struct Occupier {
    const char* language;
    const char* source;
};

const Occupier occupiers[] = {
    {"cpp", R"(#include <cstdio>
#include <vector>
int main() {
    long size = 0;
    std::scanf("%ld", &size);
    std::vector<char> held(size << 20, 1);
    char line[200];
    for (FILE* status = std::fopen("/proc/self/status", "r"); std::fgets(line, sizeof line, status);)
        if (std::sscanf(line, "VmHWM: %ld", &size) == 1) std::printf("%ld\n", size * held[size]);
})"},
    {"python3", R"(held = b"x" * (int(input()) << 20)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))"},
    {"java", R"(public class Occupier {
    public static void main(String[] arguments) throws Exception {
        byte[] held = new byte[Integer.parseInt(new String(System.in.readAllBytes()).trim()) << 20];
        java.util.Arrays.fill(held, (byte) 1);
        String status = new String(new java.io.FileInputStream("/proc/self/status").readAllBytes());
        System.out.println(status.substring(status.indexOf("VmHWM:") + 6, status.indexOf("VmRSS:") - 3).trim());
    }
})"},
};

class MemoryLimit : public testing::TestWithParam<Occupier> {};

TEST_P(MemoryLimit, NinetyPercentPassesAndAHundredAndTenIsMle) {
    const auto [language, source] = GetParam();
    GAVEL_REQUIRE_LANGUAGE(language);
    const Workspace workspace;
    const Problem problem{.limits = {.memory = mebibytes(120)}};
    const Referee referee(shared_judge(), problem);
    const Slots::Lease slot = shared_judge().slots.acquire();
    const Build build =
        build_submission(shared_judge(), *slot, problem, {.files = {{"occupier", source}}, .language = language});
    ASSERT_TRUE(build.executable) << build.message;

    const auto within = referee.attempt(*slot, *build.executable, {.input = workspace.write("in", "108")}, 60s);
    ASSERT_EQ(code(within.result.verdict), "AC") << within.result.message << within.error_output;
    expect_memory_near(within.result.memory, kibibytes(std::stol(read_file(within.output))));
    const auto beyond = referee.attempt(*slot, *build.executable, {.input = workspace.write("in", "132")}, 60s);
    EXPECT_EQ(code(beyond.result.verdict), "MLE") << beyond.result.message << beyond.error_output;
}

INSTANTIATE_TEST_SUITE_P(Measurement, MemoryLimit, testing::ValuesIn(occupiers),
                         [](const auto& occupier) { return occupier.param.language; });

}  // namespace
}  // namespace gavel::test
