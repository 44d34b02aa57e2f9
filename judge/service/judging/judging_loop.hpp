#pragma once

#include <future>
#include <memory>
#include <span>
#include <stop_token>

#include "judge/service/judging/claim.hpp"

namespace gavel::service {

/// A job that a worker has claimed. The local and the remote worker each implement this.
class ClaimedJob {
public:
    virtual ~ClaimedJob() = default;

    virtual Id submission() const = 0;
    virtual Judgement grade(Ticket ticket) = 0;
    virtual void finish(const Judgement& judgement) = 0;

    /// Called when the disk is full. Returns true to be graded again once there is space, or false if it has been
    /// returned to the queue.
    virtual bool pause() = 0;

    /// Called if one of the above has thrown `cause`. Returns the job to the queue, and rethrows what should be logged.
    virtual void abandon(const std::exception_ptr& cause) = 0;
};

/// The two steps of shutting down.
struct StopTokens {
    std::stop_token draining;    ///< Take no more jobs.
    std::stop_token abandoning;  ///< Give up the jobs that are still running.
};

/// The threads of a worker. Each claims a job, grades it and hands in the judgement, again and again.
///
/// Each priority has threads of its own, which claim a job while fewer jobs of that priority or a higher one run than
/// there are slots. So an urgent job is claimed at once, and gets the next slot that a lesser one is done with.
class JudgingLoop {
public:
    /// Waits a while for a job of that priority, and returns null if none came. Each thread calls its own copy.
    using JobSource = std::function<std::unique_ptr<ClaimedJob>(Priority, const StopTokens&)>;

    JudgingLoop(const Judge& judge, std::span<const Priority> priorities, const JobSource& next_job);

    /// Takes no more jobs, gives the running ones some seconds, and abandons the rest.
    ~JudgingLoop();

private:
    void run(Priority priority, const JobSource& next_job);
    bool await_turn_to_claim(Priority priority);
    void judge(ClaimedJob& job, Ticket ticket);
    std::optional<Judgement> grade_unless_disk_is_full(ClaimedJob& job, Ticket ticket) const;

    const Cache& cache_;
    const int slots_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::set<Priority> claiming_;  ///< One thread of a priority at a time asks for a job.
    std::multiset<Priority> running_;
    std::stop_source draining_;
    std::stop_source abandoning_;
    std::vector<std::future<void>> threads_;
};

}  // namespace gavel::service
