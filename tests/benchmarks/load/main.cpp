// The figures of docs/development/load.md. Everything runs on loopback, in temporary folders.

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>

#include "tests/benchmarks/load/loads.hpp"
#include "tests/benchmarks/selection.hpp"

namespace gavel::benchmark {
namespace {

bool run_loads(const Selection& chosen) {
    constexpr int stored = 50'000;
    const int burst = chosen.has("--short") ? 100 : 1000;
    const auto wants = [&](const char* name) { return chosen.wants(name); };
    bool met = true;
    if (wants("scoreboard") || wants("scale") || wants("live")) {
        Stage large(stored);
        if (wants("scoreboard")) met &= scoreboard_against_nginx(large);
        if (wants("scale")) {
            Stage small(stored / 10);
            met &= ten_times_the_submissions(large, small);
        }
        if (wants("live")) met &= live_connections(large);
    }
    if (wants("burst")) met &= burst_against_grade(burst, chosen.has("--nats") ? 2 : 0);
    if (wants("library")) met &= hundred_times_the_problems();
    if (wants("packages")) met &= large_packages();
    if (wants("term")) met &= pages_of_a_large_term();
    return met;
}

void allow_all_descriptors() {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, 16384);
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace
}  // namespace gavel::benchmark

int main(int argc, char** argv) try {
    const gavel::benchmark::Selection chosen(argc, argv);
    if (!std::ranges::includes(std::set<std::string>{"scoreboard", "live", "burst", "scale", "library", "packages",
                                                     "term", "--nats", "--short", "--container"},
                               chosen.words())) {
        fmt::print(stderr,
                   "usage: scripts/benchmark-load [scoreboard] [live] [burst] [scale] [library] [packages] [term] "
                   "[--nats] [--short] [--container]\n");
        return 2;
    }
    const gavel::TemporaryFolder cache;
    for (const char* name : {"GAVEL_CACHE", "GAVEL_TEST_CACHE"}) ::setenv(name, cache.path().c_str(), 1);
    gavel::benchmark::allow_all_descriptors();
    return gavel::benchmark::run_loads(chosen) ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "the benchmark failed: {}\n", error.what());
    return 3;
}
