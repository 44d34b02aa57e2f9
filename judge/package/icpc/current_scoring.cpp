#include <fmt/core.h>

#include <algorithm>

#include "judge/core/text.hpp"
#include "judge/package/icpc/data_tree.hpp"

namespace gavel::package {
namespace {

/// A scoring key, or what the drafts call it inside `scoring`.
const Yaml& scoring_value(const DataNode& folder, const char* key, const char* draft_key) {
    static const Yaml missing;
    if (!folder.settings) return missing;
    const Yaml& settings = *folder.settings;
    return settings[key] ? settings[key] : settings["scoring"].either(key, draft_key);
}

void add_tests_below(const DataNode& folder, const TestRules& worth, std::vector<TestNode>& leaves) {
    if (leaves.empty()) leaves.reserve(folder.children.size());
    for (const DataNode& child : folder.children) {
        if (child.test) leaves.push_back({.name = child.name, .test = child.test, .worth = worth});
        add_tests_below(child, worth, leaves);
    }
}

class ScoringTree {
public:
    explicit ScoringTree(IcpcReader& reader) : reader_(reader), strict_(reader.version == Version::current) {}

    TestNode build(const DataNode& data) {
        TestNode root{.rules = {.stops_at_rejection = false}, .scoring = true};
        if (data.settings && has_current_scoring(*data.settings)) {
            fail(data, "scoring keys have no effect here; move them to data/secret/test_group.yaml");
        }
        for (const DataNode& folder : data.children) {
            if (folder.name == "secret") {
                root.children.push_back(group(folder, 100.0, ScoreRule::sum));
                reader_.problem.max_score = root.children.back().rules.most_score;
                continue;
            }
            if (strict_ && any_settings(folder, has_current_scoring)) {
                fail(folder, "samples never score; remove `max_score`, `score_aggregation` and `require_pass`");
            }
            add_tests_below(folder, {}, root.children.emplace_back(TestNode{.name = folder.name}).children);
            earlier_[folder.name] = ScoreRule::all_or_nothing;
        }
        return root;
    }

private:
    [[noreturn]] void fail(const DataNode& folder, std::string_view message) const {
        if (folder.settings && *folder.settings) folder.settings->fail(message);
        reader_.source.fail(reader_.problem.data_folder / folder.name, message);
    }

    static std::optional<double> maximum_of(const DataNode& folder, std::optional<double> usual) {
        const Yaml& value = scoring_value(folder, "max_score", "score");
        if (!value) return usual;
        if (value.text == "unbounded") return std::nullopt;
        if (!parse_number(value.text)) value.expected("a number or `unbounded`");
        return value.number(0, 1e15);
    }

    static ScoreRule rule_of(const DataNode& folder, ScoreRule usual) {
        const Yaml& value = scoring_value(folder, "score_aggregation", "aggregation");
        if (!value) return usual;
        if (value.text == "sum") return ScoreRule::sum;
        if (value.text == "min") return ScoreRule::minimum;
        if (value.text != "pass-fail") value.expected("pass-fail, sum or min");
        return ScoreRule::all_or_nothing;
    }

    std::vector<std::string> dependencies_of(const DataNode& folder) {
        const Yaml& value = scoring_value(folder, "require_pass", "require-pass");
        std::vector<std::string> names;
        for (const std::string& name : value.strings()) {
            const auto found = earlier_.find(name);
            if (found == earlier_.end()) {
                if (name == "sample") continue;  // There are no samples to fail.
                value.fail(
                    fmt::format("`require_pass` names {}, which is not an earlier group; write `sample` or a "
                                "name such as `secret/group1`",
                                yaml_string(name)));
            }
            if (strict_ && found->second != ScoreRule::all_or_nothing) {
                reader_.source.warnings.push_back(value.located(fmt::format(
                    "`require_pass` names {}, which is not pass-fail; other judges may refuse that", name)));
            }
            names.push_back(name);
        }
        return names;
    }

    bool has_groups(const DataNode& folder) const {
        const auto is_group = [&](const DataNode& child) {
            if (child.test) return false;
            return folder.name == "secret" ? child.settings || !strict_ : any_settings(child, has_current_scoring);
        };
        const auto found = std::find_if(folder.children.begin(), folder.children.end(), is_group);
        if (found == folder.children.end()) {
            for (const DataNode& child : folder.children) {
                if (any_settings(child, has_current_scoring))
                    fail(child, "a group must lie directly in data/secret; move it");
            }
            return false;
        }
        if (strict_ && folder.name != "secret") fail(*found, "groups cannot be nested; move it to data/secret");
        for (const DataNode& child : folder.children) {
            if (child.test && !strict_ && !any_settings(*found, has_current_scoring)) return false;
            if (child.test || (strict_ && !child.settings)) {
                fail(child, "lies beside groups but is not one; move it into a group, or give it a test_group.yaml");
            }
        }
        return true;
    }

