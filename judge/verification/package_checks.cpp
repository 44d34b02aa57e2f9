#include "judge/verification/package_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/cache/digest.hpp"
#include "judge/core/error.hpp"
#include "judge/core/text.hpp"
#include "judge/generation/hashes.hpp"
#include "judge/generation/steps/validators.hpp"
#include "judge/grading/parallel.hpp"

namespace gavel {
namespace {

using Digests = std::map<fs::path, std::string>;

Digests digests_of_cases(const Cache& cache, const Problem& problem) {
    std::vector<fs::path> files;
    for (const TestCase& test : problem.tests) files.insert(files.end(), {test.input, test.answer});
    for (const auto& [kind, test, output, has_valid_input] : problem.package_checks)
        files.insert(files.end(), {test.input, test.answer, output});
    std::erase_if(files, [](const fs::path& file) { return !fs::is_regular_file(file); });
    const auto digests = cache.digests("cases of " + problem.root.string(), files);
    Digests by_path;
    for (std::size_t index = 0; index < files.size(); ++index) by_path[files[index]] = digests[index];
    return by_path;
}

void check_parts(const Problem& problem, Verification& report) {
    if (std::ranges::all_of(problem.tests, &TestCase::is_sample)) {
        report.warnings.emplace_back(
            "there are no secret tests, so printing the samples' answers is accepted; add some");
    }
    if (std::ranges::none_of(problem.examples, must_be_accepted)) {
        report.warnings.emplace_back(
            "nothing shows that the problem can be solved; add a solution to submissions/accepted");
    }
    const bool answers_are_outputs = problem.checkers.empty() && !problem.interactor;
    std::vector<std::string> oversized;
    for (const TestCase& test : problem.tests) {
        const Bytes size{static_cast<std::int64_t>(fs::file_size(test.answer))};
        if (answers_are_outputs && size > problem.limits.output) oversized.push_back(test.name);
    }
    if (oversized.empty()) return;
    report.errors.push_back(fmt::format("{}: the answer is over the output limit of {}; raise limits.output",
                                        name_some(oversized), describe(problem.limits.output)));
}

void check_duplicates(const Problem& problem, const Digests& digests, Verification& report) {
    std::map<std::string, const TestCase*> first;
    for (const TestCase& test : problem.tests) {
        // Subtasks share tests on purpose, and so does whoever makes a link.
        const std::string group = problem.scoring ? fs::path(test.name).parent_path() : "";
        Key key;
        key.add(group)
            .add(digests.at(test.input))
            .add(test.arguments)
            .add(test.checker_arguments)
            .add(test.files.native());
        // An interactor may keep its secret in the answer.
        if (problem.interactor) key.add(digests.at(test.answer));
        const auto [earlier, is_new] = first.emplace(key.digest(), &test);
        if (is_new || fs::equivalent(earlier->second->input, test.input)) continue;
        report.warnings.push_back(
            fmt::format("{}: has the same input as {}; remove one", test.name, earlier->second->name));
    }
}

/// Runs the validators on the tests, and the validators and checkers on the package's own test cases for them.
class PackageCaseCheck {
public:
    PackageCaseCheck(Judge& judge, const ReadyProblem& ready, const Digests& digests, const JobContext& job)
        : judge_(judge), ready_(ready), digests_(digests), job_(job), validators_(judge, ready.problem, job) {}

