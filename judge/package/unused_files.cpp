#include "judge/package/unused_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/cache/digest.hpp"
#include "judge/core/text.hpp"
#include "judge/package/file_roles.hpp"
#include "judge/package/input/file_names.hpp"

namespace gavel::package {
namespace {

struct UnusedFile {
    Entry entry;
    PossibleRole role = PossibleRole::none;
};

/// Readers need not tell of the files that the problem itself names.
void account_for_named_files(const Source& source, const Problem& problem) {
    const auto account_for_test = [&](const TestCase& test) {
        for (const CompactPath* file : {&test.input, &test.answer, &test.files}) source.account_for(*file);
    };
    std::ranges::for_each(problem.tests, account_for_test);
    for (const PackageCheck& check : problem.package_checks) {
        account_for_test(check.test);
        source.account_for(check.output);
    }
    for (const Sample& sample : problem.samples) source.account_for(sample.input_download);
    for (const Attachment& attachment : problem.attachments) source.account_for(attachment.path);
    for (const auto* documents : {&problem.statements, &problem.editorials}) {
        for (const Document& document : *documents) source.account_for(document.path);
    }
    if (!problem.plan) return;
    for (const CaseRecipe& recipe : problem.plan->cases) {
        for (const auto& [extension, file] : recipe.copies) source.account_for(file);
    }
    // Generation checks what it wrote there, and must be able to mend it.
    if (!problem.ships_data) source.account_for("data");
    source.account_for("generators/data.sha256");
}

bool is_part_of_test(PossibleRole role) {
    return role == PossibleRole::input || role == PossibleRole::answer || role == PossibleRole::test;
}

/// The path up to the first dot of the file's own name.
std::string test_stem(const fs::path& file) {
    return file.native().substr(0, file.native().find('.', file.parent_path().native().size()));
}

/// Knows the files that the reader did use.
class UsedFiles {
public:
    UsedFiles(Source& source, const std::vector<UnusedFile>& unused) {
        std::set<std::string> names;
        for (const UnusedFile& file : unused) names.insert(file.entry.name);
        for (const Entry& file : source.files_below("")) {
            if (names.contains(file.name)) continue;
            by_size_.emplace(fs::file_size(file.path), file.path);
            if (fs::is_symlink(file.path)) link_targets_.insert(fs::canonical(file.path));
            if (kind_of_file(file.path) != FileKind::data) continue;
            if (std::ranges::none_of(name_parts(file.name), [](const std::string& part) {
                    return role_of_word(part) != TestRole::none || is_number_part(part);
                })) {
                continue;
            }
            test_folders_.insert(file.path.parent_path());
            if (file.name.ends_with(".in")) inputs_.insert(file.path);
        }
    }

    bool links_to(const fs::path& file) const { return link_targets_.contains(fs::canonical(file)); }
    bool has_tests_in(const fs::path& folder) const { return test_folders_.contains(folder); }

    /// Whether it goes with a test, as `1.out` or `1.in.download` does with `1.in` and `1.ans`.
    bool has_test_of(fs::path file) const {
        for (; file.has_extension(); file.replace_extension()) {
            if (inputs_.contains(fs::path(file).replace_extension(".in"))) return true;
        }
        return false;
    }

