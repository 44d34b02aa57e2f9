#include "judge/toolchain/compilation.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "judge/cache/digest.hpp"
#include "judge/core/text.hpp"
#include "judge/toolchain/placeholders.hpp"

namespace gavel {
namespace {

constexpr Bytes largest_program = mebibytes(256);
constexpr Bytes longest_diagnostics = mebibytes(8);
constexpr std::size_t longest_compiler_message = 16 * 1024;

void make_readable_folders(const fs::path& root, const fs::path& file) {
    fs::path folder = root;
    for (const fs::path& part : file.parent_path()) {
        folder /= part;
        fs::create_directory(folder);
        fs::permissions(folder, fs::perms(0755));
    }
}

std::string limit_message(const Compilation& compilation, const sandbox::Result& result) {
    switch (result.ending) {
        case sandbox::Ending::time_limit:
        case sandbox::Ending::wall_limit:
            return fmt::format("Compiling took more than {:g} s.",
                               static_cast<double>(compilation.time.count()) / 1000);
        case sandbox::Ending::memory_limit:
            return fmt::format("Compiling took more than {} of memory.", describe(compilation.memory));
        case sandbox::Ending::output_limit:
            return "The compiler wrote too many messages, or too large a file.";
        default:
            return fmt::format("The compiler {}.", sandbox::describe(result));
    }
}

Compiled keep_results(const sandbox::WorkFolder& folder, const Compilation& compilation, const fs::path& destination) {
    Bytes room = largest_program;
    bool kept_any = false;
    for (const auto& file : folder.files()) {
        if (!compilation.only_keep.empty() && file.name != compilation.only_keep) continue;
        if (file.size > room) {
            return {.message = fmt::format("The compiled program is larger than {}. A large array with an initialiser "
                                           "is stored whole: fill it when the program starts.",
                                           describe(largest_program))};
        }
        make_readable_folders(destination, file.name);
        kept_any |= folder.copy_out(file.name, destination / file.name, room);
        room = room - file.size;
    }
    if (!kept_any) return {.message = "The compiler made no program."};
    return {.succeeded = true};
}

}  // namespace

Compiled compile(Slot& slot, const Compilation& compilation, const fs::path& destination) {
    if (compilation.compiler.command.empty()) {
        write_for_sandbox(destination, compilation.files);
        return {.succeeded = true};
    }
    Invocation invocation{.limits = limits_for(compilation.time, compilation.memory, longest_diagnostics),
                          .texts = compilation.files,
                          .wants_folder = true,
                          .stop = compilation.stop};
    invocation.limits.error_output = longest_diagnostics;
    // An object file and the program that is linked from it, with room for one that is too large to be told so.
    invocation.limits.folder = Bytes{3 * largest_program.count};
    invocation.limits.tasks = 256;
    const Execution run = slot.run(compilation.compiler, invocation, Slot::Side::jury);
    if (run.result.ending == sandbox::Ending::not_started) {
        throw sandbox::SetupError(
            fmt::format("{} {}; run `gavel doctor`", compilation.compiler.command[0], sandbox::describe(run.result)));
    }
    const std::string diagnostics =
        abridge(run.error_output + read_beginning(run.output, kibibytes(64)), longest_compiler_message);
    Compiled compiled{.conclusive = run.result.ending == sandbox::Ending::exited};
    if (run.result.exited_with(0)) {
        compiled = keep_results(run.folder, compilation, destination);
    } else if (!compiled.conclusive || diagnostics.empty()) {
        compiled.message = limit_message(compilation, run.result);
    }
    compiled.message += (compiled.message.empty() || diagnostics.empty() ? "" : "\n") + diagnostics;
    return compiled;
}

void write_for_sandbox(const fs::path& folder, const std::vector<SourceFile>& files) {
    for (const SourceFile& file : files) {
        make_readable_folders(folder, file.name);
        write_file(folder / file.name, file.content, fs::perms(file.executable ? 0755 : 0644));
    }
}

Executable tool_of(const Language& language, std::vector<std::string> command,
                   const std::optional<fs::path>& prebuilt) {
    const auto names_prebuilt = [](const std::string& word) { return word.find("{prebuilt}") != std::string::npos; };
    Executable tool{.environment = language.environment, .toolchain = language.folders};
    if (!prebuilt) std::erase_if(command, names_prebuilt);
    if (std::ranges::any_of(command, names_prebuilt)) tool.mounts.push_back({*prebuilt, "prebuilt"});
    tool.command = fill_in_text(std::move(command), "{prebuilt}", "/box/prebuilt");
    return tool;
}

std::string stamp_of(const std::vector<std::string>& command) {
    struct stat status {};
    if (command.empty() || ::stat(command[0].c_str(), &status) != 0) return {};
    return Key().add(command[0]).add(status.st_size).add(status.st_mtim.tv_sec).digest();
}

}  // namespace gavel
