#include "judge/toolchain/builder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "judge/cache/digest.hpp"
#include "judge/core/text.hpp"
#include "judge/toolchain/compilation.hpp"
#include "judge/toolchain/host_tools.hpp"
#include "judge/toolchain/placeholders.hpp"
#include "judge/toolchain/prebuilder.hpp"
#include "judge/toolchain/source_layout.hpp"

namespace gavel {
namespace {

/// Leaves Cache::obtain without storing anything.
struct Inconclusive : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::vector<std::string> faster_linker() {
    for (const std::string name : {"mold", "gold"}) {
        if (!find_tool("ld." + name, system_folders()).empty()) return {"-fuse-ld=" + name};
    }
    return {};
}

/// The first line that is not one of the JVM's warnings.
std::string version_line(const std::string& printed) {
    for (const std::string& line : split(printed, '\n')) {
        if (!trim(line).empty() && line.find("warning") == std::string::npos) return abridge(trim(line), 200);
    }
    return {};
}

/// The package format's `build` and `run` scripts, as a language. They may use any toolchain.
Language script_language(const Languages& languages) {
    const std::string shell = find_tool("sh", system_folders());
    // Only regular files leave the sandbox, and `run` is often made as a link.
    const std::string build =
        "if [ -f build ]; then ./build || exit; fi; "
        "[ -f run ] || { echo 'There is no file run after the build.' >&2; exit 1; }; "
        "cp -L run /tmp/run && rm run && cp /tmp/run run && chmod +x run";
    return {.id = "script",
            .compile = {shell, "-c", build},
            .run = {shell, "-c", R"(exec {program}/run "$@")", "run"},
            .folders = languages.all_folders()};
}

/// Sanitizers cannot be linked statically, and the precompiled header was made without them.
Language for_debugging(Language language) {
    if (language.debug.empty()) return language;
    language.compile = language.debug;
    language.standalone = false;
    language.header.clear();
    return language;
}

/// Many programs of past contests call gets(), which C++14 removed. This is C++11, if that may be all that is wrong.
std::optional<Language> with_gets(Language language, const Build& build) {
    const auto standard = std::ranges::find(language.compile, "-std=gnu++14");
    const auto blames_gets = [&](const char* quoted) { return build.message.find(quoted) != std::string::npos; };
    if (build.executable || standard == language.compile.end()) return std::nullopt;
    if (!blames_gets("'gets'") && !blames_gets("‘gets’")) return std::nullopt;
    *standard = "-std=gnu++11";
    language.header.clear();
    return language;
}

bool is_compile_error(const EncodingIssue& issue, const BuildOptions& options) {
    if (issue.severity != EncodingIssue::Severity::error_on_utf8_tests)
        return issue.severity == EncodingIssue::Severity::error;
    return options.has_utf8_tests && options.has_utf8_tests();
}

bool has_any(std::string_view message, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return message.find(part) != message.npos; });
}

/// Code reaches its global variables by 32-bit offsets, so each linker fails in its own words when they pass 2 GiB.
bool blames_large_arrays(std::string_view message) {
    return has_any(message, {"relocation truncated to fit", "relocation overflow", "failed to convert GOTPCREL"});
}

/// The program under the names that its included files expect.
Program as_named_by(const BuildOptions& options, const Language& language, Program program) {
    const std::string extension = "." + language.extensions.front();
    if (!options.stem.empty() && program.files.size() == 1) program.files.front().name = options.stem + extension;
    if (options.entry_stem.empty()) return program;
    program.entry_point = options.entry_stem + (language.entry == "class" ? "" : extension);
    return program;
}

SourceLayout lay_out_scripts(const Program& program) {
    SourceLayout layout{.files = program.files};
    for (SourceFile& file : layout.files) {
        const bool is_script = is_build_or_run(file);
        file.executable |= is_script || file.content.starts_with("#!");
        if (is_script && !file.content.starts_with("\177ELF")) file.content = normalize_text(file.content);
    }
    return layout;
}

