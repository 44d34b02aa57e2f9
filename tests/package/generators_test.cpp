#include "tests/package/packages.hpp"

namespace gavel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Files generated_package(const std::string& yaml, const std::string& settings = "") {
    return without(current_package(settings), "data/") +
           Files{{"generators/generators.yaml", yaml}, {"generators/stdout.py", "print(1)\n"}};
}

class Generators : public PackageTest {
protected:
    GenerationPlan plan_of(const std::string& yaml, const Files& more = {}) {
        return load(generated_package(yaml) + more).plan.value_or(GenerationPlan{});
    }
};

TEST_F(Generators, SeedsMatchThoseOfBapcTools) {
    const GenerationPlan plan = plan_of(R"(
data:
  secret:
    data:
      a: stdout.py {seed}
      b: {generate: "stdout.py {seed:42}", random_salt: bob, retries: 3}
      c: {generate: "stdout.py {seed} {count}", count: 2}
)");
    ASSERT_THAT(names_of(plan.cases), ElementsAre("secret/a", "secret/b", "secret/c-1", "secret/c-2"));
    EXPECT_THAT(arguments_for(plan.cases[0]), ElementsAre("162981470"));
    EXPECT_THAT(arguments_for(plan.cases[1]), ElementsAre("593058468"));
    EXPECT_THAT(arguments_for(plan.cases[1], 2), ElementsAre("593058470"));
    EXPECT_EQ(plan.cases[1].retries, 3);
    EXPECT_THAT(arguments_for(plan.cases[3]), ElementsAre("1581952888", "2"));
    EXPECT_THAT(arguments_for({.arguments = {"-s={seed}"}, .seed = 0x7FFFFFFF}, 1), ElementsAre("-s=0"));
}

TEST_F(Generators, RequirePassTakesAGroupAsItIsWrittenAndErrorsNameThisFile) {
    const auto package = [](const std::string& setting) {
        return generated_package(
            "data:\n  secret:\n    data:\n"
            "      - small: {test_group.yaml: {max_score: 30}, data: {a: {in: '1'}}}\n"
            "      - large:\n          data: {b: {in: '1'}}\n          test_group.yaml:\n"
            "            max_score: 70\n            " +
                setting + "\n",
            "type: scoring\n");
    };
    for (const std::string name : {"small", "secret/small", "1-small", "secret/1-small"}) {
        EXPECT_EQ(
            load(package("require_pass: [sample, " + name + "]")).plan->files.at("secret/2-large/test_group.yaml"),
            "max_score: 70\nrequire_pass: [sample, secret/1-small]\n");
    }
    for (const std::string name : {"smal", "large", "secret"}) {
        EXPECT_THAT(refusal(write(package("require_pass: " + name))),
                    HasSubstr("generators/generators.yaml:9: `require_pass` names \"" + name +
                              "\", which is not an earlier group; write one of `sample`, `small`"));
    }
    EXPECT_THAT(refusal(write(package("score_aggregation: most") + cases({"secret/1-small/a", "secret/2-large/b"}) +
                              Files{{"generators/data.sha256", ""}})),
                HasSubstr("generators/generators.yaml:9: `score_aggregation` is most"));
}

TEST_F(Generators, CasesShareOneCounterAndGroupsCountApart) {
    const GenerationPlan plan = plan_of(R"(
data:
  secret:
    data:
      - small:
          data:
            - range: {generate: "stdout.py {count}", count: -2..=3}
      - large:
          data:
            - listed: {generate: "stdout.py {count}", count: [5, 100]}
  sample:
    data:
      - "": {in: "1"}
      - ~: {in: "2"}
)");
    EXPECT_THAT(
        names_of(plan.cases),
        ElementsAre("sample/01", "sample/02", "secret/1-small/03-range--2", "secret/1-small/04-range--1",
                    "secret/1-small/05-range-00", "secret/1-small/06-range-01", "secret/1-small/07-range-02",
                    "secret/1-small/08-range-03", "secret/2-large/09-listed-5", "secret/2-large/10-listed-100"));
}

TEST_F(Generators, FoldersOfOtherToolsAreCountedAndNotMade) {
    const GenerationPlan plan = plan_of(R"(
data:
  secret: {data: [a: stdout.py]}
  fuzz: {data: [b: {generate: "stdout.py {count}", count: 8}]}
  testing_tool_test: {data: [c: {in: "1"}]}
)");
    EXPECT_THAT(names_of(plan.cases), ElementsAre("secret/01-a"));
}

