#pragma once

#include <fmt/core.h>

#include "tests/support/workspace.hpp"

namespace gavel::benchmark {

/// Writes the problem "add two numbers" unless it is there. Every test differs, so that no result can stand for
/// another.
inline fs::path sum_package(const test::Workspace& folder, const std::string& name, int tests) {
    if (fs::exists(folder / name)) return folder / name;
    folder.write(name + "/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 5}\n");
    for (int test = 0; test < tests; ++test) {
        folder.write(fmt::format("{}/data/secret/{:05}.in", name, test), fmt::format("{} 1\n", test));
        folder.write(fmt::format("{}/data/secret/{:05}.ans", name, test), fmt::format("{}\n", test + 1));
    }
    return folder / name;
}

/// A solution in C that first computes for about a tenth of a second.
inline constexpr std::string_view busy_solution = R"(#include <stdio.h>
int main(void) {
    long a, b;
    scanf("%ld %ld", &a, &b);
    unsigned long state = a + 1;
    for (long step = 0; step < 100000000; ++step) state = state * state + 12345;
    printf("%ld\n", a + b + (state == 1));
}
)";

inline constexpr std::string_view plain_solution = R"(#include <stdio.h>
int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); }
)";

}  // namespace gavel::benchmark
