#include "judge/service/problems/checkout.hpp"

#include <fmt/core.h>

#include "judge/core/error.hpp"
#include "judge/core/text.hpp"
#include "judge/generation/data.hpp"
#include "judge/generation/generate.hpp"
#include "judge/generation/hashes.hpp"
#include "judge/package/input/archive.hpp"
#include "judge/package/load.hpp"
#include "judge/package/zip_writer.hpp"
#include "judge/preparation/prepare.hpp"

namespace gavel::service {
namespace {

/// Where a manifest has the tests of a format that keeps none in the package, such as Polygon's.
constexpr std::string_view built_data_folder = ".gavel-built-data";

void link_or_copy_tree(const fs::path& original, const fs::path& twin) {
    if (fs::is_directory(original)) {
        fs::create_directories(twin);
        for (const fs::path& inner : fs::directory_iterator(original))
            link_or_copy_tree(inner, twin / inner.filename());
    } else if (!fs::exists(twin)) {
        fs::create_directories(twin.parent_path());
        link_or_copy(fs::canonical(original), twin);
    }
}

void for_each_data_path(Problem& problem, const auto& visit) {
    const auto visit_all = [&](auto&... paths) { (visit(paths), ...); };
    for (TestCase& test : problem.tests) visit_all(test.input, test.answer, test.files);
    for (PackageCheck& check : problem.package_checks)
        visit_all(check.test.input, check.test.answer, check.test.files, check.output);
    for (Sample& sample : problem.samples)
        visit_all(sample.input, sample.output, sample.interaction, sample.input_download, sample.output_download);
    for (Document& statement : problem.statements) visit(statement.path);
}

bool lies_below(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

}  // namespace

template <class Work>
auto Checkout::naming_errors(Work work) const {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(with_shown_name(error.what()));
    } catch (const JudgeError& error) {
        throw JudgeError(with_shown_name(error.what()));
    }
}

// A package's id is the name of its folder.
Checkout::Checkout(FileStore& store, const std::string& problem, PackageFiles files, std::string shown_name)
    : store_(store),
      files_(std::move(files)),
      shown_name_(shown_name.empty() ? std::string(problem) : std::move(shown_name)),
      folder_(std::make_shared<const TemporaryFolder>(store.scratch())),
      root_(folder_->path() / problem) {
    store.lay_out(files_, root_);
    // A reader follows some links out of a host's own folder. One that was sent must not lead to the daemon's files.
    for (const auto& [path, file] : files_) {
        std::error_code looping;
        if (file.kind != PackageFile::Kind::link || lies_below(fs::canonical(root_ / path, looping), root_)) continue;
        fs::remove(root_ / path);
        fs::create_symlink(package::outside_link_target, root_ / path);
    }
    if (fs::is_directory(fs::symlink_status(root_ / built_data_folder)))
        fs::rename(root_ / built_data_folder, built_data());
}

std::string Checkout::with_shown_name(std::string_view message) const {
    return valid_utf8(
        replace_all(replace_all(message, root_.native(), shown_name_), built_data().native(), shown_name_ + "/data"));
}

/// Readers put some files into the cache, such as clean copies of CRLF tests, and that may be deleted at any time.
void Checkout::link_cached_files(Problem& problem, const Cache& cache) const {
    for_each_data_path(problem, [&](auto& named) {
        const fs::path path(named);
        if (lies_below(path, folder_->path()) || !lies_below(path, cache.folder()) || !fs::exists(path)) return;
        const fs::path kept = folder_->path() / ".cached" / path.lexically_relative(cache.folder());
        link_or_copy_tree(path, kept);
        named = kept;
    });
    for (std::string& warning : problem.warnings) warning = with_shown_name(warning);
}

Problem Checkout::load(const Cache& cache) const {
    Problem problem =
        naming_errors([&] { return load_problem(root_, cache, fs::exists(built_data()) ? built_data() : ""); });
    link_cached_files(problem, cache);
    return problem;
}

PackageFiles Checkout::build(Judge& judge, bool regenerate, const JobContext& job) const {
    if (!regenerate && fs::exists(built_data())) return files_;
    const Problem problem = naming_errors([&] {
        if (regenerate) generate_data(judge, root_, GenerateMode::update, job);
        return load_with_data(judge, root_, job);
    });
    if (!problem.data_folder.empty() && !lies_below(problem.data_folder, root_))
        link_or_copy_tree(problem.data_folder, root_ / built_data_folder);
    return store_.add_folder(root_, files_, [&] { job.throw_if_stopped(); });
}

std::shared_ptr<const ReadyProblem> Checkout::prepare(Judge& judge, const Version& version,
                                                      const JobContext& job) const {
    auto ready = naming_errors([&] {
        Problem problem = load(judge.cache);
        // With a hash file this only undoes changed line ends.
        if (!fs::exists(built_data()) && read_hashes(problem)) {
            problem = load_with_data(judge, root_, job);
            link_cached_files(problem, judge.cache);
        }
        version.details.limits.apply_to(problem);
        // A limit that was derived once stays, however busy the machine is now.
        if (!problem.limits.time && !version.hash.empty()) problem.limits.time = version.time_limit;
        return prepare_problem(judge, std::move(problem), job);
    });
    const ReadyProblem* pointer = ready.get();
    return {std::make_shared<std::pair<decltype(folder_), decltype(ready)>>(folder_, std::move(ready)), pointer};
}

PackageFiles store_package(FileStore& store, const Problem& problem) try {
    PackageFiles files = store.add_folder(problem.root);
    for (const auto& [name, file] : problem.outside_files) files[name] = store.add_file(file);
    return files;
} catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("{}: cannot be copied into the data folder ({}); check permissions and free space",
                                 error.path1().string(), error.code().message()));
}

void write_package_zip(const FileStore& store, const PackageFiles& files, const fs::path& zip) {
    std::map<std::string, ZipMember> members;
    for (const auto& [path, file] : without_built_data(files)) {
        if (file.kind == PackageFile::Kind::folder) members[path + "/"] = {};
        if (file.kind == PackageFile::Kind::link) members[path].link = file.value;
        if (!file.has_content()) continue;
        members[path] = {.source = store.path_of(file.value), .executable = file.kind == PackageFile::Kind::program};
    }
    write_zip(zip, members);
}

PackageFiles without_built_data(PackageFiles files) {
    std::erase_if(files, [](const auto& entry) { return entry.first.starts_with(built_data_folder); });
    return files;
}

}  // namespace gavel::service
