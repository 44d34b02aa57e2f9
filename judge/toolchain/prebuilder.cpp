#include "judge/toolchain/prebuilder.hpp"

#include <fmt/core.h>

#include "judge/cache/digest.hpp"
#include "judge/core/error.hpp"
#include "judge/toolchain/host_tools.hpp"
#include "judge/toolchain/placeholders.hpp"

namespace gavel {
namespace {

// An opening takes up to 130 MB, and the cache keeps whatever was used in the last ten minutes.
constexpr std::size_t most_recent_openings = 16;
constexpr std::chrono::minutes recent_period{10};
constexpr std::chrono::minutes longest_prebuild{5};

std::string opening_key(const Executable& compiler, const std::string& header) {
    return Key()
        .add(compiler.key)
        .add(compiler.command)
        .add(compiler.environment)
        .add(header)
        .add(after_opening())
        .digest();
}

/// The script finds the language's own compiler and runtime first on its PATH.
Executable prebuild_script(const Language& language) {
    Executable script = tool_of(language, {find_tool("sh", system_folders()), "-ec"});
    std::string path;
    for (const auto* command : {&language.compile, &language.run}) {
        if (command->empty()) continue;
        path += fs::path(command->front()).parent_path().string() + ":";
        script.key += stamp_of(*command);
    }
    script.command.push_back(fmt::format("PATH='{}'$PATH\n{}", path, language.prebuild));
    return script;
}

}  // namespace

std::optional<fs::path> precompile_opening(const Cache& cache, Slot& slot, const Compilation& compilation,
                                           const std::string& header, Use use) try {
    const auto fill = [&](const fs::path& folder) {
        Compilation of_header = compilation;
        const std::string name(opening_file);
        of_header.compiler.command =
            fill_in(compilation.compiler.command, "{sources}", {"-c", "-x", "c++-header", name});
        of_header.files = {{name, header}};
        of_header.only_keep = ".program";
        // A warning would be lost to the sources that use it.
        const Compiled compiled = compile(slot, of_header, folder);
        if (!compiled.succeeded || !compiled.message.empty()) throw JudgeError("cannot precompile an opening");
        write_for_sandbox(folder, {{name, header}, {"after.h", after_opening()}});
        fs::rename(folder / ".program", folder / (name + ".gch"));
    };
    return cache.obtain("header", opening_key(compilation.compiler, header), fill, use);
} catch (const JudgeError&) {
    return std::nullopt;
}

void include_opening(Executable& compiler, const fs::path& folder) {
    compiler.mounts.push_back({folder, "opening"});
    compiler.command.insert(compiler.command.end(), {"-include", fmt::format("/box/opening/{}", opening_file),
                                                     "-include", "/box/opening/after.h"});
}

std::optional<fs::path> Prebuilder::files_of(const Language& language) {
    if (language.prebuild.empty()) return std::nullopt;
    const Executable script = prebuild_script(language);
    const std::string key = Key().add(script.key).add(script.command).add(script.environment).digest();
    if (auto ready = cache_.find("prebuilt", key)) return ready;
    start(key, [this, script, key](Slot& slot, const std::stop_token& stop) {
        cache_.obtain("prebuilt", key, [&](const fs::path& folder) {
            if (!compile(slot, {.compiler = script, .time = longest_prebuild, .stop = stop}, folder).succeeded)
                throw JudgeError("cannot prebuild");
        });
        return true;
    });
    return std::nullopt;
}

std::optional<fs::path> Prebuilder::opening(const Executable& compiler, const std::string& header, bool is_common) {
    const std::string key = opening_key(compiler, header);
    if (auto ready = cache_.find("header", key)) return ready;
    if (!is_common && !is_worth_precompiling(key)) return std::nullopt;
    start(key, [this, compiler, header](Slot& slot, const std::stop_token& stop) {
        return precompile_opening(cache_, slot, {.compiler = compiler, .stop = stop}, header, Use::brief).has_value();
    });
    return std::nullopt;
}

bool Prebuilder::is_worth_precompiling(const std::string& key) {
    if (!cache_.recall("opening-seen", key)) {
        cache_.remember("opening-seen", key, "");
        return false;
    }
    const auto time = std::chrono::steady_clock::now();
    const std::scoped_lock lock(mutex_);
    while (!recent_openings_.empty() && time - recent_openings_.front() > recent_period) recent_openings_.pop_front();
    if (started_.contains(key) || recent_openings_.size() == most_recent_openings) return false;
    recent_openings_.push_back(time);
    return true;
}

void Prebuilder::start(const std::string& key, Step step) {
    const std::scoped_lock lock(mutex_);
    if (!started_.insert(key).second) return;
    waiting_.emplace_back(key, std::move(step));
    changed_.notify_all();
    if (!working_.joinable()) working_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void Prebuilder::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        const auto [key, step] = waiting_.front();
        lock.unlock();
        bool succeeded = false;
        try {
            Slot slot(cache_, /*core=*/-1);
            succeeded = step(slot, stop);
        } catch (const std::exception&) {
            succeeded = false;  // Judging is slower without it, and nothing worse.
        }
        lock.lock();
        if (succeeded) started_.erase(key);
        waiting_.pop_front();
        changed_.notify_all();
    }
}

bool Prebuilder::busy() const {
    const std::scoped_lock lock(mutex_);
    return !waiting_.empty();
}

void Prebuilder::finish() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return waiting_.empty(); });
}

}  // namespace gavel
