#include "judge/toolchain/runner.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <set>

#include "judge/toolchain/host_tools.hpp"
#include "judge/toolchain/placeholders.hpp"
#include "sandbox/common/system.hpp"

namespace gavel {
namespace {

void give(const sandbox::WorkFolder& folder, const GivenFile& file) {
    if (file.source.empty()) return folder.add_folder(file.name);
    if (!fs::is_directory(file.source)) return folder.add_copy(file.name, file.source);
    for (const auto& entry : fs::recursive_directory_iterator(file.source)) {
        if (entry.is_regular_file()) folder.add_copy(file.name / entry.path().lexically_relative(file.source), entry);
    }
}

/// What the judge has put there wins, whatever a submission calls its files.
void give_working_files(const sandbox::WorkFolder& folder, const fs::path& files, const Invocation& invocation) {
    std::set<fs::path> taken;
    for (const auto& file : folder.files()) taken.insert(*fs::path(file.name).begin());
    for (const GivenFile& file : invocation.files) taken.insert(file.name);
    for (const auto& entry : fs::recursive_directory_iterator(files)) {
        const fs::path name = entry.path().lexically_relative(files);
        if (entry.is_regular_file() && !taken.contains(*name.begin())) folder.add_copy(name, entry);
    }
}

void empty_file(const Descriptor& file) {
    if (::lseek(file.get(), 0, SEEK_CUR) == 0) return;
    sandbox::check(::ftruncate(file.get(), 0), "empty the error output");
    ::lseek(file.get(), 0, SEEK_SET);
}

/// A crash is reported at the end, after whatever debug output there was.
std::string both_ends_of(const Descriptor& file, Bytes size) {
    const auto part = [&](std::int64_t from, std::int64_t count) {
        std::string text(count, '\0');
        text.resize(sandbox::check(::pread(file.get(), text.data(), count, from), "read the error output"));
        return text;
    };
    constexpr std::int64_t half = kibibytes(32).count;
    if (size.count == 0) return {};
    if (size.count <= 2 * half) return part(0, size.count);
    return part(0, half) + "\n[...]\n" + part(::lseek(file.get(), 0, SEEK_CUR) - half, half);
}

}  // namespace

Runner::Runner(fs::path output, int core)
    : output_path_(std::move(output)),
      core_(core),
      output_(sandbox::check(::open(output_path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600),
                             "make " + output_path_.string())),
      errors_(sandbox::check(::memfd_create("errors", MFD_CLOEXEC), "hold the error output")) {}

bool Runner::is_usable() const {
    return ::access(output_path_.c_str(), F_OK) == 0;
}

sandbox::Command Runner::command_for(const Executable& executable, const Invocation& invocation) const {
    sandbox::Command command{.arguments = fill_in_memory(executable.command, invocation.limits.memory),
                             .environment = invocation.environment,
                             .toolchain = executable.toolchain,
                             .mounts = executable.mounts,
                             .limits = invocation.limits,
                             .core = core_,
                             .repeats = invocation.repeats,
                             .read_only_folder = invocation.read_only_folder};
    command.arguments.insert(command.arguments.end(), invocation.arguments.begin(), invocation.arguments.end());
    for (std::string& variable : fill_in_memory(executable.environment, invocation.limits.memory)) {
        command.environment.push_back(std::move(variable));
    }
    command.environment.insert(command.environment.end(), plain_environment().begin(), plain_environment().end());
    // A collector's nursery and tables grow with the heap.
    if (executable.runtime_memory > Bytes{}) {
        command.limits.memory += executable.runtime_memory + Bytes{invocation.limits.memory.count / 10};
    }
    return command;
}

void Runner::start(const Executable& executable, const Invocation& invocation, const sandbox::Streams& connection) {
    const sandbox::Command command = command_for(executable, invocation);
    const bool has_files = !executable.working_files.empty();
    if (invocation.wants_folder || has_files || !invocation.files.empty() || !invocation.texts.empty()) {
        folder_ = sandbox_.open_folder(command);
        for (const GivenFile& file : invocation.files) give(folder_, file);
        for (const SourceFile& file : invocation.texts) folder_.add_text(file.name, file.content, file.executable);
        if (has_files) give_working_files(folder_, executable.working_files, invocation);
    }
    const Descriptor input = invocation.input.empty() ? Descriptor() : open_to_read(invocation.input);
    ::lseek(output_.get(), 0, SEEK_SET);
    empty_file(errors_);
    sandbox::Streams streams = connection.connected ? connection : sandbox::Streams{input.get(), output_.get()};
    streams.error = errors_.get();
    sandbox_.start(command, streams);
}

Execution Runner::finish() {
    const sandbox::Result result = sandbox_.wait();
    // Cut afterwards, because ext4 writes a file to the disk at once if it has been cut to nothing and filled again.
    const off_t size = ::lseek(output_.get(), 0, SEEK_CUR);
    if (::lseek(output_.get(), 0, SEEK_END) > size)
        sandbox::check(::ftruncate(output_.get(), size), "cut the output file");
    return {result, output_path_, both_ends_of(errors_, result.error_output), std::move(folder_)};
}

}  // namespace gavel
