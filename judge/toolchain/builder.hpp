#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "judge/toolchain/language.hpp"
#include "judge/toolchain/slot.hpp"

namespace gavel {

struct BuildOptions {
    /// A package's own program: it sees the `reference/` headers, and may have `build` and `run` scripts.
    bool of_package = false;
    bool debug = false;  ///< With the language's `debug` command, if it has one.
    std::chrono::milliseconds time{60'000};
    Bytes memory = mebibytes(2048);
    std::vector<SourceFile> included;  ///< Laid over the program's files.
    std::string prelude;               ///< Put in front of each of the program's own sources.
    std::stop_token stop;              ///< Ends the compiler early, as if it had hit a limit.
    /// Whether the tests have UTF-8 text outside ASCII. Asked only about a source that is in another encoding.
    std::function<bool()> has_utf8_tests;
    std::vector<std::string> macros;  ///< Defined in C and C++.
    std::string stem;                 ///< If set, the name of a program of one file, before its extension.
    std::string entry_stem;           ///< If set, the file or class to start, whatever the program says.
    std::vector<std::string> flags;   ///< More arguments for the compiler of C and C++.
};

struct Build {
    std::optional<Executable> executable;  ///< Absent if it did not compile.
    std::string language;                  ///< The id of the language that compiled it.
    std::string compiler;                  ///< The version line.
    std::string message;                   ///< The compiler's diagnostics, as valid UTF-8.
    bool hit_limit = false;                ///< The compiler was stopped, rather than finding an error.
};

/// Compiles programs in the sandbox, once: results are kept in the cache. Safe to use from many threads.
class Builder {
public:
    Builder(const Cache& cache, const Languages& languages);
    ~Builder();

    /// Throws InputError if the program's language is unknown or not installed.
    Build build(Slot& slot, const Program& program, const BuildOptions& options = {});

    /// The version line of an offered language's compiler.
    std::string compiler_version(Slot& slot, const Language& language);

    /// Starts to make the language's common header and prebuilt files in the background, unless that has been done.
    /// A build that could have used them does the same.
    void warm_up(const Language& language);

    /// Whether any of that is being made, and a wait for its end. Destruction abandons it instead.
    bool is_warming_up() const;
    void finish_warming_up();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace gavel
