#include "judge/package/export/export.hpp"

#include "judge/package/subtasks.hpp"
#include "tests/package/formats.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr ExportFormat as_current = ExportFormat::icpc_2025_09;
constexpr ExportFormat as_legacy = ExportFormat::icpc_legacy;

class Export : public PackageTest {
protected:
    Problem round_trip(const Problem& problem, ExportFormat format) const {
        export_problem(problem, std::chrono::milliseconds(1250), format, workspace / "out.zip");
        return load_problem(workspace / "out.zip", cache);
    }

    std::string export_refusal(const Files& files, ExportFormat format) {
        const Problem problem = load(files);
        try {
            round_trip(problem, format);
        } catch (const InputError& error) {
            return error.what();
        }
        return "(it was exported)";
    }
};

/// The score of a submission that fails the tests whose inputs, as numbers, are the set bits of `failures`.
std::optional<double> score_failing(const Problem& problem, unsigned failures) {
    const auto result_of = [&](std::size_t test) {
        const int number = std::stoi(read_file(problem.tests[test].input));
        return TestResult{.verdict = (failures >> number & 1) != 0 ? Verdict::WA : Verdict::AC};
    };
    return score_tests(problem.tree, result_of, {}).score;
}

TEST_F(Export, EveryWayToFailScoresTheSameInEitherFormat) {
    const Files summed{{"data/secret/b/test_group.yaml", "max_score: 70\nscore_aggregation: sum"},
                       {"data/secret/test_group.yaml", "require_pass: sample"}};
    const Files averaged{{"data/secret/g2/testdata.yaml", "accept_score: 70\ngrader_flags: avg always_accept"}};
    // NOLINTNEXTLINE(performance-for-range-copy): it is changed through a structured binding.
    for (Files files : {current_subtasks(), current_subtasks() + summed, legacy_subtasks(),
                        legacy_subtasks() + averaged + cases({"secret/g2/3"}),
                        current_package("type: scoring") + cases({"secret/2", "secret/deeper/3"})}) {
        unsigned tests = 0;
        for (auto& [name, content] : files) {
            if (name.ends_with(".in")) content = std::to_string(tests++);
        }
        const Problem problem = load(files);
        for (const ExportFormat format : {as_current, as_legacy}) {
            const Problem copy = round_trip(problem, format);
            for (unsigned failures = 0; failures < 1U << tests; ++failures) {
                ASSERT_EQ(score_failing(copy, failures), score_failing(problem, failures)) << fingerprint(copy.tree);
            }
        }
    }
}

TEST_F(Export, TestsOfUnequalWorthScoreTheSame) {
    const auto test = [&](int number, double points) {
        const fs::path file = workspace.write(std::to_string(number), std::to_string(number));
        return package::WeightedTest{{.name = std::to_string(number), .input = file, .answer = file}, points};
    };
    Problem problem{.id = "weights", .scoring = true};
    package::arrange_subtasks(problem, {test(0, 0).test},
                              {{"a", ScoreRule::sum, 0, {test(1, 5), test(2, 15)}},
                               {"b", ScoreRule::minimum, 30, {test(3, 0), test(4, 0)}, {"a"}},
                               {"c", ScoreRule::sum, 0, {test(5, 25), test(6, 25)}}});
    for (const ExportFormat format : {as_current, as_legacy}) {
        const Problem copy = round_trip(problem, format);
        for (unsigned failures = 0; failures < 1U << 7; ++failures)
            ASSERT_EQ(score_failing(copy, failures), score_failing(problem, failures)) << fingerprint(copy.tree);
    }
    problem.tree.children.back().children.at(1).rules.score = ScoreRule::maximum;
    EXPECT_THAT([&] { round_trip(problem, as_current); },
                testing::ThrowsMessage<InputError>(HasSubstr("the scoring rule of secret/b")));
}

