#pragma once

namespace gavel::benchmark {

/// Prints how far reported CPU times lie from a program's own clock and from each other, with the other slot idle and
/// busy. Gives whether the first is within what the manual promises.
bool spread_of_cpu_time();

}  // namespace gavel::benchmark
