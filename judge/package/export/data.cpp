#include <fmt/core.h>

#include <algorithm>

#include "judge/package/export/layout.hpp"
#include "judge/package/input/source.hpp"

namespace gavel::package {
namespace {

using Arguments = std::vector<std::string>;

/// By the validator's new name, without the submission's own arguments, which a judge appends.
std::map<std::string, Arguments> input_arguments_of(const Writer& writer, const TestCase& test) {
    std::map<std::string, Arguments> by_name;
    for (const auto& [old_name, name] : writer.validator_names) {
        const auto found = test.validator_arguments.find(old_name);
        Arguments& arguments = by_name[name] = found == test.validator_arguments.end() ? Arguments{} : found->second;
        arguments.resize(arguments.size() - std::min(arguments.size(), test.arguments.size()));
    }
    return by_name;
}

std::optional<Arguments> shared_by_all(const std::map<std::string, Arguments>& by_name) {
    const Arguments first = by_name.empty() ? Arguments{} : by_name.begin()->second;
    return std::ranges::all_of(by_name, [&](auto& entry) { return entry.second == first; }) ? std::optional(first)
                                                                                            : std::nullopt;
}

std::string current_case_settings(const Writer& writer, const TestCase& test, bool is_in_sample) {
    std::string text;
    const auto add = [&](std::string_view key, const Arguments& arguments) {
        if (!arguments.empty()) text += fmt::format("{}: {}\n", key, yaml_list(arguments));
    };
    add("args", test.arguments);
    add("output_validator_args", test.checker_arguments);
    const auto by_name = input_arguments_of(writer, test);
    if (const auto shared = shared_by_all(by_name)) {
        add("input_validator_args", *shared);
    } else {
        text += "input_validator_args:\n";
        for (const auto& [name, arguments] : by_name) add("  " + yaml_string(name), arguments);
    }
    if (test.is_public != is_in_sample && (is_in_sample || !test.is_sample)) {
        text += fmt::format("full_feedback: {}\n", test.is_public);
    }
    return text;
}

std::string legacy_case_settings(const Writer& writer, const TestCase& test) {
    const bool has_own = test.checker_arguments != writer.common_checker_arguments;
    std::string text =
        fmt::format("output_validator_flags: {}\n", yaml_string(has_own ? writer.flags(test.checker_arguments) : ""));
    auto by_name = input_arguments_of(writer, test);
    if (const auto shared = shared_by_all(by_name)) {
        return text + fmt::format("input_validator_flags: {}\n", yaml_string(writer.flags(*shared)));
    }
    std::erase_if(by_name, [](const auto& entry) { return entry.second.empty(); });
    if (by_name.size() > 1) writer.refuse("different arguments for several input validators");
    return text + fmt::format("input_validator_flags: {{name: {}, flags: {}}}\n", yaml_string(by_name.begin()->first),
                              yaml_string(writer.flags(by_name.begin()->second)));
}

void add_case_files(Writer& writer, const TestCase& test, const std::string& name, bool has_answer) {
    const std::string base = "data/" + name;
    writer.members[base + ".in"].source = test.input;
    if (has_answer) writer.members[base + ".ans"].source = test.answer;
    if (test.files.empty()) return;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(test.files)) {
        if (!file.is_regular_file()) continue;
        writer.members[fmt::format("{}.files/{}", base, file.path().lexically_relative(test.files).string())].source =
            file;
    }
}

/// The legacy format sets arguments by folder only. Those of an input validator do not decide a verdict, so where they
/// differ within a folder, the last test's stand for all: a group's own tests follow those that it repeats.
void add_legacy_settings(Writer& writer, const std::string& group, const std::vector<const PlacedTest*>& placed,
                         Layout& layout) {
    const std::vector<TestCase>& tests = writer.problem.tests;
    const TestCase& last = tests[placed.back()->test];
    std::string text;
    for (const PlacedTest* test : placed) {
        if (tests[test->test].checker_arguments != last.checker_arguments) {
            writer.refuse(fmt::format("output validator arguments that differ within {}", group));
        }
        text = legacy_case_settings(writer, tests[test->test]);
    }
    const auto has_flags = [&](const TestCase& test) {
        return test.checker_arguments != writer.common_checker_arguments || !test.validator_arguments.empty();
    };
    if (std::ranges::any_of(tests, has_flags)) layout.settings[group] += text;
}

void add_current_settings(Writer& writer, const std::string& group, const std::vector<const PlacedTest*>& placed,
                          Layout& layout) {
    std::vector<std::string> texts;
    texts.reserve(placed.size());
    for (const PlacedTest* test : placed) {
        texts.push_back(current_case_settings(writer, writer.problem.tests[test->test], group == "sample"));
    }
    if (std::ranges::count(texts, texts.front()) == std::ssize(texts)) {
        if (!texts.front().empty()) layout.settings[group] += texts.front();
        return;
    }
    for (std::size_t index = 0; index < placed.size(); ++index) {
        if (!texts[index].empty()) writer.members["data/" + placed[index]->name + ".yaml"].content = texts[index];
    }
}

void add_shown_samples(Writer& writer, const Layout& layout) {
    const Problem& problem = writer.problem;
    for (const Sample& sample : problem.samples) {
        const auto placed =
            std::ranges::find(layout.tests, sample.name, [&](auto& test) { return problem.tests[test.test].name; });
        const bool is_test = placed != layout.tests.end();
        const TestCase test = is_test ? problem.tests[placed->test] : TestCase{};
        const std::string base = "data/" + (is_test ? placed->name : sample.name);
        const auto add = [&](const char* extension, const fs::path& file, const fs::path& implied) {
            if (file.empty() || (!implied.empty() && fs::exists(implied) && read_file(file) == read_file(implied)))
                return;
            writer.members[base + extension].source = file;
        };
        add(".interaction", sample.interaction, {});
        if (writer.legacy) continue;
        const fs::path input = problem.interactor ? fs::path() : test.input.path();
        const fs::path answer = problem.interactor ? fs::path() : test.answer.path();
        add(".in.statement", sample.input, input);
        add(".ans.statement", sample.output, answer);
        // BAPCtools wants a download beside whatever stands in for a file in the statement.
        const auto implied = [&](const char* extension, const fs::path& file) {
            return writer.members.contains(base + extension) || !sample.interaction.empty() ? fs::path() : file;
        };
        add(".in.download", sample.input_download, implied(".in.statement", test.input));
        add(".ans.download", sample.output_download, implied(".ans.statement", answer));
        if (!sample.interaction.empty()) writer.members.try_emplace(base + ".ans.download");
    }
}

void add_package_checks(Writer& writer) {
    static const std::map<CaseKind, std::string> folders{{CaseKind::invalid_input, "invalid_input"},
                                                         {CaseKind::invalid_output, "invalid_output"},
                                                         {CaseKind::valid_output, "valid_output"}};
    for (const PackageCheck& check : writer.problem.package_checks) {
        const auto folder = folders.find(check.kind);
        // Polygon's tests of a checker need not have valid inputs, as the format's must.
        const bool fits = check.has_valid_input;
        if (folder == folders.end() || !fits || writer.validator_names.empty()) continue;
        const std::string name =
            folder->second + "/" + legal_name(check.test.name.substr(check.test.name.find('/') + 1));
        add_case_files(writer, check.test, name, check.kind != CaseKind::invalid_input);
        if (!check.output.empty()) writer.members["data/" + name + ".out"].source = check.output;
        const std::string settings = current_case_settings(writer, check.test, false);
        if (!settings.empty()) writer.members["data/" + name + ".yaml"].content = settings;
    }
}

}  // namespace

void write_data(Writer& writer) {
    const std::vector<TestCase>& tests = writer.problem.tests;
    const Arguments& first = tests.at(0).checker_arguments;
    if (writer.legacy && std::ranges::count(tests, first, &TestCase::checker_arguments) == std::ssize(tests)) {
        writer.common_checker_arguments = first;
    }
    Layout layout = lay_out_tests(writer);
    std::map<std::string, std::vector<const PlacedTest*>> by_group;
    for (const PlacedTest& placed : layout.tests) {
        by_group[placed.group].push_back(&placed);
        add_case_files(writer, tests[placed.test], placed.name, true);
    }
    if (writer.is_for_domjudge()) return;
    for (const auto& [group, placed] : by_group) {
        (writer.legacy ? add_legacy_settings : add_current_settings)(writer, group, placed, layout);
    }
    for (const auto& [folder, text] : layout.settings) {
        writer.members[fs::path("data") / folder / (writer.legacy ? "testdata.yaml" : "test_group.yaml")].content =
            text;
    }
    add_shown_samples(writer, layout);
    if (!writer.legacy) add_package_checks(writer);
}

}  // namespace gavel::package
