// The speed figures of docs/development/speed.md, each a ratio between contenders that take turns within this run.

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "judge/grading/default_checker.hpp"
#include "sandbox/sandbox.hpp"
#include "tests/benchmarks/cpu_time.hpp"
#include "tests/benchmarks/selection.hpp"
#include "tests/benchmarks/sum_package.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/process.hpp"

namespace gavel::benchmark {
namespace {

class Benchmarks {
public:
    Benchmarks() {
        ::setenv("GAVEL_CACHE", (folder_ / "cache").c_str(), 1);
        spawn_and_wait(
            {"gcc", "-O2", "-static", "-o", trivial_, folder_.write("program/trivial.c", "int main(void) {}")});
        fs::permissions(trivial_.parent_path(), fs::perms(0755));
        fs::permissions(trivial_, fs::perms(0755));
    }

    // Back to back, so that setting up and tearing down each sandbox is paid for within the time.
    bool sandboxed_run() const {
        constexpr int runs = 500;
        sandbox::Sandbox box;
        const sandbox::Command command{.arguments = {"/box/program/trivial"},
                                       .mounts = {{trivial_.parent_path(), "program"}},
                                       .core = 0,
                                       .repeats = true};
        const auto sandboxed = [&] {
            if (!box.run(command).exited_with(0)) throw std::runtime_error("the trivial program failed");
        };
        const auto times =
            interleaved_medians(11, {repeated(runs, sandboxed), repeated(runs, [&] { spawn_and_wait({trivial_}); })});
        return report_ratio("sandboxed run / posix_spawn", in_ms(times[0] / runs, times[1] / runs), times[0] / times[1],
                            1.8);
    }

    bool one_more_test() const {
        const auto bubblewrap = [&] {
            spawn_and_wait({"bwrap", "--unshare-all", "--ro-bind", trivial_.parent_path(), "/box", "/box/trivial"});
        };
        const auto times = interleaved_medians(
            7, {grading(1200, plain_solution, 1), grading(200, plain_solution, 1), repeated(100, bubblewrap)});
        const double test = (times[0] - times[1]) / 1000;
        return report_ratio("one more test / bwrap --unshare-all", in_ms(test, times[2] / 100), test / (times[2] / 100),
                            0.3);
    }

    bool two_slots() const {
        const auto times = interleaved_medians(5, {grading(20, busy_solution, 1), grading(20, busy_solution, 2)});
        return report_ratio("CPU-bound tests, one slot / two", in_ms(times[0], times[1]), times[0] / times[1], 1.8,
                            true);
    }

    bool large_output() const {
        const fs::path answer = numbers("large.ans", '\n');
        bool met = true;
        for (const auto& [what, separator] : {std::pair{"same bytes", '\n'}, {"other spacing", ' '}}) {
            const fs::path output = numbers("large.out", separator);
            Bytes memory;
            const auto times = interleaved_medians(
                5, {[&] {
                        memory = spawn_and_wait({fs::read_symlink("/proc/self/exe"), "--compare", output, answer});
                    },
                    [&] {
                        spawn_and_wait({"env", "LC_ALL=C", "wc", "-w", output});
                    }});
            met &= report_ratio(fmt::format("200 MB, {} / wc -w", what),
                                fmt::format("{}; {} of memory", in_ms(times[0], times[1]), describe(memory)),
                                times[0] / times[1], 2);
            met &= memory < mebibytes(16);
        }
        return met;
    }

    bool ten_times_the_tests() const {
        Bytes many;
        Bytes few;
        const auto times =
            interleaved_medians(7, {grading(2000, plain_solution, 2, &many), grading(200, plain_solution, 2, &few)});
        const bool met = report_ratio("2,000 tests / 200", in_ms(times[0], times[1]), times[0] / times[1], 11);
        return report_ratio("memory for 2,000 tests / 200", fmt::format("{} / {} KiB", many.kib(), few.kib()),
                            static_cast<double>(many.count) / static_cast<double>(few.count), 1.1) &&
               met;
    }

private:
    static std::function<void()> repeated(int count, const std::function<void()>& once) {
        return [=] {
            for (int index = 0; index < count; ++index) once();
        };
    }

    /// `gavel grade` on a solution that has been compiled before.
    std::function<void()> grading(int tests, std::string_view source, int slots, Bytes* memory = nullptr) const {
        const std::vector<std::string> command{test::gavel_path(),
                                               "grade",
                                               sum_package(folder_, fmt::format("sum{}", tests), tests),
                                               folder_.write(fmt::format("{}.c", source.size()), source),
                                               "--slots",
                                               std::to_string(slots)};
        spawn_and_wait(command);
        return [=] {
            const Bytes peak = spawn_and_wait(command);
            if (memory != nullptr) *memory = peak;
        };
    }

    fs::path numbers(const std::string& name, char separator) const {
        std::ofstream file(folder_ / name);
        std::uint64_t state = 1;
        for (std::size_t size = 0; size < 200'000'000;) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            const std::string number = std::to_string(state >> (34 + state % 23)) + separator;
            file << number;
            size += number.size();
        }
        return folder_ / name;
    }

    test::Workspace folder_;
    fs::path trivial_ = folder_ / "program/trivial";
};

}  // namespace
}  // namespace gavel::benchmark

int main(int argc, char** argv) {
    using gavel::benchmark::Benchmarks;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    // In a process of its own, so that its memory can be measured.
    if (argc == 4 && arguments[0] == "--compare") return gavel::first_difference(argv[2], argv[3], {}) ? 1 : 0;
    const gavel::benchmark::Selection selection(argc, argv);
    const Benchmarks benchmarks;
    bool met = true;
    for (const auto& [name, benchmark] : {std::pair{"run", &Benchmarks::sandboxed_run},
                                          {"test", &Benchmarks::one_more_test},
                                          {"slots", &Benchmarks::two_slots},
                                          {"compare", &Benchmarks::large_output},
                                          {"scale", &Benchmarks::ten_times_the_tests}}) {
        if (selection.wants(name)) met &= (benchmarks.*benchmark)();
    }
    if (selection.wants("time")) met &= gavel::benchmark::spread_of_cpu_time();
    return met ? 0 : 1;
}