TEST_F(Export, KeepsWhatDecidesAVerdictAndWhatIsShown) {
    const Problem problem =
        load(current_package("languages: [python3]\nconstants: {n: 7}\nlimits: {memory: 64}\n") + cases({"secret/2"}) +
             Files{{"data/secret/2.yaml",
                    "args: [a b]\noutput_validator_args: [case_sensitive]\ninput_validator_args: [-x]"},
                   {"data/secret/2.files/sub/words", "w"},
                   {"data/sample/1.out", "shown"},
                   {"statement/problem.en.md", "{{n}}"},
                   {"statement/figure.svg", ""},
                   {"attachments/tool.py", ""},
                   {"include/default/lib.txt", ""}});
    const Problem copy = round_trip(problem, as_current);
    EXPECT_THAT(copy.warnings, testing::IsEmpty());
    EXPECT_EQ(copy.limits.time, std::chrono::milliseconds(1250));
    EXPECT_EQ(copy.limits.memory, mebibytes(64));
    EXPECT_EQ(copy.languages, problem.languages);
    EXPECT_EQ(copy.included, problem.included);
    EXPECT_THAT(copy.tests.at(1).arguments, testing::IsEmpty());
    EXPECT_THAT(copy.tests.at(2).checker_arguments, ElementsAre("case_sensitive"));
    EXPECT_THAT(copy.tests.at(2).validator_arguments.at("input_validators/any"), ElementsAre("-x", "a b"));
    EXPECT_EQ(read_file(copy.tests.at(2).files.path() / "sub/words"), "w");
    EXPECT_EQ(read_file(copy.samples.at(0).output), "shown");
    EXPECT_EQ(read_file(copy.statements.at(0).path), "7");
    EXPECT_TRUE(fs::exists(copy.root / "statement/figure.svg"));
    EXPECT_THAT(names_of(copy.attachments), ElementsAre("tool.py"));
}

TEST_F(Export, ProgramsTakeTheirReferenceHeadersAlong) {
    const Problem copy = round_trip(
        load(current_package() + Files{{"output_validator/check.cpp", "#include \"kit/checker.hpp\"\n"}}), as_legacy);
    const std::vector<SourceFile>& files = copy.checkers.at(0).program.files;
    EXPECT_THAT(names_of(files), testing::IsSupersetOf({"build", "kit_checker.hpp", "kit_token_reader.hpp"}));
    for (const SourceFile& file : files)
        EXPECT_THAT(file.content, testing::Not(HasSubstr("#include \"kit/"))) << file.name;
}

TEST_F(Export, TheSameProblemGivesTheSameBytes) {
    round_trip(
        load(current_subtasks() + Files{{"problem.yaml", "uuid: x\nname: X\ntype: scoring\nconstants: {small: 30}"}}),
        as_current);
    const std::string first = read_file(workspace / "out.zip");
    round_trip(
        load(current_subtasks() + Files{{"problem.yaml", "uuid: x\nname: X\ntype: scoring\nconstants: {small: 30}"}}),
        as_current);
    EXPECT_EQ(read_file(workspace / "out.zip"), first);
}

TEST_F(Export, RefusesWhatTheFormatCannotExpress) {
    EXPECT_THAT(export_refusal(legacy_graded(), as_current),
                HasSubstr("the 2025-09 format cannot express a custom grader; try --format legacy"));
    EXPECT_THAT(
        export_refusal(legacy_subtasks() + Files{{"data/secret/g1/testdata.yaml", "accept_score: 2.5"}}, as_current),
        HasSubstr("not a whole number"));
    EXPECT_THAT(export_refusal(current_package("languages: c"), as_legacy), HasSubstr("a list of allowed languages"));
    EXPECT_THAT(export_refusal(current_package() + Files{{"data/secret/1.yaml", "args: [x]"}}, as_legacy),
                HasSubstr("arguments for submissions"));
    EXPECT_THAT(export_refusal(current_subtasks() + Files{{"output_validator/check.py", "'score.txt'"}}, as_legacy),
                HasSubstr("this output validator's scores"));
}

}  // namespace
}  // namespace gavel::test