Executable executable_of(const Language& language, const SourceLayout& layout, const fs::path& folder,
                         const std::optional<fs::path>& prebuilt) {
    Executable executable = tool_of(language, language.run, prebuilt);
    if (executable.command.empty()) executable.command = {"{program}/.program"};
    executable.command = fill_in_text(executable.command, "{program}", program_folder);
    executable.command = fill_in_text(executable.command, "{entry}", layout.entry);
    if (language.standalone) executable.toolchain = locale_folders();
    executable.mounts.insert(executable.mounts.begin(), {folder, std::string(program_mount)});
    if (!layout.data.empty()) executable.working_files = folder.parent_path() / "data";
    executable.runtime_memory = language.runtime_memory;
    executable.out_of_memory = language.out_of_memory;
    executable.key = Key()
                         .add(folder.parent_path().filename().string())
                         .add(stamp_of(executable.command))
                         .add(language.run)
                         .add(layout.entry)
                         .add(executable.environment)
                         .add(executable.runtime_memory.count)
                         .digest();
    return executable;
}

}  // namespace

class Builder::State {
public:
    State(const Cache& cache, const Languages& languages) : cache(cache), languages(languages), prebuilder(cache) {}

    /// The compiler, with `{sources}` and `{linker}` still to be filled in.
    static Executable compiler_of(const Language& language, const BuildOptions& options,
                                  const std::optional<fs::path>& prebuilt = {}) {
        Executable compiler = tool_of(language, language.compile, prebuilt);
        compiler.key = stamp_of(language.compile);
        if (language.syntax == Syntax::cpp) {
            for (const std::string& macro : options.macros) compiler.command.push_back("-D" + macro);
            compiler.command.insert(compiler.command.end(), options.flags.begin(), options.flags.end());
        }
        return compiler;
    }

    std::optional<fs::path> precompiled(const Language& language, const std::string& header,
                                        const BuildOptions& options) {
        // Only g++ looks for a precompiled header beside the one that it is to include.
        if (language.header.empty() || !fs::path(language.compile.at(0)).filename().string().starts_with("g++"))
            return {};
        Executable compiler = compiler_of(language, options);
        compiler.command = fill_in(compiler.command, "{linker}", {});
        return prebuilder.opening(compiler, header, header == common_opening(language));
    }

    static std::string common_opening(const Language& language) { return "#include <" + language.header + ">\n"; }

    Build build(Slot& slot, const Language& language, const SourceLayout& layout, const BuildOptions& options) {
        // A package's programs are kept for long, and so must not depend on another entry of the cache.
        const auto prebuilt = options.of_package ? std::nullopt : prebuilder.files_of(language);
        const Compilation compilation = plan(language, layout, options, {});
        const Executable& compiler = compilation.compiler;
        const std::string key = Key()
                                    .add(compiler.key)
                                    .add(compiler.command)
                                    .add(compiler.environment)
                                    .add(compilation.only_keep)
                                    .add(layout.files)
                                    .add(std::ssize(layout.data))
                                    .digest();
        Build build{.language = language.id};
        try {
            const fs::path entry = cache.obtain(
                "build", key,
                [&](const fs::path& folder) {
                    Compilation faster = plan(language, layout, options, prebuilt);
                    const SourceOpening opening = use_precompiled_opening(language, options, faster);
                    std::string message = compile_into(folder / "files", slot, faster);
                    if (!opening.header.empty())
                        message = with_source_lines(message, opening, "./" + layout.files[0].name);
                    write_file(folder / "message", message);
                    if (layout.data.empty()) return;
                    fs::create_directory(folder / "data");
                    write_for_sandbox(folder / "data", layout.data);
                },
                Use::brief);
            build.message = read_file(entry / "message");
            if (fs::exists(entry / "files"))
                build.executable = executable_of(language, layout, entry / "files", prebuilt);
        } catch (const Inconclusive& failure) {
            build.message = failure.what();
            build.hit_limit = true;
        }
        if (!layout.original_name.empty() && layout.sources.size() == 1) {
            build.message = replace_all(build.message, "./" + layout.sources[0], valid_utf8(layout.original_name));
        }
        if (!layout.encoding.message.empty()) build.message.insert(0, layout.encoding.message + "\n");
        return build;
    }