TEST_F(Generators, AKeyWithoutAValueIsLeftOut) {
    const CaseRecipe recipe = plan_of("data: {secret: {data: {a: {generate: stdout.py, in: , ans: }}}}").cases.at(0);
    EXPECT_THAT(recipe.literals, testing::IsEmpty());
    EXPECT_EQ(recipe.answer, AnswerSource::solution);
}

TEST_F(Generators, AGroupIncludesWhatCameBeforeItsOwnCaseOfThatKey) {
    const GenerationPlan plan = plan_of(R"(
data:
  secret:
    data:
      - small: {data: [random: stdout.py 1]}
      - large: {include: [random], data: [random: stdout.py 2]}
)");
    EXPECT_THAT(names_of(plan.cases),
                ElementsAre("secret/1-small/1-random", "secret/2-large/2-random", "secret/2-large/1-random"));
}

TEST_F(Generators, ConstantsAreFilledInAsParsedValues) {
    const std::string constants =
        "constants: {a: 1_000, b: 0x10, c: 1e5, d: 0.50, e: 1e-7, f: +07, g: '1_0', h: 1.2.3}\n";
    const std::string yaml = "data: {secret: {data: {a: 'stdout.py {{a}} {{b}} {{c}} {{d}} {{e}} {{f}} {{g}} {{h}}'}}}";
    EXPECT_THAT(load(generated_package(yaml, constants)).plan.value().cases.at(0).arguments,
                ElementsAre("1000", "16", "100000.0", "0.5", "1e-07", "7", "1_0", "1.2.3"));
}

TEST_F(Generators, IncludedCasesAreLinksWithTheirNewGroupsArguments) {
    const GenerationPlan plan = plan_of(R"(
data:
  sample:
    data: {one: {in: "1"}}
  secret:
    data:
      a:
        test_group.yaml: {input_validator_args: [--most, 10], output_validator_args: [case_sensitive]}
        data: {two: stdout.py}
        include: [one]
      b:
        include: [a, sample]
)");
    ASSERT_THAT(names_of(plan.cases),
                ElementsAre("sample/one", "secret/a/two", "secret/a/one", "secret/b/two", "secret/b/one"));
    EXPECT_EQ(plan.cases[4].link_to, "sample/one");
    EXPECT_THAT(plan.cases[2].test.validator_arguments.at("input_validators/any.py"), ElementsAre("--most", "10"));
    EXPECT_TRUE(plan.cases[3].test.validator_arguments.empty());
    EXPECT_EQ(plan.files.at("secret/a/test_group.yaml"),
              "input_validator_args: [--most, 10]\noutput_validator_args: [case_sensitive]\n");
}

TEST_F(Generators, RecipesHoldEveryStep) {
    const GenerationPlan plan = plan_of(R"(
solution: /generators/solve.py
generators:
  tree: [tree.cpp, lib/tree.hpp]
data:
  secret:
    data:
      a: {generate: "tree 'two words' {name}.in", copy: manual/x, in: "1 2", yaml: {args: [-v]}, match: {in: ^1, ans: [a, b]}}
      b: {in: "", ans: "0"}
  invalid_input:
    data:
      c: {in: "x"}
)",
                                        {{"generators/solve.py", ""},
                                         {"generators/tree.cpp", ""},
                                         {"generators/lib/tree.hpp", ""},
                                         {"generators/manual/x.png", ""}});
    ASSERT_EQ(plan.cases.size(), 3);
    const CaseRecipe& first = plan.cases[0];
    EXPECT_THAT(first.arguments, ElementsAre("two words", "testcase.in"));
    EXPECT_THAT(names_of(plan.generators.at("tree").files), ElementsAre("tree.cpp", "tree.hpp"));
    EXPECT_EQ(first.copies.at(".png").filename(), "x.png");
    EXPECT_EQ(first.literals, (Files{{".in", "1 2\n"}, {".yaml", "args: [-v]\n"}}));
    EXPECT_THAT(first.test.arguments, ElementsAre("-v"));
    EXPECT_THAT(first.answer_patterns, ElementsAre("a", "b"));
    EXPECT_EQ(first.solution, "generators/solve.py");
    EXPECT_EQ(plan.cases[1].literals.at(".in"), "");
    EXPECT_EQ(plan.cases[2].kind, CaseKind::invalid_input);
    EXPECT_EQ(plan.cases[2].answer, AnswerSource::none);
}

