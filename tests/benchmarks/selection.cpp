#include "tests/benchmarks/selection.hpp"

#include <algorithm>
#include <cstdlib>

namespace gavel::benchmark {

Selection::Selection(int argc, char** argv) : words_(argv + 1, argv + argc) {
    if (has("--container")) ::setenv("GAVEL_NAMESPACES", "off", 1);
}

bool Selection::wants(const std::string& row) const {
    return has(row) || std::ranges::all_of(words_, [](const std::string& word) { return word.starts_with("--"); });
}

}  // namespace gavel::benchmark
