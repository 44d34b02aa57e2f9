#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel {

/// A C++ source in two parts. To include `header` and `after_opening()`, and then compile `rest`, means the same as to
/// compile the source.
struct SourceOpening {
    std::string header;      ///< Its first includes, macros and pragmas, without comments. Empty if it has none.
    std::string rest;        ///< The source with blanks in their place, so that all else keeps its line and column.
    std::vector<int> lines;  ///< For each line of `header`, the line of the source that it comes from.
};

/// The opening ends with its last include of a system header, and at the latest with that of `whole_library`.
SourceOpening split_opening(std::string_view source, std::string_view whole_library = {});

/// A second header, which must not be precompiled.
std::string after_opening();

/// The name under which the compiler knows `header`.
inline constexpr std::string_view opening_file = "opening.h";

/// A compiler's `message`, with each place in the header turned into that place in `source_name`.
std::string with_source_lines(std::string_view message, const SourceOpening& opening, const std::string& source_name);

}  // namespace gavel