    const Cache& cache;
    const Languages& languages;
    Prebuilder prebuilder;

private:
    Compilation plan(const Language& language, const SourceLayout& layout, const BuildOptions& options,
                     const std::optional<fs::path>& prebuilt) {
        Compilation compilation{.compiler = compiler_of(language, options, prebuilt),
                                .files = layout.files,
                                .time = options.time,
                                .memory = options.memory,
                                .only_keep = language.run.empty() ? ".program" : "",
                                .stop = options.stop};
        Executable& compiler = compilation.compiler;
        // With "./" in front, no file name can pass for an option.
        std::vector<std::string> sources = layout.sources;
        for (std::string& name : sources) name.insert(0, "./");
        compiler.command = fill_in(fill_in_text(compiler.command, "{entry}", layout.entry), "{sources}", sources);
        if (options.of_package && (language.syntax == Syntax::cpp || language.id == "script")) {
            const fs::path reference = reference_headers();
            compiler.mounts.push_back({reference, "reference"});
            compiler.environment.emplace_back("CPATH=/box/work:/box/reference");
            compiler.key += reference.filename();
        }
        return compilation;
    }

    /// A copy in the cache: the checkout may be closed to the sandbox's user.
    fs::path reference_headers() {
        std::call_once(reference_read_, [&] {
            const fs::path folder = resource_folder() / "reference";
            for (const auto& entry : fs::recursive_directory_iterator(folder)) {
                if (entry.path().extension() != ".hpp") continue;
                reference_.push_back({entry.path().lexically_relative(folder), read_file(entry)});
            }
            std::ranges::sort(reference_, {}, &SourceFile::name);
            reference_key_ = Key().add(reference_).digest();
        });
        return cache.obtain("reference", reference_key_,
                            [&](const fs::path& to) { write_for_sandbox(to, reference_); });
    }

    /// Gives the opening that `compilation` now takes from a precompiled header, if any.
    SourceOpening use_precompiled_opening(const Language& language, const BuildOptions& options,
                                          Compilation& compilation) {
        if (language.header.empty() || options.of_package || !options.flags.empty() || compilation.files.size() != 1)
            return {};
        SourceOpening opening = split_opening(compilation.files[0].content, language.header);
        const auto folder = opening.header.empty() ? std::nullopt : precompiled(language, opening.header, options);
        if (!folder) return {};
        include_opening(compilation.compiler, *folder);
        compilation.files[0].content = opening.rest;
        return opening;
    }

    /// Gives the compiler's message. `files` exists afterwards if it has succeeded.
    static std::string compile_into(const fs::path& files, Slot& slot, Compilation compilation) {
        const std::vector<std::string> command = compilation.compiler.command;
        const auto with_linker = [&](const std::vector<std::string>& linker) {
            fs::create_directory(files);
            fs::permissions(files, fs::perms(0755));
            compilation.compiler.command = fill_in(command, "{linker}", linker);
            return compile(slot, compilation, files);
        };
        static const std::vector<std::string> faster = faster_linker();
        Compiled compiled = with_linker(faster);
        // The usual linker has the last word, so that the faster one cannot cause a CE.
        const bool blames_linker = has_any(compiled.message, {"ld returned", "linker command", "-fuse-ld", "mold: "});
        if (!compiled.succeeded && compiled.conclusive && blames_linker && !faster.empty()) compiled = with_linker({});
        if (!compiled.conclusive) throw Inconclusive(compiled.message);
        if (compiled.succeeded && !compilation.only_keep.empty() &&
            ::access((files / compilation.only_keep).c_str(), X_OK) != 0) {
            compiled = {.message = "The compiler made a library and not a program. In Go, start with `package main`."};
        }
        if (!compiled.succeeded && blames_large_arrays(compiled.message)) {
            compiled.message =
                "The global and static arrays take more than 2 GiB, which is too large to link. Make them smaller.";
        }
        if (!compiled.succeeded) fs::remove_all(files);
        return compiled.message;
    }

