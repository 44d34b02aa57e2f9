#pragma once

#include "judge/toolchain/builder.hpp"

namespace gavel {

/// Where a program's built files are mounted when it runs.
inline constexpr std::string_view program_mount = "program";
inline constexpr std::string_view program_folder = "/box/program";

/// One run of a compiler.
struct Compilation {
    Executable compiler;  ///< Its command, and what it sees.
    std::vector<SourceFile> files;
    std::chrono::milliseconds time{60'000};
    Bytes memory = mebibytes(2048);
    std::string only_keep;  ///< The one file that is the result; empty if all are.
    std::stop_token stop;
};

struct Compiled {
    bool succeeded = false;
    /// Whether another try would end the same. A compiler that ran into a limit might not.
    bool conclusive = true;
    std::string message;
};

/// Runs the compiler in the sandbox, if there is one, and on success copies what it left into `destination`.
Compiled compile(Slot& slot, const Compilation& compilation, const fs::path& destination);

/// Writes files so that the sandbox's user can read them, whatever our umask.
void write_for_sandbox(const fs::path& folder, const std::vector<SourceFile>& files);

/// A language's tool, ready to run `command`. Without `prebuilt` files, the words that name them are left out.
Executable tool_of(const Language& language, std::vector<std::string> command,
                   const std::optional<fs::path>& prebuilt = {});

/// A digest of the file that a command starts, which changes when it is upgraded.
std::string stamp_of(const std::vector<std::string>& command);

}  // namespace gavel
