// The figures of docs/development/speed.md that need a daemon.

#include <fmt/core.h>

#include "judge/cache/files.hpp"
#include "tests/benchmarks/verdicts/verdicts.hpp"

int main(int argc, char** argv) try {
    using namespace gavel::benchmark;
    const Selection selection(argc, argv);
    const gavel::TemporaryFolder cache;
    for (const char* name : {"GAVEL_CACHE", "GAVEL_TEST_CACHE"}) ::setenv(name, cache.path().c_str(), 1);
    bool met = verdicts_against_by_hand(selection);
    if (selection.wants("wait")) met &= waits_behind_long_jobs();
    if (selection.wants("samples")) met &= sample_runs_at_once();
    return met ? 0 : 1;
} catch (const std::exception& error) {
    fmt::print(stderr, "the benchmark failed: {}\n", error.what());
    return 3;
}
