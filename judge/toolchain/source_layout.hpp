#pragma once

#include "judge/toolchain/source_encoding.hpp"

namespace gavel {

/// A program's files as its compiler gets them.
struct SourceLayout {
    std::vector<SourceFile> files;
    std::vector<std::string> sources;  ///< The names to give the compiler.
    std::vector<SourceFile> data;      ///< The files that are not code, which the program may open as it runs.
    std::string entry;                 ///< The file or class to start.
    std::string original_name;         ///< Of a lone file, which is renamed; else empty.
    EncodingIssue encoding;            ///< The worst among the files.
};

/// Undoes what editors do to a source (line ends, BOM, encoding), lays `included` over it, gives files the names that
/// the language demands, and finds the entry point.
SourceLayout lay_out(const Language& language, const Program& program, const std::vector<SourceFile>& included);

/// Whether it is called `main` or `__main__`, where a program of several files starts.
bool is_main_file(const std::string& name);

/// The ways to build a package's program of both C and C++ files: each in its own language, or all as C++.
/// None if it is not such a program.
std::vector<Language> mixed_languages(const Languages& languages, const Program& program);

}  // namespace gavel