    void run(Verification& report) const {
        const auto& tests = ready_.problem.tests;
        const auto& checks = ready_.problem.package_checks;
        std::vector<std::optional<std::string>> faults(tests.size() + checks.size());
        run_in_parallel(judge_, job_, "Validating tests", faults.size(), [&](Slot& slot, std::size_t index) {
            faults[index] = index < tests.size() ? fault_of_test(slot, tests[index], /*with_answer=*/true)
                                                 : fault_of_check(slot, checks[index - tests.size()]);
        });
        constexpr std::size_t most_listed = 20;
        std::size_t count = 0;
        for (std::size_t index = 0; index < faults.size(); ++index) {
            const std::string& name = index < tests.size() ? tests[index].name : checks[index - tests.size()].test.name;
            const auto& fault = faults[index];
            if (fault && ++count <= most_listed) report.errors.push_back(name + ": " + *fault);
        }
        if (count > most_listed)
            report.errors.push_back("the same goes for " + counted(count - most_listed, "more case"));
        std::ranges::copy(validators_.warnings(), std::back_inserter(report.warnings));
    }

private:
    std::string digest_of(const fs::path& file) const { return digests_.contains(file) ? digests_.at(file) : ""; }

    std::optional<std::string> fault_of_test(Slot& slot, const TestCase& test, bool with_answer) const {
        return validators_.reject_test(slot, test, digest_of(test.input), with_answer ? digest_of(test.answer) : "",
                                       job_.stop);
    }

    std::optional<std::string> fault_of_check(Slot& slot, const PackageCheck& check) const {
        const TestCase& test = check.test;
        Key key;
        key.add(static_cast<int>(check.kind))
            .add(validators_.key(test))
            .add(ready_.rules_key)
            .add(test.checker_arguments);
        key.add(digest_of(test.input))
            .add(digest_of(test.answer))
            .add(digest_of(check.output))
            .add(can_run_all() ? 1 : 0);
        if (judge_.cache.recall("passed", key.digest())) return std::nullopt;
        auto fault = try_check(slot, check);
        if (!fault) judge_.cache.remember("passed", key.digest(), "");
        return fault;
    }

    bool can_run_all() const { return validators_.warnings().empty(); }

    std::optional<std::string> try_check(Slot& slot, const PackageCheck& check) const {
        const TestCase& test = check.test;
        if (check.kind == CaseKind::invalid_input) {
            // A validator that cannot run here may be the one that rejects it.
            if (!can_run_all() || validators_.reject_input(slot, test, job_.stop)) return std::nullopt;
            return "is meant to be invalid, but every input validator accepts it; make one stricter";
        }
        if (check.has_valid_input) {
            if (auto fault = fault_of_test(slot, test, /*with_answer=*/false)) return fault;
        }
        if (check.kind == CaseKind::invalid_answer) return try_invalid_answer(slot, test);
        if (check.output.empty() || (ready_.problem.interactor && ready_.problem.checkers.empty())) return std::nullopt;
        const bool is_valid = check.kind == CaseKind::valid_output;
        const TestResult result = ready_.referee.check(slot, test, check.output);
        if (result.verdict == (is_valid ? Verdict::AC : Verdict::WA)) return std::nullopt;
        return fmt::format("the output is meant to be {}, but the checker gives {}{}; fix one of them",
                           is_valid ? "accepted" : "rejected", code(result.verdict),
                           result.message.empty() ? "" : " (" + abridge(first_line(result.message), 200) + ")");
    }

    std::optional<std::string> try_invalid_answer(Slot& slot, const TestCase& test) const {
        if (!can_run_all() || validators_.reject_answer(slot, test, job_.stop)) return std::nullopt;
        if (!ready_.problem.interactor && ready_.referee.check(slot, test, test.answer).verdict != Verdict::AC) {
            return std::nullopt;
        }
        return "the answer is meant to be invalid, but no answer validator or checker rejects it; make one stricter";
    }

    Judge& judge_;
    const ReadyProblem& ready_;
    const Digests& digests_;
    const JobContext& job_;
    const Validators validators_;
};

}  // namespace

void check_package(Judge& judge, const ReadyProblem& problem, Verification& report, const JobContext& job) {
    const Digests digests = digests_of_cases(judge.cache, problem.problem);
    check_parts(problem.problem, report);
    check_duplicates(problem.problem, digests, report);
    try {
        PackageCaseCheck(judge, problem, digests, job).run(report);
    } catch (const JudgeError& fault) {
        report.errors.emplace_back(fault.what());
    }
}

}  // namespace gavel