TEST_F(Generators, InteractiveCasesGetEmptyAnswers) {
    const Problem problem = load(generated_package("data: {secret: {data: {a: stdout.py}}}", "type: interactive") +
                                 Files{{"output_validator/judge.py", ""}});
    EXPECT_EQ(problem.plan.value_or(GenerationPlan{}).cases.at(0).answer, AnswerSource::empty);
}

TEST_F(Generators, DataIsReadFromTheFolderThatIsGiven) {
    const fs::path package = write(generated_package("data: {secret: {data: {a: stdout.py}}}"));
    EXPECT_TRUE(load_problem(package, cache).tests.empty());
    const fs::path data = write(cases({"secret/a"})) / "data";
    const Problem problem = load_problem(package, cache, data);
    EXPECT_EQ(problem.tests.at(0).input.path(), data / "secret/a.in");
    EXPECT_FALSE(problem.ships_data);
}

TEST_F(Generators, ShippedDataOutlivesAFaultyPlan) {
    const Problem problem = load(generated_package("data: {secret: {data: {a: gone.py}}}") + cases({"secret/a"}));
    EXPECT_TRUE(problem.ships_data);
    EXPECT_FALSE(problem.plan);
    EXPECT_THAT(problem.plan_fault, HasSubstr("generators.yaml:1: there is no generator \"gone.py\""));
    EXPECT_THAT(problem.warnings, ElementsAre(problem.plan_fault));
}

TEST_F(Generators, ManualCasesAloneAreNotTheWholeData) {
    const Files package = generated_package("data: {secret: {data: {a: stdout.py, b: stdout.py 2}}}");
    EXPECT_FALSE(load(package + cases({"secret/a"})).ships_data);
    EXPECT_TRUE(load(package + cases({"secret/a", "secret/b"})).ships_data);
    EXPECT_TRUE(load(package + cases({"secret/named-otherwise"})).ships_data);
    EXPECT_FALSE(load(package + cases({"secret/a", "secret/b"}) + Files{{"generators/data.sha256", ""}}).ships_data);
}

TEST_F(Generators, AScoringMistakeShowsOnceTheDataIsThere) {
    const Files package =
        generated_package(
            "data: {sample: {data: {s: {interaction: x}}}, secret: {data: {a: stdout.py, b: stdout.py 2}}}") +
        Files{{"data/secret/test_group.yaml", "max_score: 5"}, {"generators/data.sha256", ""}};
    EXPECT_TRUE(load(package + cases({"secret/a"})).plan);
    EXPECT_THAT(refusal(write(package + cases({"secret/a", "secret/b"}))), HasSubstr("set `type: scoring`"));
}

TEST_F(Generators, MistakesAreNamed) {
    const Files mistakes{
        {"a:", "`a` is empty; write a generator's command"},
        {"a: stdout.py {seed} {seed:1}", "{seed} may occur once"},
        {"a: stdout.py {count}", "{count} has no value here"},
        {"a: stdout.py 'open", "with every quote closed"},
        {"a: {generate: stdout.py, count: 101}", "for 1 to 100 distinct values"},
        {"a: {generate: stdout.py, count: [1, 1]}", "for 1 to 100 distinct values"},
        {"a: {copy: manual/gone}", "there is no generators/manual/gone.in to copy"},
        {"a: {copy: ../../outside}", "leaves the package"},
        {"a: {ans: '1'}", "secret/a has no input"},
        {"a: {in: '1', in.download: {link: ans}}", "{link: in}"},
        {"a: {in: '1', ans: {link: in}}", "only a statement or download file"},
        {"a: {in: '1', solution: /gone.py}", "write the path of a program in the package"},
        {"../a: stdout.py", "cannot be the name of a case or group"},
        {"a: {include: [b]}", "which no earlier case or group has as its key"},
    };
    for (const auto& [line, message] : mistakes) {
        const std::string error =
            refusal(write(generated_package("data:\n  secret:\n    data:\n      " + line + "\n")));
        EXPECT_THAT(error, testing::AllOf(HasSubstr("generators/generators.yaml"), HasSubstr(message))) << line;
    }
}

TEST_F(Generators, BundledProblemsLoadWithoutWarnings) {
    const std::vector<std::string> names = list_packages(source_folder() / "problems");
    ASSERT_FALSE(names.empty());
    for (const std::string& name : names) {
        const Problem problem = load_problem(locate_package(name), cache);
        EXPECT_THAT(problem.warnings, testing::IsEmpty()) << name;
        EXPECT_TRUE(problem.plan) << name;
    }
}

}  // namespace
}  // namespace gavel::test
