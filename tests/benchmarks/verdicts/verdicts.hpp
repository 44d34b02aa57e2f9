#pragma once

#include "tests/benchmarks/selection.hpp"

// Each prints its rows of docs/development/speed.md, and gives whether their targets are met.
namespace gavel::benchmark {

bool verdicts_against_by_hand(const Selection& selection);
bool waits_behind_long_jobs();
bool sample_runs_at_once();

}  // namespace gavel::benchmark
