#include <fmt/core.h>

#include <algorithm>

#include "judge/core/error.hpp"
#include "judge/package/icpc/data_tree.hpp"
#include "judge/package/icpc/settings.hpp"
#include "judge/package/input/data_files.hpp"

namespace gavel::package {
namespace {

/// Whether the package's own data/ is all there is to grade on.
bool ships_its_data(const IcpcReader& reader) {
    Source& source = reader.source;
    if (source.has_file("generators/data.sha256")) return false;
    std::set<std::string> files;
    for (const Entry& file : source.files_below("data/secret")) files.insert("secret/" + file.name);
    const auto inputs = std::count_if(files.begin(), files.end(), [](auto& name) { return name.ends_with(".in"); });
    if (inputs == 0 || !reader.problem.plan) return inputs > 0;
    // A repository may keep only its manual cases. One that was built by another tool may name its cases otherwise.
    std::ptrdiff_t planned_inputs = 0;
    bool lacks_a_case = false;
    for (const CaseRecipe& recipe : reader.problem.plan->cases) {
        if (!recipe.name.starts_with("secret/")) continue;
        const bool has_input = files.contains(recipe.name + ".in");
        const bool has_answer = files.contains(recipe.name + ".ans") || reader.interactive;
        planned_inputs += has_input ? 1 : 0;
        lacks_a_case = lacks_a_case || (recipe.link_to.empty() && !(has_input && has_answer));
    }
    return !lacks_a_case || planned_inputs < inputs;
}

class DataWalk {
public:
    explicit DataWalk(IcpcReader& reader) : reader_(reader), source_(reader.source), problem_(reader.problem) {
        if (problem_.plan && !problem_.ships_data) {
            planned_files_ = problem_.plan->files;
            for (const CaseRecipe& recipe : problem_.plan->cases) {
                const bool is_only_shown = recipe.test.is_sample && recipe.generator.empty() &&
                                           !recipe.literals.contains(".in") && !recipe.copies.contains(".in") &&
                                           recipe.link_to.empty();
                if (!is_only_shown) planned_.insert(recipe.name);
            }
        }
        // Hashes and generators speak of the bytes as they are.
        converts_text_ = problem_.ships_data || (!problem_.plan && !source_.has_file("generators/data.sha256"));
    }

    DataNode walk() {
        DataNode data{.settings = settings_of("")};
        const CaseSettings settings = CaseSettings(reader_).with(data.settings.value_or(Yaml{}));
        for (const Entry& entry : source_.list(problem_.data_folder)) {
            const std::optional<CaseKind> kind = entry.is_folder ? kind_of_folder(entry.name) : std::nullopt;
            if (kind) {
                DataNode folder = walk_folder(entry.name, *kind, settings);
                if (!folder.children.empty()) data.children.push_back(std::move(folder));
            } else if (entry.is_folder && is_for_other_tools(entry.name)) {
                source_.account_for(entry.path);
            } else if (entry.is_folder || entry.name.ends_with(".in")) {
                source_.warn(entry.path, "is not judged; tests belong in data/sample or data/secret");
            }
        }
        if (converted_ > 0) {
            source_.warn(problem_.data_folder, fmt::format("{} of its files have Windows line ends or a byte order "
                                                           "mark; they are judged without them",
                                                           converted_));
        }
        return data;
    }

    /// Whether generation has yet to make some of the data.
    bool is_incomplete() const { return !planned_.empty(); }

private:
    std::optional<Yaml> settings_of(const std::string& folder) {
        for (const char* name : {"test_group.yaml", "testdata.yaml"}) {
            const fs::path file = problem_.data_folder / folder / name;
            const auto planned = planned_files_.find(fs::path(folder) / name);
            if (planned == planned_files_.end() && !source_.has_file(file)) continue;
            // The plan's text comes first, so that a mistake in a written file can be mended by generating again.
            const std::string text = planned != planned_files_.end() ? planned->second : source_.text(file);
            Yaml yaml = parse_yaml(fill_constants(text, problem_.constants), source_.shown(file), source_.warnings);
            const auto original = reader_.planned_settings.find(fs::path(folder) / name);
            if (original != reader_.planned_settings.end() && text == yaml_text(original->second)) {
                yaml = placed_like(std::move(yaml), original->second);
            }
            check_setting_keys(yaml, source_.warnings);
            return yaml;
        }
        return std::nullopt;
    }

    /// The cases (by the name without `.in`) and subfolders, in judging order.
    std::vector<Entry> members_of(const std::vector<Entry>& entries) {
        std::vector<Entry> members;
        for (const Entry& entry : entries) {
            if (entry.is_folder ? entry.name.ends_with(".files") : !entry.name.ends_with(".in")) continue;
            if (reader_.version == Version::current && !is_legal_name(entry.name)) {
                source_.warn(entry.path, "is not judged, because of its name; use only letters, digits and _ . -");
                continue;
            }
            members.push_back(
                {entry.name.substr(0, entry.name.size() - (entry.is_folder ? 0 : 3)), {}, entry.is_folder});
        }
        std::stable_sort(members.begin(), members.end(), [](auto& one, auto& other) { return one.name < other.name; });
        return members;
    }

