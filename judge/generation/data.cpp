#include "judge/generation/data.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "judge/cache/digest.hpp"
#include "judge/core/text.hpp"
#include "judge/generation/install.hpp"
#include "judge/generation/plan.hpp"
#include "judge/generation/written_files.hpp"
#include "judge/package/load.hpp"

namespace gavel {
namespace {

/// Whether the hash file lists the planned tests, and the generated files in the data folder match it. Throws
/// InputError for a file that contradicts them and that Gavel may not replace.
bool agrees_with_hashes(const Problem& problem, const Hashes& found, const Hashes& committed,
                        const WrittenFiles& record) {
    std::vector<std::string> contradicting;
    for (const auto& [path, digest] : found) {
        if (digest != committed.at(path) && !record.holds(path, digest)) contradicting.push_back(path);
    }
    if (!contradicting.empty()) {
        throw InputError(fmt::format("{}: {} {} not match {}; run 'gavel generate' to restore the data",
                                     problem.data_folder.string(), name_some(contradicting),
                                     contradicting.size() == 1 ? "does" : "do", hash_file_of(problem)));
    }
    // A hash file that was cut short must not make a problem of the samples alone.
    const auto is_unlisted = [&](const CaseRecipe& recipe) {
        return recipe.name.starts_with("secret/") && !committed.contains(recipe.name + ".in");
    };
    if (problem.plan && std::ranges::any_of(problem.plan->cases, is_unlisted)) return false;
    return found == committed && std::ranges::none_of(record.written, [&](const auto& entry) {
               return !committed.contains(entry.first) && fs::exists(problem.data_folder / entry.first);
           });
}

bool is_usable_without_hashes(const Cache& cache, const Problem& problem, const WrittenFiles& record) {
    if (problem.ships_data && (record.written.empty() || !problem.plan)) return true;
    if (!problem.plan) return problem.plan_fault.empty();
    const auto exists = [&](const auto& entry) { return fs::exists(problem.data_folder / entry.first); };
    return record.plan == plan_digest(cache, problem) && std::ranges::all_of(record.written, exists);
}

BuiltData build_missing_data(Judge& judge, const Problem& problem, const std::optional<Hashes>& committed,
                             const JobContext& job) {
    if (!committed) {
        return build_data(judge, problem, judge.cache, {.skips_broken_validators = true, .repeats_generators = false},
                          job);
    }
    // What matches the hashes was validated when they were written.
    BuiltData data = build_data(judge, problem, judge.cache, {.validates = false, .known = *committed}, job);
    Hashes built = data.hashes();
    if (const DataChanges changes = compare_with_hashes(judge.cache, problem, *committed, built); !changes.empty()) {
        throw InputError(fmt::format(
            "{}: the generated data does not match it ({}); if that is intended, run 'gavel generate --update'",
            (problem.root / hash_file_of(problem)).string(), describe(changes)));
    }
    return data;
}

/// The files that were put into the data folder by hand, by their paths in it.
std::map<std::string, DataFile> hand_made_files(const Problem& problem, const WrittenFiles& record) {
    std::map<std::string, DataFile> files;
    if (!fs::is_directory(problem.data_folder)) return files;
    const fs::path root = fs::canonical(problem.root);
    for (const auto& entry : fs::recursive_directory_iterator(problem.data_folder)) {
        const std::string path = entry.path().lexically_relative(problem.data_folder);
        if (("/" + path).find("/.") != std::string::npos || record.written.contains(path)) continue;
        if (!entry.is_regular_file() || fs::canonical(entry).lexically_relative(root).string().starts_with(".."))
            continue;
        files[path].source = entry;
    }
    return files;
}

fs::path build_in_cache(Judge& judge, const Problem& problem, const std::optional<Hashes>& committed,
                        const WrittenFiles& record, const JobContext& job) {
    auto files = hand_made_files(problem, record);
    Key key;
    key.add(plan_digest(judge.cache, problem)).add(committed ? std::ssize(*committed) : -1);
    for (const auto& [path, digest] : committed.value_or(Hashes{})) key.add(path).add(digest);
    std::vector<fs::path> sources;
    for (const auto& [path, file] : files) {
        key.add(path);
        sources.push_back(file.source);
    }
    key.add(judge.cache.digests("hand-made in " + problem.data_folder.string(), sources));
    return judge.cache.obtain("data", key.digest(), [&](const fs::path& folder) {
        BuiltData data = build_missing_data(judge, problem, committed, job);
        data.files.merge(files);
        for (const auto& [path, file] : data.files) place_file(file, folder / path);
    });
}

void warn_of_unlisted_tests(Problem& problem, const Hashes& committed) {
    std::vector<std::string> unlisted;
    for (const TestCase& test : problem.tests) {
        const bool is_secret = test.name.starts_with("secret/") && problem.test_discovery != TestDiscovery::listed;
        if (is_secret && !committed.contains(test.name + ".in")) unlisted.push_back(test.name);
    }
    if (unlisted.empty()) return;
    problem.warnings.push_back(fmt::format("{} does not list {}; add to generators.yaml what should be a test",
                                           hash_file_of(problem), name_some(unlisted)));
}

/// Restores files whose BOM or line ends were changed, so that programs get the bytes that were hashed.
void undo_resaving(const Cache& cache, const std::set<fs::path>& resaved, Problem& problem) {
    const auto restore = [&](CompactPath& file) {
        if (resaved.contains(file)) file = store_text(cache, normalize_text(read_file(file))).source;
    };
    for (TestCase& test : problem.tests) {
        for (CompactPath* file : {&test.input, &test.answer}) restore(*file);
    }
    for (PackageCheck& check : problem.package_checks) {
        for (CompactPath* file : {&check.test.input, &check.test.answer, &check.output}) restore(*file);
    }
}

Problem build_and_reload(Judge& judge, const fs::path& package, const Problem& problem,
                         const std::optional<Hashes>& committed, const WrittenFiles& record, const JobContext& job) {
    if (!has_writable_data(problem) || (problem.plan && problem.plan->builds_in_cache && record.written.empty())) {
        return load_problem(package, judge.cache, build_in_cache(judge, problem, committed, record, job));
    }
    const BuiltData data = build_missing_data(judge, problem, committed, job);
    const Installed installed = install_data(judge.cache, problem, data, committed.value_or(Hashes{}), job);
    Problem reloaded = load_problem(package, judge.cache);
    std::ranges::copy(installed.warnings, std::back_inserter(reloaded.warnings));
    return reloaded;
}

}  // namespace

Problem load_with_data(Judge& judge, const fs::path& package, const JobContext& job) {
    const auto lock = lock_package(package);
    Problem problem = load_problem(package, judge.cache);
    const auto committed = read_hashes(problem);
    const WrittenFiles record = WrittenFiles::read(problem.data_folder);
    if (!committed) {
        if (is_usable_without_hashes(judge.cache, problem, record)) return problem;
        return build_and_reload(judge, package, problem, committed, record, job);
    }
    const DataDigests found = digest_data(judge.cache, problem, *committed);
    if (!agrees_with_hashes(problem, found.digests, *committed, record)) {
        problem = build_and_reload(judge, package, problem, committed, record, job);
    }
    undo_resaving(judge.cache, found.resaved, problem);
    warn_of_unlisted_tests(problem, *committed);
    return problem;
}

std::optional<FileLock> lock_package(const fs::path& package) {
    if (!fs::is_directory(package)) return std::nullopt;
    return FileLock(package);
}

bool has_writable_data(const Problem& problem) {
    const fs::path& folder = fs::exists(problem.data_folder) ? problem.data_folder : problem.root;
    return !problem.is_unpacked && ::access(folder.c_str(), W_OK) == 0;
}

DataChanges compare_with_hashes(const Cache& cache, const Problem& problem, const Hashes& committed, Hashes& built) {
    const WrittenFiles record = WrittenFiles::read(problem.data_folder);
    for (const auto& [path, digest] : digest_data(cache, problem, committed).digests) {
        if (digest == committed.at(path) && !record.written.contains(path)) built.emplace(path, digest);
    }
    return compare_data(committed, built);
}

}  // namespace gavel
