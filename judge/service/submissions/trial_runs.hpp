#pragma once

#include "judge/service/judging/job_queue.hpp"
#include "judge/service/judging/task_queue.hpp"

namespace gavel::service {

struct TrialRequest {
    ProblemPath path;
    Program program;
    std::optional<std::string> input;
};

struct Trial {
    Id id = 0;
    std::optional<Judgement> judgement;
    Pending pending;
};

/// Runs of a program on the samples or on the caller's own input. They count for nothing. Any worker may do one, after
/// the submissions and before the rejudges that wait.
class TrialRuns {
public:
    TrialRuns(Database& database, EventHub& events, Catalog& catalog, JobQueue& queue, const Languages& languages);

    Id start(const Caller& caller, const TrialRequest& request);

    /// Only an account's latest few are kept.
    Trial view(const Caller& caller, Id id);

private:
    void show(Id account, Id id, const std::optional<Judgement>& judgement);

    Database& database_;
    EventHub& events_;
    Catalog& catalog_;
    JobQueue& queue_;
    const Languages& languages_;
    std::atomic<Id> last_id_ = 0;
    TaskQueue<std::pair<Id, Id>, Trial> tasks_;  ///< By account and id.
};

}  // namespace gavel::service
