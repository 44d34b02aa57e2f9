#include "judge/service/judging/job_progress.hpp"

#include "judge/service/events/notices.hpp"
#include "judge/store/tables/submissions.hpp"

namespace gavel::service {

JobProgress::JobProgress(JobQueue& queue, const Claim& claim, std::size_t tests)
    : queue_(queue), claim_(claim), tests_(tests), event_{"submission", std::to_string(claim.submission)} {
    queue_.database_.read([&](Connection& db) {
        const auto submission = store::find_submission(db, claim.submission);
        if (!submission || claim.rejudge) return;
        sample_audience_ = owners_of(db, *submission);
        // An event for each secret test would tell how many were passed.
        const Caller author{{submission->account.value_or(0)}};
        if (feedback_visibility(db, author, *submission).feedback >= Feedback::tests)
            secret_audience_ = sample_audience_;
    });
    show("Compiling");
    if (!claim.trial) queue_.events_.publish({{event_, sample_audience_}});
}

JobProgress::~JobProgress() {
    const std::lock_guard lock(queue_.mutex_);
    queue_.running_.erase(&claim_);
}

void JobProgress::show(std::string activity) {
    const std::lock_guard lock(queue_.mutex_);
    queue_.running_[&claim_] = {std::move(activity)};
}

void JobProgress::add(const TestResult& test) {
    std::unique_lock lock(queue_.mutex_);
    Pending& pending = queue_.running_[&claim_];
    pending.activity = "Running tests";
    pending.tests.push_back(test);
    pending.done = pending.tests.size();
    pending.total = tests_;
    lock.unlock();
    if (!claim_.trial && throttle_.allows())
        queue_.events_.publish({{event_, test.is_public ? sample_audience_ : secret_audience_}});
}

}  // namespace gavel::service
