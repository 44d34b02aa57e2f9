#include "judge/worker/remote_job.hpp"

#include <fmt/core.h>

#include "judge/service/clock.hpp"
#include "judge/service/errors.hpp"
#include "judge/service/log.hpp"

namespace gavel::worker {
namespace {

/// This machine cannot judge the problem, though another may.
class CannotJudge : public JudgeError {
public:
    using JudgeError::JudgeError;
};

/// Returns what `prepare` does. Its failures become CannotJudge, unless they are temporary.
template <class Prepare>
auto or_cannot_judge(const JobContext& job, const Prepare& prepare) {
    try {
        return prepare();
    } catch (const web::Unreachable&) {
        throw;
    } catch (const service::Refusal& refusal) {
        // A daemon that has restarted knows no files until a job is taken again.
        if (refusal.kind() == service::ErrorKind::not_found) throw;
        throw CannotJudge(refusal.what());
    } catch (const std::exception& error) {
        job.throw_if_stopped();
        throw CannotJudge(error.what());
    }
}

}  // namespace

bool RemoteJob::claim() try {
    if (stop_.draining.stop_requested()) throw Cancelled();
    try {
        spec_ = daemon_.take(delivery_.job(), registration_.id());
    } catch (const service::Refusal& refusal) {
        // A daemon that has restarted does not know this worker until it checks in again.
        if (refusal.kind() != service::ErrorKind::conflict) throw;
        registration_.check_in();
        spec_ = daemon_.take(delivery_.job(), registration_.id());
    }
    if (!spec_) delivery_.acknowledge();
    return spec_.has_value();
} catch (...) {
    abandon(std::current_exception());
    return false;
}

Judgement RemoteJob::grade(Ticket ticket) {
    reporter_.emplace(daemon_, delivery_, spec_->attempt, registration_.latest_reply().heartbeat, grading_);
    const JobContext job{.ticket = ticket, .stop = grading_.get_token()};
    const auto problem = or_cannot_judge(job, [&] { return problems_.obtain(*spec_, job); });
    Program program{.language = spec_->language, .entry_point = spec_->entry_point};
    std::optional<TrialRun> trial;
    or_cannot_judge(job, [&] {
        const auto fetch = [&](const std::string& digest) {
            return read_file(daemon_.fetch(judge_.cache, digest, job.stop));
        };
        for (const auto& [name, digest] : spec_->sources) program.files.push_back({name, fetch(digest)});
        if (spec_->is_trial) trial.emplace();
        if (!spec_->trial_input.empty()) trial = {fetch(spec_->trial_input)};
    });
    if (!program.files.empty()) program.name = program.files.front().name;
    const auto on_test = [&](const TestResult& test) { reporter_->add(test); };
    Judgement judgement = grade_or_try(judge_, *problem, program, trial, on_test, job);
    if (judgement.verdict == Verdict::JE) problems_.forget(spec_->problem);
    return judgement;
}

void RemoteJob::finish(const Judgement& judgement) {
    service::log_info(fmt::format("{}: {}", service::job_name(spec_->submission), code(judgement.verdict)));
    reporter_->finish(judgement);
    delivery_.acknowledge();
}

// Another machine may have space, and the daemon cannot be made to forget the results that this attempt has sent.
bool RemoteJob::pause() {
    hand_back();
    return false;
}

void RemoteJob::abandon(const std::exception_ptr& cause) {
    constexpr std::chrono::milliseconds time_between_tries{500};
    reporter_.reset();
    try {
        std::rethrow_exception(cause);
    } catch (const Cancelled&) {
        if (spec_) service::log_info(service::job_name(spec_->submission) + ": given up");
    } catch (const CannotJudge& error) {
        service::log_error(fmt::format("problem {}: {}", spec_->problem, error.what()));
        registration_.decline(spec_->problem, error.what());
        retry_until_answered([&] { registration_.check_in(); }, stop_.abandoning);
    } catch (const web::Unreachable& error) {
        service::log_recurring_error(error.what());
        service::sleep_for(time_between_tries, stop_.draining);
    } catch (const service::Refusal& refusal) {
        // Any other refusal might recur for ever, so the lease is left to expire, which counts against the job.
        if (refusal.kind() != service::ErrorKind::not_found) throw;
        service::sleep_for(time_between_tries, stop_.draining);
    }
    hand_back();
}

void RemoteJob::hand_back() {
    reporter_.reset();
    if (spec_) retry_until_answered([&] { daemon_.release(*spec_); }, stop_.abandoning);
    spec_.reset();
    delivery_.hand_back();
}

}  // namespace gavel::worker
