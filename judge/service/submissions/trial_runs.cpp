#include "judge/service/submissions/trial_runs.hpp"

#include <fmt/core.h>

#include "judge/core/text.hpp"
#include "judge/service/problems/languages.hpp"
#include "judge/service/problems/summary.hpp"

namespace gavel::service {
namespace {

constexpr Bytes largest_trial_input = mebibytes(1);
constexpr TaskLimits trial_limits{.unfinished_per_account = 2,
                                  .if_account_is_busy = "your earlier runs have not ended; wait for them",
                                  .unfinished = 200,
                                  .if_queue_is_full = "too many runs are waiting; try again in a moment",
                                  .per_minute = 30,
                                  .task_name = "trial runs",
                                  .kept_per_account = 5};

/// A text box sends CRLF and no final newline, which would break programs that pass the tests.
std::string as_test_input(const std::string& typed) {
    std::string input = normalize_text(typed);
    if (!input.empty() && !input.ends_with('\n')) input += '\n';
    return input;
}

}  // namespace

TrialRuns::TrialRuns(Database& database, EventHub& events, Catalog& catalog, JobQueue& queue,
                     const Languages& languages)
    : database_(database),
      events_(events),
      catalog_(catalog),
      queue_(queue),
      languages_(languages),
      tasks_(catalog, queue.work_arrived(), trial_limits) {}

Id TrialRuns::start(const Caller& caller, const TrialRequest& request) {
    const ProblemAccess access =
        database_.read([&](Connection& db) { return access_to_submit(db, caller, request.path); });
    const LiveProblem live = catalog_.prepare_now(access.entry.problem);
    const Problem& problem = loaded_problem(caller, access.entry.problem, live);
    if (!request.input && live.ready && std::ranges::none_of(problem.tests, &TestCase::is_sample)) {
        throw InputError("this problem has no samples to run; give an input of your own");
    }
    if (request.input && problem.interactor)
        throw InputError("an interactive problem takes no input of your own; run the samples");
    if (request.input && std::ssize(*request.input) > largest_trial_input.count) {
        throw InputError(fmt::format("the input is over {}; use a smaller one", describe(largest_trial_input)));
    }
    const Program program = admit_program(languages_, problem, access, request.program);
    const TrialRun trial{request.input ? std::optional(as_test_input(*request.input)) : std::nullopt};
    const Id account = caller.account.id;
    const Id id = ++last_id_;
    const auto enqueue = [=, this, name = access.entry.problem](const std::stop_token&) {
        queue_.add_trial(name, program, trial, [=, this](const auto& judgement) { show(account, id, judgement); });
    };
    tasks_.add({{account, id}, account, access.entry.problem, {.id = id, .pending = {"Waiting"}}, enqueue});
    return id;
}

Trial TrialRuns::view(const Caller& caller, Id id) {
    caller.require_sign_in();
    std::optional<Trial> trial = tasks_.find({caller.account.id, id});
    if (!trial) throw not_found("this run is no longer kept, or was lost when the judge restarted; run it again");
    // A package may keep its samples' files secret, as an interactive one often does.
    if (trial->judgement)
        trial->judgement =
            shown_judgement(*trial->judgement, {caller.may(Permission::see_problem_secrets), true, Feedback::tests});
    return *trial;
}

void TrialRuns::show(Id account, Id id, const std::optional<Judgement>& judgement) {
    tasks_.update({account, id}, judgement ? TaskState::done : TaskState::running,
                  {id, judgement, {judgement ? "" : "Running"}});
    events_.publish({{{"trial", std::to_string(id)}, {{account}}}});
}

}  // namespace gavel::service