    std::once_flag reference_read_;
    std::vector<SourceFile> reference_;
    std::string reference_key_;
};

Builder::Builder(const Cache& cache, const Languages& languages) : state_(std::make_unique<State>(cache, languages)) {}

Builder::~Builder() = default;

Build Builder::build(Slot& slot, const Program& program, const BuildOptions& options) {
    const Languages& languages = state_->languages;
    if (options.of_package && std::ranges::any_of(program.files, is_build_or_run)) {
        return state_->build(slot, script_language(languages), lay_out_scripts(program), options);
    }
    for (const Language& mixed : options.of_package ? mixed_languages(languages, program) : std::vector<Language>()) {
        Build build = state_->build(slot, mixed, lay_out(mixed, program, {}), options);
        if (build.executable) return build;
    }
    const Language& language = languages.of(program);
    std::vector<std::string> tries = language.tries.empty() ? std::vector{language.id} : language.tries;
    // Kattis compiles C++23. For submissions, one more try would slow down every compile error.
    if (options.of_package && language.id == "cpp" && languages.find("cpp23")->available()) tries.emplace_back("cpp23");
    std::optional<Build> first_failure;
    for (const std::string& id : tries) {
        const Language tried = options.debug ? for_debugging(*languages.find(id)) : *languages.find(id);
        SourceLayout layout = lay_out(tried, as_named_by(options, tried, program), options.included);
        if (is_compile_error(layout.encoding, options)) {
            return {
                .language = tried.id, .compiler = compiler_version(slot, tried), .message = layout.encoding.message};
        }
        for (SourceFile& file : layout.files) {
            const bool is_own = std::ranges::count(options.included, file.name, &SourceFile::name) == 0;
            if (is_own && tried.claims(file.name)) file.content.insert(0, options.prelude);
        }
        Build build = state_->build(slot, tried, layout, options);
        if (const auto older = with_gets(tried, build)) {
            Build again = state_->build(slot, *older, layout, options);
            if (again.executable) build = std::move(again);
        }
        build.compiler = compiler_version(slot, tried);
        if (build.executable) return build;
        if (!first_failure) first_failure = build;
        if (build.hit_limit) break;
    }
    return *first_failure;
}

std::string Builder::compiler_version(Slot& slot, const Language& language) {
    if (!language.tries.empty()) return compiler_version(slot, *state_->languages.find(language.tries.front()));
    const std::string key = Key().add(stamp_of(language.version)).add(language.version).digest();
    if (auto known = state_->cache.recall("version", key)) return *known;
    const Execution run = slot.run(tool_of(language, language.version), {}, Slot::Side::jury);
    const std::string line = version_line(read_beginning(run.output, kibibytes(4)) + run.error_output);
    if (run.result.exited_with(0)) state_->cache.remember("version", key, line);
    return run.result.exited_with(0) ? line : language.name;
}

void Builder::warm_up(const Language& language) {
    if (!language.available()) return;
    const Language& first = language.tries.empty() ? language : *state_->languages.find(language.tries.front());
    state_->precompiled(first, State::common_opening(first), {});
    state_->prebuilder.files_of(first);
}

bool Builder::is_warming_up() const {
    return state_->prebuilder.busy();
}

void Builder::finish_warming_up() {
    state_->prebuilder.finish();
}

}  // namespace gavel
