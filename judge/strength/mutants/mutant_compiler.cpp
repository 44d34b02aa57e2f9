#include "judge/strength/mutants/mutant_compiler.hpp"

#include "judge/cache/digest.hpp"
#include "judge/core/error.hpp"
#include "judge/strength/mutation/tokens.hpp"
#include "judge/toolchain/host_tools.hpp"
#include "judge/toolchain/placeholders.hpp"
#include "judge/toolchain/prebuilder.hpp"

namespace gavel {
namespace {

constexpr const char* compiled_file = ".program";

Executable build_original(Judge& judge, const Problem& problem, const Program& solution, const JobContext& job) {
    const Build build = build_submission(judge, *judge.slots.acquire(job.ticket), problem, solution, job.stop);
    job.throw_if_stopped();
    if (!build.executable) throw JudgeError(solution.name + " no longer compiles: " + build.message);
    return *build.executable;
}

}  // namespace

MutantCompiler::MutantCompiler(Judge& judge, const Problem& problem, const Program& solution, const Language& language,
                               const JobContext& job)
    : cache_(judge.cache),
      limits_(problem.limits),
      language_(language),
      job_(job),
      included_(build_options_for(judge, problem, solution).included),
      layout_(lay_out(language, solution, included_)),
      original_(build_original(judge, problem, solution, job)),
      compiler_version_(judge.builder.compiler_version(*judge.slots.acquire(job.ticket), language)),
      opening_(language.code == "cpp" && files().size() == 1 ? split_opening(files()[0].content).header : "") {}

std::vector<mutation::Mutation> MutantCompiler::mutations() const {
    std::vector<mutation::Mutation> all;
    for (std::size_t index = 0; index < files().size(); ++index) {
        const SourceFile& file = files()[index];
        const bool is_code = language_.claims(file.name) || fs::path(file.name).extension().string().starts_with(".h");
        if (!is_code || std::ranges::count(included_, file.name, &SourceFile::name) > 0) continue;
        for (mutation::Mutation& change : mutation::mutations_of(file.content)) {
            change.file = index;
            all.push_back(std::move(change));
        }
    }
    return all;
}

Compilation MutantCompiler::plan(const std::vector<std::string>& sources) const {
    // Without symbols, programs that differ only in a function's name are equal.
    std::vector<std::string> linker{"-s"};
    if (!find_tool("ld.gold", system_folders()).empty()) linker.emplace_back("-fuse-ld=gold");
    return {
        .compiler = tool_of(language_, fill_in(fill_in(language_.compile, "{sources}", sources), "{linker}", linker)),
        .time = limits_.compilation_time,
        .memory = limits_.compilation_memory,
        .only_keep = compiled_file,
        .stop = job_.stop};
}

std::optional<fs::path> MutantCompiler::precompile_includes(Slot& slot) const {
    if (opening_.empty()) return std::nullopt;
    Compilation compilation = plan({"{sources}"});
    compilation.compiler.key = compiler_version_;
    return precompile_opening(cache_, slot, compilation, opening_, Use::lasting);
}

Compiled MutantCompiler::compile_variant(Slot& slot, const mutation::Mutation& change,
                                         const fs::path& destination) const {
    std::call_once(precompiled_, [&] { header_ = precompile_includes(slot); });
    std::vector<std::string> sources;
    sources.reserve(layout_.sources.size());
    for (const std::string& name : layout_.sources) sources.push_back("./" + name);
    Compilation compilation = plan(sources);
    compilation.files = files();
    std::string& source = compilation.files.at(change.file).content;
    source = change.applied_to(source);
    if (SourceOpening opening = split_opening(source); header_ && opening.header == opening_) {
        include_opening(compilation.compiler, *header_);
        source = std::move(opening.rest);
    }
    Compiled compiled = compile(slot, compilation, destination);
    job_.throw_if_stopped();
    return compiled;
}

Executable MutantCompiler::executable_in(const fs::path& folder, const std::string& digest) const {
    Executable executable = original_;
    executable.key = digest;
    executable.mounts.at(0).source = folder;
    return executable;
}

MutantCompiler::Variant::Variant(const MutantCompiler& compiler, Slot& slot, const mutation::Mutation& change)
    : compiler_(compiler), slot_(slot), change_(change) {
    const std::string source = change.applied_to(compiler.files().at(change.file).content);
    const std::string key =
        Key().add(compiler.original_.key).add(compiler.files()[change.file].name).add(source).digest();
    if (const auto known = compiler.cache_.recall("mutant-digest", key)) {
        digest_ = *known;
        return;
    }
    const Compiled compiled = compile_here();
    if (compiled.succeeded) digest_ = sha256_of_file(folder_->path() / compiled_file);
    if (compiled.conclusive) compiler.cache_.remember("mutant-digest", key, digest_);
}

Compiled MutantCompiler::Variant::compile_here() {
    folder_ = std::make_unique<TemporaryFolder>(compiler_.cache_.scratch());
    fs::permissions(folder_->path(), fs::perms(0755));
    return compiler_.compile_variant(slot_, change_, folder_->path());
}

Executable MutantCompiler::Variant::executable() {
    if (const auto kept = compiler_.cache_.find("mutant", digest_)) return compiler_.executable_in(*kept, digest_);
    if (!folder_) {
        const Compiled compiled = compile_here();
        if (!compiled.succeeded) throw JudgeError("a mutant no longer compiles: " + compiled.message);
    }
    return compiler_.executable_in(folder_->path(), digest_);
}

Executable MutantCompiler::Variant::keep() {
    const fs::path kept = compiler_.cache_.obtain("mutant", digest_, [&](const fs::path& folder) {
        fs::copy_file(fs::path(executable().mounts.at(0).source) / compiled_file, folder / compiled_file);
    });
    return compiler_.executable_in(kept, digest_);
}

}  // namespace gavel
