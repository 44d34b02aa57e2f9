#include "judge/grading/trial_run.hpp"

#include "judge/core/text.hpp"

namespace gavel {
namespace {

constexpr Bytes longest_trial_output = kibibytes(64);

std::string trial_excerpt(std::string_view text) {
    return abridge(text, longest_trial_output.count);
}

Judgement run_on_input(Judge& judge, const ReadyProblem& ready, const Program& program, const std::string& input,
                       const JobContext& job) try {
    const Slots::Lease slot(judge.slots, job.ticket, job.stop);
    job.throw_if_stopped();
    const Build build = build_submission(judge, *slot, ready.problem, program, job.stop);
    job.throw_if_stopped();
    Judgement judgement{.verdict = Verdict::CE, .language = build.language, .compiler = build.compiler};
    if (!build.executable) {
        judgement.message = build.message;
        return judgement;
    }
    const TemporaryFolder folder = judge.cache.scratch();
    const TestCase test{.name = "input", .input = folder.path() / "input"};
    write_file(test.input, input);
    const Referee::Attempt attempt = ready.referee.attempt(*slot, *build.executable, test, ready.time_limit, job.stop);
    const std::string output =
        fs::exists(attempt.output) ? read_beginning(attempt.output, longest_trial_output + Bytes{1}) : "";
    TestResult& result = judgement.tests.emplace_back(attempt.result);
    result.is_public = true;
    result.excerpts = Excerpts{trial_excerpt(input), "", trial_excerpt(output), trial_excerpt(attempt.error_output)};
    judgement.verdict = result.verdict;
    judgement.time = result.time;
    judgement.memory = result.memory;
    return judgement;
} catch (const Cancelled&) {
    throw;
} catch (const std::exception& fault) {
    return {.message = valid_utf8(fault.what())};
}

}  // namespace

Judgement grade_or_try(Judge& judge, const ReadyProblem& problem, const Program& program,
                       const std::optional<TrialRun>& trial, const std::function<void(const TestResult&)>& on_test,
                       const JobContext& job) {
    const bool is_trial = trial.has_value();
    if (!trial || !trial->input)
        return grade(judge, problem, program, {.samples_only = is_trial, .all_tests = is_trial, .on_test = on_test},
                     job);
    Judgement judgement = run_on_input(judge, problem, program, *trial->input, job);
    for (const TestResult& test : judgement.tests) on_test(test);
    return judgement;
}

}  // namespace gavel
