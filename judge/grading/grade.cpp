#include "judge/grading/grade.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/error.hpp"
#include "judge/core/text.hpp"
#include "judge/grading/test_queue.hpp"

namespace gavel {
namespace {

/// The format has no MLE or OLE for graders to read.
std::string_view code_for_grader(Verdict verdict) {
    return code(verdict == Verdict::MLE ? Verdict::RTE : verdict == Verdict::OLE ? Verdict::WA : verdict);
}

GroupOutcome run_grader(Judge& judge, const Problem& problem, const std::vector<std::string>& arguments,
                        const std::vector<GroupOutcome>& results, const JobContext& job) {
    if (!problem.grader) throw JudgeError("the package asks for a custom grader, but graders/ holds none");
    const Slots::Lease slot = judge.slots.acquire(job.ticket);
    std::string lines;
    for (const GroupOutcome& result : results)
        lines += fmt::format("{} {}\n", code_for_grader(result.verdict), result.score);
    const ProblemLimits& limits = problem.limits;
    const Invocation invocation{.arguments = arguments,
                                .limits = limits_for(limits.validation_time, limits.validation_memory, kibibytes(64)),
                                .input = slot->scratch() / "grader.in"};
    write_file(invocation.input, lines);
    const Execution run =
        slot->run(build_package_program(judge, *slot, problem, *problem.grader), invocation, Slot::Side::jury);
    if (!run.result.exited_with(0)) throw JudgeError("the grader " + sandbox::describe(run.result));
    const auto answer = words(read_file(run.output));
    const auto verdict = answer.size() == 2 ? parse_verdict(answer[0]) : std::nullopt;
    const auto score = answer.size() == 2 ? parse_number(answer[1]) : std::nullopt;
    if (!verdict || !score || verdict == Verdict::CE)
        throw JudgeError("the grader did not print a verdict and a score");
    return {*verdict, *score};
}

/// Collects the results of a submission's tests into its judgement.
class Grading {
public:
    Grading(Judge& judge, const ReadyProblem& problem, const GradeOptions& options, const JobContext& job,
            Judgement& judgement)
        : judge_(judge), problem_(problem), options_(options), job_(job), judgement_(judgement) {
        for (std::size_t test = 0; test < problem.problem.tests.size(); ++test) {
            if (!options.samples_only || problem.problem.tests[test].is_sample) tests_.push_back(test);
        }
    }

    void run(const Executable& solution, Slots::Lease slot) {
        judgement_.tests.reserve(tests_.size());
        TestQueue queue(judge_, problem_, solution, tests_, std::move(slot), job_);
        const auto result_of = [&](std::size_t test) { return advance_to(queue, test); };
        const Scored scored =
            options_.samples_only ? score_samples(result_of) : score_results(judge_, problem_, result_of, job_);
        if (options_.all_tests && reached_ < tests_.size()) advance_to(queue, tests_.back());
        judgement_.verdict = scored.verdict;
        judgement_.score = scored.score;
        judgement_.groups = scored.groups;
        judgement_.message = scored.fault.empty() ? explain(scored) : valid_utf8(scored.fault);
    }

private:
    Scored score_samples(const std::function<TestResult(std::size_t)>& result_of) const {
        for (const std::size_t test : tests_) {
            const Verdict verdict = result_of(test).verdict;
            if (verdict != Verdict::AC) return {.verdict = verdict, .deciding_test = test};
        }
        return {};
    }

    TestResult advance_to(TestQueue& queue, std::size_t wanted) {
        for (; reached_ < tests_.size() && tests_[reached_] <= wanted; ++reached_) {
            if (tests_[reached_] != wanted && !options_.all_tests) continue;
            job_.report("Running tests", reached_, tests_.size());
            TestResult result = queue.result_of(tests_[reached_]);
            result.name = valid_utf8(result.name);
            judgement_.time = std::max(judgement_.time, result.time);
            judgement_.memory = std::max(judgement_.memory, result.memory);
            if (options_.on_test) options_.on_test(result);
            judgement_.tests.push_back(std::move(result));
        }
        return judgement_.tests.back();
    }

    std::string explain(const Scored& scored) const {
        if (scored.verdict == Verdict::AC || !scored.deciding_test) return "";
        const std::string name = valid_utf8(problem_.problem.tests[*scored.deciding_test].name);
        std::string message = fmt::format("{} on test {}", title(scored.verdict), name);
        const auto test = std::ranges::find(judgement_.tests, name, &TestResult::name);
        if (test == judgement_.tests.end()) return message;
        const std::string detail = scored.verdict == Verdict::JE ? first_line(test->message) : test->hint;
        return detail.empty() ? message : fmt::format("{}: {}", message, detail);
    }

    Judge& judge_;
    const ReadyProblem& problem_;
    const GradeOptions& options_;
    const JobContext& job_;
    Judgement& judgement_;
    std::vector<std::size_t> tests_;
    std::size_t reached_ = 0;
};

Judgement grade_once(Judge& judge, const ReadyProblem& problem, const Program& submission, const GradeOptions& options,
                     const JobContext& job) {
    Judgement judgement{.problem_version = problem.version};
    try {
        problem.referee.restore(judge, job);
        Slots::Lease slot(judge.slots, job.ticket, job.stop);
        job.throw_if_stopped();
        job.report("Compiling");
        const Build build = build_submission(judge, *slot, problem.problem, submission, job.stop);
        job.throw_if_stopped();
        judgement.language = build.language;
        judgement.compiler = build.compiler;
        if (build.executable) {
            Grading(judge, problem, options, job, judgement).run(*build.executable, std::move(slot));
        } else {
            judgement.verdict = Verdict::CE;
            judgement.message = build.message;
            if (problem.problem.scoring && !options.samples_only) judgement.score = 0;
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& fault) {
        judgement.verdict = Verdict::JE;
        judgement.message = valid_utf8(fault.what());
    }
    return judgement;
}

}  // namespace

Scored score_results(Judge& judge, const ReadyProblem& problem, const std::function<TestResult(std::size_t)>& result_of,
                     const JobContext& job) {
    return score_tests(problem.problem.tree, result_of, [&](const auto& arguments, const auto& results) {
        return run_grader(judge, problem.problem, arguments, results, job);
    });
}

Judgement grade(Judge& judge, const ReadyProblem& problem, const Program& submission, const GradeOptions& options,
                const JobContext& job) {
    const int losses = judge.cache.times_deleted();
    Judgement judgement = grade_once(judge, problem, submission, options, job);
    if (judgement.verdict != Verdict::JE || judge.cache.times_deleted() == losses) return judgement;
    return grade_once(judge, problem, submission, options, job);
}

}  // namespace gavel
