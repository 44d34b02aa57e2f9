#include "tests/benchmarks/cpu_time.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "judge/grading/judge.hpp"
#include "tests/benchmarks/timing.hpp"

namespace gavel::benchmark {
namespace {

constexpr int runs = 41;

/// Does the same work each time, half arithmetic and half random access to 16 MiB, and prints its own CPU time.
constexpr const char* fixed_work = R"(#include <stdio.h>
#include <time.h>
static unsigned table[1 << 22];
int main(void) {
    unsigned long state = 1;
    for (long step = 0; step < 80000000; ++step) state = state * state + 12345;
    for (long step = 0; step < 20000000; ++step) table[(state = state * 6364136223846793005UL + 1) >> 42] += step;
    struct timespec own;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
    printf("%ld.%09ld %u\n", (long)own.tv_sec, own.tv_nsec, table[1]);
}
)";

bool report_spread(const std::string& condition, std::vector<double> times, std::vector<double> errors) {
    std::ranges::sort(times);
    const double middle = median(times);
    const auto from_middle = [&](std::size_t index) { return (times[index] / middle - 1) * 100; };
    const double allowed = std::max(0.02 * middle, 0.002);
    return report_ratio(fmt::format("CPU time's error, {} / 2% or 2 ms", condition),
                        fmt::format("{}, at worst {:.2g} ms; 9 runs in 10 are {:+.1f}% to {:+.1f}% from {:.0f} ms",
                                    in_ms(median(errors), allowed), std::ranges::max(errors) * 1000,
                                    from_middle(runs / 20), from_middle(runs - 1 - runs / 20), middle * 1000),
                        median(errors) / allowed, 1);
}

}  // namespace

bool spread_of_cpu_time() {
    Judge judge(2);
    const Slots::Lease slot = judge.slots.acquire();
    const Slots::Lease other = judge.slots.acquire();
    const Build build = judge.builder.build(*slot, {.files = {{"work.c", fixed_work}}});
    if (!build.executable) throw std::runtime_error(build.message);
    const Executable& program = *build.executable;
    std::vector<double> times[2];
    std::vector<double> errors[2];
    for (int run = 0; run < 2 * runs; ++run) {
        const int is_busy = run % 2;
        const std::jthread neighbour([&](const std::stop_token& stop) {
            while (is_busy != 0 && !stop.stop_requested()) other->run(program, {.stop = stop});
        });
        const Execution done = slot->run(program, {});
        const double time = std::chrono::duration<double>(done.result.cpu_time).count();
        times[is_busy].push_back(time);
        errors[is_busy].push_back(std::abs(time - std::stod(read_file(done.output))));
    }
    const bool met = report_spread("idle", times[0], errors[0]);
    return report_spread("busy", times[1], errors[1]) && met;
}

}  // namespace gavel::benchmark