    DataNode walk_folder(const std::string& name, CaseKind kind, const CaseSettings& inherited) {
        DataNode folder{.name = name, .settings = settings_of(name)};
        const CaseSettings settings = folder.settings ? inherited.with(*folder.settings) : inherited;
        const std::vector<Entry>& entries = source_.list(problem_.data_folder / name);
        if (name == "sample" || name.starts_with("sample/")) add_samples(reader_, name, entries);
        const std::vector<Entry> members = members_of(entries);
        folder.children.reserve(members.size());
        for (const Entry& member : members) {
            const std::string path = name + "/" + member.name;
            if (member.is_folder) {
                DataNode inner = walk_folder(path, kind, settings);
                if (!inner.children.empty()) {
                    folder.children.push_back(std::move(inner));
                } else if (kind == CaseKind::test && inner.settings && !problem_.plan) {
                    source_.warn(problem_.data_folder / path, "is a group without tests and is left out; add some");
                }
            } else if (add_case(path, kind, entries, settings) && kind == CaseKind::test) {
                folder.children.push_back({.name = path, .test = problem_.tests.size() - 1});
            }
        }
        return folder;
    }

    bool add_case(const std::string& name, CaseKind kind, const std::vector<Entry>& entries,
                  const CaseSettings& group) {
        const std::string stem = name.substr(name.rfind('/') + 1);
        const auto side_file = [&](const char* extension) { return entry_called(entries, stem + extension); };
        TestCase test;
        if (const fs::path file = side_file(".yaml"); !file.empty()) {
            const Yaml own = source_.yaml(file, problem_.constants);
            check_setting_keys(own, source_.warnings);
            test = group.with(own).make_case(name);
        } else {
            test = group.make_case(name);
        }
        test.files = side_file(".files");
        const bool needs_output = kind == CaseKind::invalid_output || kind == CaseKind::valid_output;
        const bool lacks_answer = kind != CaseKind::invalid_input && side_file(".ans").empty();
        if (lacks_answer && planned_.contains(name)) return false;
        planned_.erase(name);
        if (kind != CaseKind::test) {
            if (lacks_answer || (needs_output && side_file(".out").empty())) {
                source_.warn(test.input, "is left out, because its .ans or .out file is missing; add it");
                return false;
            }
            problem_.package_checks.push_back({kind, std::move(test), needs_output ? side_file(".out") : fs::path()});
            return true;
        }
        if (lacks_answer && !reader_.interactive && problem_.limits.passes == 1) {
            source_.fail(test.input, fmt::format("has no answer; add {}.ans, or remove the test", stem));
        }
        test.input = as_text(test.input);
        test.answer = lacks_answer ? empty_file(source_) : as_text(test.answer);
        problem_.tests.push_back(std::move(test));
        return true;
    }

    fs::path as_text(const fs::path& file) {
        if (!converts_text_) return file;
        fs::path text = as_unix_text(source_, file);
        if (text.native() != file.native()) ++converted_;
        return text;
    }

    IcpcReader& reader_;
    Source& source_;
    Problem& problem_;
    std::map<std::string, std::string> planned_files_;
    std::set<std::string> planned_;  ///< The plan's cases that have not been met.
    bool converts_text_ = false;
    std::size_t converted_ = 0;
};

void apply_scoring(IcpcReader& reader, const DataNode& data) {
    const bool legacy_keys = any_settings(data, has_legacy_scoring);
    const bool current_keys = any_settings(data, has_current_scoring);
    if (legacy_keys && current_keys && reader.problem.scoring) {
        reader.source.fail(reader.problem.data_folder,
                           "mixes legacy scoring keys (`accept_score`, `grader_flags`, ...) with newer ones "
                           "(`max_score`, ...); use one kind");
    }
    if (legacy_keys || (reader.version == Version::legacy && !current_keys)) {
        apply_legacy_scoring(reader, data);
    } else {
        apply_current_scoring(reader, data);
        // Under these rules a partial score comes with the verdict of the first failed test, never with AC.
        for (Example& example : reader.problem.examples) {
            for (Expectation& rule : example.expectations) {
                if (rule.partial) rule.overall.clear();
            }
        }
    }
}

}  // namespace

bool any_settings(const DataNode& node, const std::function<bool(const Yaml&)>& wanted) {
    return (node.settings && wanted(*node.settings)) ||
           std::any_of(node.children.begin(), node.children.end(),
                       [&](const DataNode& child) { return any_settings(child, wanted); });
}

void read_data(IcpcReader& reader) {
    Source& source = reader.source;
    Problem& problem = reader.problem;
    problem.ships_data = ships_its_data(reader);
    if (!problem.plan || problem.ships_data) {
        for (const fs::path& link : source.dangling_links()) {
            if (link.extension() == ".in" || source.name_of(link.parent_path()) == "data/secret") {
                source.fail(link, "is a link to a file that is missing; restore the file, or remove the link");
            }
        }
    }
    DataWalk walk(reader);
    const DataNode data = walk.walk();
    const bool has_secret = !data.children.empty() && data.children.back().name == "secret";
    if (!has_secret && !problem.plan_fault.empty()) throw InputError(problem.plan_fault);
    if (!problem.plan_fault.empty()) source.warnings.push_back(problem.plan_fault);
    if (!has_secret && !walk.is_incomplete()) {
        if (problem.tests.empty()) source.fail("data", "holds no tests; add NAME.in and NAME.ans files to data/secret");
        source.warn("data/secret", "holds no tests, so only the samples are judged; add some");
    }
    try {
        apply_scoring(reader, data);
    } catch (const InputError&) {
        // Groups may depend on others that are still to be made. A true fault shows when the data is loaded again.
        if (!walk.is_incomplete()) throw;
        problem.tests.clear();
    }
}

}  // namespace gavel::package
