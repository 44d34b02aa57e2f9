#pragma once

#include <map>

#include "judge/service/judging/claim.hpp"

namespace gavel::service {

/// The trial runs that have no result yet. They are leased as the database's jobs are, but kept in memory only. Safe to
/// use from many threads.
class TrialJobs {
public:
    /// Is told when the run starts, and then of its judgement.
    using Listener = std::function<void(const std::optional<Judgement>&)>;

    TrialJobs();

    /// Their numbers lie above those of the database's jobs.
    static bool is_trial(Id job) { return job >= Id{1} << 50; }

    void add(std::string problem, Program program, TrialRun trial, Listener listener);

    /// Those that could be leased, oldest first. No `languages` stands for all.
    std::vector<Id> free_jobs(const std::optional<std::vector<std::string>>& languages,
                              const std::vector<std::string>& problems_to_skip, std::size_t most);
    std::string problem_of(Id job);  ///< Empty if the job has gone.

    std::optional<Claim> lease(Id job, const std::string& worker, Instant until);

    /// These do nothing unless that attempt still holds the job.
    std::optional<Claim> held(Id job, int attempt);
    bool renew(const Claim& claim, Instant until);
    bool release(const Claim& claim);
    bool finish(const Claim& claim, const Judgement& judgement);

private:
    struct Job {
        Claim claim;
        Listener listener;
        Instant leased_until;

        bool is_free() const;
    };

    Job* find_held(Id job, int attempt);

    std::mutex mutex_;
    Id last_job_;
    std::map<Id, Job> jobs_;
};

}  // namespace gavel::service
