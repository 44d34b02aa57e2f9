#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/bytes.hpp"

namespace gavel::benchmark {

/// Runs a trusted command without output, and gives its peak memory. Throws unless it exits with status 0.
Bytes spawn_and_wait(const std::vector<std::string>& command);

double seconds_for(const std::function<void()>& work);
double median(std::vector<double> values);

/// Times each of `contenders` in turn, `rounds` times over, and gives the median seconds of each. Taking turns
/// cancels out a machine whose speed drifts.
std::vector<double> interleaved_medians(int rounds, const std::vector<std::function<void()>>& contenders);

/// "1.5 ms / 3 ms", from seconds.
std::string in_ms(double first, double second);

/// One line of results. Gives whether the ratio is on the right side of the target, if there is one.
bool report_ratio(const std::string& what, const std::string& figures, double ratio, std::optional<double> target,
                  bool at_least = false);

}  // namespace gavel::benchmark