    TestNode group(const DataNode& folder, std::optional<double> usual_maximum, ScoreRule usual_rule) {
        TestNode node{.name = folder.name};
        GroupRules& rules = node.rules;
        rules.most_score = maximum_of(folder, usual_maximum);
        rules.score = rule_of(folder, usual_rule);
        rules.dependencies = dependencies_of(folder);
        rules.reported = folder.name != "secret";
        if (rules.score == ScoreRule::all_or_nothing && !rules.most_score) {
            fail(folder, "a pass-fail group needs a bounded score; set `max_score` in its test_group.yaml");
        }
        if (has_groups(folder)) {
            add_groups(folder, node);
        } else {
            add_tests(folder, node);
        }
        earlier_[folder.name] = rules.score;
        return node;
    }

    void add_tests(const DataNode& folder, TestNode& node) const {
        const GroupRules& rules = node.rules;
        TestRules worth{
            .points = rules.most_score.value_or(0), .bounded = rules.most_score.has_value(), .strict = strict_};
        worth.checker_score = rules.score == ScoreRule::all_or_nothing ? CheckerScore::forbidden
                              : worth.bounded                          ? CheckerScore::optional
                                                                       : CheckerScore::required;
        add_tests_below(folder, worth, node.children);
        node.rules.stops_at_rejection = rules.score != ScoreRule::sum;
        if (rules.score != ScoreRule::sum) return;
        for (TestNode& leaf : node.children) leaf.worth.points /= static_cast<double>(node.children.size());
    }

    /// The drafts give a group without a maximum an equal share of what its siblings leave.
    std::optional<double> usual_share(const DataNode& folder, const GroupRules& rules) const {
        if (rules.score == ScoreRule::all_or_nothing && !strict_) return 0;
        if (strict_ || !rules.most_score) return std::nullopt;
        if (rules.score == ScoreRule::minimum) return rules.most_score;
        double left = *rules.most_score;
        int open = 0;
        for (const DataNode& child : folder.children) {
            const std::optional<double> stated = maximum_of(child, std::nullopt);
            left -= stated.value_or(0);
            open += stated ? 0 : 1;
        }
        return std::max(0.0, left) / std::max(open, 1);
    }

    void add_groups(const DataNode& folder, TestNode& node) {
        const std::optional<double> most = node.rules.most_score;
        const std::optional<double> share = usual_share(folder, node.rules);
        node.rules.stops_at_rejection = false;
        double total = 0;
        for (const DataNode& child : folder.children) {
            const GroupRules& rules = node.children.emplace_back(group(child, share, ScoreRule::all_or_nothing)).rules;
            if (most && !rules.most_score) {
                fail(child,
                     "the group is unbounded but data/secret is not; set `max_score` here, or `unbounded` there");
            }
            if (node.rules.score == ScoreRule::all_or_nothing && rules.score != ScoreRule::all_or_nothing) {
                fail(child, "data/secret is pass-fail, so its groups must be; remove `score_aggregation`");
            }
            total += rules.most_score.value_or(0);
        }
        if (most && node.rules.score == ScoreRule::sum && std::abs(total - *most) > 1e-6) {
            reader_.source.warn(
                reader_.problem.data_folder / folder.name,
                fmt::format("its groups are worth {}, but its `max_score` is {}; make them agree", total, *most));
        }
    }

    IcpcReader& reader_;
    bool strict_;
    std::map<std::string, ScoreRule> earlier_;
};

}  // namespace

bool has_current_scoring(const Yaml& settings) {
    return settings["max_score"] || settings["score_aggregation"] || settings["require_pass"] || settings["scoring"];
}

void apply_current_scoring(IcpcReader& reader, const DataNode& data) {
    Problem& problem = reader.problem;
    if (problem.scoring) {
        problem.tree = ScoringTree(reader).build(data);
        return;
    }
    any_settings(data, [&](const Yaml& settings) {
        if (!has_current_scoring(settings)) return false;
        constexpr std::string_view fault =
            "a pass-fail problem has no scores; set `type: scoring` in problem.yaml, or "
            "remove `max_score`, `score_aggregation` and `require_pass`";
        if (reader.version == Version::current) settings.fail(fault);
        reader.source.warnings.push_back(settings.located(fault));
        return true;
    });
    add_tests_below(data, {}, problem.tree.children);
}

}  // namespace gavel::package