    bool has_copy_of(const fs::path& file) {
        if (fs::is_empty(file)) return false;
        const auto [first, last] = by_size_.equal_range(fs::file_size(file));
        for (auto same_size = first; same_size != last; ++same_size) digests_.insert(sha256_of_file(same_size->second));
        by_size_.erase(first, last);
        return !digests_.empty() && digests_.contains(sha256_of_file(file));
    }

private:
    std::multimap<std::uintmax_t, fs::path> by_size_;  ///< Those that are not in `digests_` yet.
    std::set<std::string> digests_;
    std::set<fs::path> link_targets_;
    std::set<fs::path> test_folders_;
    std::set<fs::path> inputs_;
};

/// Whether a setter who put the file there may expect it to count.
bool lies_where_it_would_count(const UnusedFile& file, const Problem& problem, const UsedFiles& used) {
    if (problem.test_discovery == TestDiscovery::paired_names) return true;
    const fs::path folder = fs::path(file.entry.name).parent_path();
    const bool is_beside_tests = !folder.empty() && used.has_tests_in(file.entry.path.parent_path());
    const std::string top = folder.empty() ? "" : lower_case(folder.begin()->native());
    switch (file.role) {
        case PossibleRole::archive:
            // An export of the package itself often lies at its root.
            return is_beside_tests || std::ranges::any_of(name_parts(file.entry.name), [](const std::string& part) {
                       return is_one_of(part, "test tests testdata data cases testcases") ||
                              role_of_word(part) != TestRole::none;
                   });
        case PossibleRole::checker:
        case PossibleRole::grader:
            return folder.empty() || is_beside_tests ||
                   is_one_of(top, "check checker checkers cor interactor grader graders include output_validators");
        case PossibleRole::settings:
            return folder.empty() || is_beside_tests || folder == "data";
        default:
            // Inputs alone are often what a script builds the tests from.
            return folder.empty() || is_beside_tests ||
                   (file.role == PossibleRole::answer && is_one_of(top, "data test tests testdata testcases"));
    }
}

/// Many tests have the same answer, so an unused answer may be all that is left of a test that was lost.
bool is_mere_copy(const UnusedFile& file, const Problem& problem, UsedFiles& used) {
    if (is_part_of_test(file.role) && problem.test_discovery == TestDiscovery::paired_names) return false;
    const fs::path& path = file.entry.path;
    if (file.role != PossibleRole::answer) return used.has_copy_of(path);
    const fs::path input = fs::path(path).replace_extension(".in");
    return fs::is_regular_file(input) && used.has_copy_of(input) && used.has_copy_of(path);
}

std::string what_to_do(const UnusedFile& file, const Problem& problem) {
    if (const std::string_view format = unsupported_format_of(file.entry); !format.empty()) {
        return fmt::format("holds settings of the {} format, which Gavel does not read; state them in problem.yaml",
                           format);
    }
    const bool is_bare = problem.test_discovery == TestDiscovery::paired_names;
    const std::string not_used = fmt::format("but is not used in this format ({})", problem.provenance.format);
    switch (file.role) {
        case PossibleRole::archive:
            return "may hold tests, but is not opened; unpack it";
        case PossibleRole::checker:
            if (file.entry.name.starts_with("output_validators/")) {
                return "is not used; set `validation: custom` in problem.yaml to judge with it, or `validation: "
                       "default`";
            }
            return is_bare ? "looks like a checker or interactor, but is not the folder's one testlib program of that "
                             "kind; write it with testlib, or as an ICPC validator in output_validator/"
                           : "looks like a checker or interactor, " + not_used + "; put it where the format has one";
        case PossibleRole::grader:
            return is_bare ? "looks like a grader; move it to include/LANGUAGE/ to build it with each submission"
                           : "looks like a grader, " + not_used + "; put it where the format has one";
        case PossibleRole::settings:
            if (is_bare && lower_case(file.entry.name).starts_with("problem.y"))
                return "is not read; rename it to problem.yaml";
            return "looks like settings, " + not_used + "; state them in " +
                   (is_bare ? "problem.yaml" : "the format's own file");
        default:
            break;
    }
    if (is_bare) {
        const char* lack = file.role == PossibleRole::input    ? "has no answer"
                           : file.role == PossibleRole::answer ? "has no input"
                                                               : "looks like a test, but pairs with no other file";
        return fmt::format("{}; give the two files of a test matching names, as 1.in and 1.out have", lack);
    }
    return problem.test_discovery == TestDiscovery::listed
               ? "looks like a test, but is not among those that the package lists; list it"
               : "looks like a test, but is not judged; tests are NAME.in and NAME.ans in data/secret, with names of "
                 "letters, digits and _ . -";
}

std::string some_names(const std::vector<std::string>& names, std::size_t first) {
    constexpr std::size_t most_named = 6;
    std::string text;
    for (std::size_t index = first; index < std::min(names.size(), most_named); ++index) {
        text += (text.empty() ? "" : ", ") + replace_all(abridge(names[index], 100), "\n", "\\n");
    }
    return names.size() > most_named ? fmt::format("{} and {} more", text, names.size() - most_named) : text;
}

[[noreturn]] void refuse_unused(const Source& source, const Problem& problem, std::vector<UnusedFile> files) {
    // Another judge's settings explain the rest, so they come first.
    std::ranges::stable_sort(files, std::greater{}, [](const UnusedFile& file) {
        return std::pair(!unsupported_format_of(file.entry).empty(), std::max(file.role, PossibleRole::test));
    });
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const UnusedFile& file : files) names.push_back(file.entry.name);
    throw UnusedFilesError(fmt::format("{}: {}. To leave it out, write its name in {}{}",
                                       source.shown(files.front().entry.path), what_to_do(files.front(), problem),
                                       ignore_file, names.size() > 1 ? ". Also not used: " + some_names(names, 1) : ""),
                           names);
}

std::vector<UnusedFile> files_with_possible_roles(const std::vector<Entry>& files, const Problem& problem) {
    std::map<std::string, int> data_by_stem;
    std::vector<UnusedFile> unused;
    for (const Entry& entry : files) {
        PossibleRole role = possible_role(entry);
        const bool is_compiled_checker = role == PossibleRole::checker && kind_of_file(entry.path) != FileKind::source;
        if (is_compiled_checker && (!problem.checkers.empty() || problem.interactor)) role = PossibleRole::none;
        if (role == PossibleRole::unknown_data) ++data_by_stem[test_stem(entry.path)];
        unused.push_back({entry, role});
    }
    for (auto& [entry, role] : unused) {
        if (role == PossibleRole::unknown_data && data_by_stem[test_stem(entry.path)] > 1) role = PossibleRole::test;
    }
    return unused;
}

}  // namespace

void check_unused_files(Source& source, Problem& problem) {
    account_for_named_files(source, problem);
    const std::vector<UnusedFile> unused = files_with_possible_roles(source.unaccounted_files(), problem);
    std::optional<UsedFiles> used;
    std::vector<UnusedFile> refused;
    std::vector<std::string> doubtful;
    for (const UnusedFile& file : unused) {
        const fs::path& path = file.entry.path;
        if (file.role != PossibleRole::none) {
            if (!used) used.emplace(source, unused);
            if (used->links_to(path)) continue;
            const bool is_side_file = is_part_of_test(file.role) && used->has_test_of(path) &&
                                      problem.test_discovery == TestDiscovery::data_folder;
            if (is_side_file) continue;
            const bool could_count = file.role != PossibleRole::unknown_data &&
                                     lies_where_it_would_count(file, problem, *used) &&
                                     !is_mere_copy(file, problem, *used);
            if (could_count) refused.push_back(file);
            doubtful.push_back(file.entry.name);
        }
        problem.provenance.unused.push_back(valid_utf8(file.entry.name));
    }
    if (!refused.empty()) refuse_unused(source, problem, std::move(refused));
    if (doubtful.empty()) return;
    source.warn("", fmt::format("these files are not used: {}. If that is right, write their names in {}",
                                some_names(doubtful, 0), ignore_file));
}

}  // namespace gavel::package
