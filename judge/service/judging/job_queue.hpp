#pragma once

#include "judge/service/judging/trial_jobs.hpp"
#include "judge/service/problems/catalog.hpp"
#include "judge/store/tables/queue.hpp"

namespace gavel::service {

/// A job whose lease is not renewed for this long is given to another worker.
inline constexpr std::chrono::seconds lease_life{60};

/// The worker name under which the daemon's own slots hold jobs.
inline constexpr const char* local_worker = "local";

/// The progress of something that has no verdict yet.
struct Pending {
    std::string activity;           ///< "Waiting", "Compiling", "Running tests"
    std::vector<TestResult> tests;  ///< So far.
    std::size_t done = 0;
    std::size_t total = 0;  ///< 0 if the activity is not counted, or the caller may not know.
};

struct QueueEntry {
    Submission submission;
    std::optional<Id> rejudge;
    std::string worker;  ///< Empty while it waits.
    int attempt = 0;
    Pending pending;  ///< Its `tests` are left empty.
};

struct QueueView {
    int slots = 0;
    int busy_slots = 0;
    int length = 0;
    std::vector<QueueEntry> entries;  ///< The first 100, in the order of their turns.
};

/// The submissions that wait for a verdict. They are rows in the database, which local and remote workers lease,
/// as they do trial runs. Only `view` checks a permission. Safe to use from many threads.
class JobQueue {
public:
    JobQueue(Database& database, EventHub& events, Catalog& catalog, WakeSignal& work_arrived, Slots& slots)
        : database_(database), events_(events), catalog_(catalog), work_arrived_(work_arrived), slots_(slots) {}

    /// Is notified when there may be new work.
    WakeSignal& work_arrived() { return work_arrived_; }

    void add_trial(std::string problem, Program program, TrialRun trial, TrialJobs::Listener listener);

    /// Claims the next submission whose problem is prepared. Running contests come first, and people take turns. With
    /// `only`, it claims nothing of another priority, and claims a trial run if that is asked for.
    std::optional<Claim> claim_next(const std::string& worker, std::optional<Priority> only = {});

    /// The first jobs that could be claimed by a worker with these languages.
    std::vector<Id> free_jobs(Priority priority, const std::vector<std::string>& languages,
                              std::vector<std::string> problems_to_skip, int most);
    std::string problem_of(Id job);  ///< Empty if the job has gone.

    /// Claims this job, unless it is gone or another worker holds it.
    std::optional<Claim> claim(Id job, const std::string& worker, std::chrono::seconds life);

    /// The claim that this attempt made, unless it has ended.
    std::optional<Claim> resume(Id job, int attempt);

    /// These return false, and change nothing, if the claim has ended. `finish` stores the verdict.
    bool renew(const Claim& claim, std::chrono::seconds life = lease_life);
    bool finish(const Claim& claim, const Judgement& judgement);
    bool release(const Claim& claim);

    /// The same for all the jobs that a worker is judging.
    void renew_all(const std::string& worker);
    void release_all(const std::string& worker);

    Pending progress_of(const Submission& submission, std::optional<Id> rejudge);
    QueueView view(const Caller& caller);

private:
    friend class JobProgress;

    Claim claim_of(const store::QueuedJob& job);
    std::optional<Claim> unless_hopeless(std::optional<Claim> claim);

    Database& database_;
    EventHub& events_;
    Catalog& catalog_;
    WakeSignal& work_arrived_;
    Slots& slots_;
    TrialJobs trials_;
    std::mutex mutex_;
    std::map<const Claim*, Pending> running_;  ///< An entry for each JobProgress.
};

}  // namespace gavel::service
