#pragma once

#include "judge/store/connection.hpp"
#include "judge/store/records.hpp"

namespace gavel::store {

/// From the highest priority to the lowest.
enum class JobPriority { contest, practice, rejudge };

struct QueuedJob {
    Id id = 0;
    Id submission = 0;
    std::optional<Id> rejudge;
    int attempt = 0;
    int expired_leases = 0;  ///< How many of its leases have expired.
    std::string worker;      ///< Empty while it waits.
};

/// Within one priority, owners take turns: a job goes one turn after its owner's last, or else into the current turn.
/// So a flood from one owner delays another's job by at most one of its own.
void enqueue(Connection& db, Id submission, std::optional<Id> rejudge, JobPriority priority, const std::string& owner);

/// Leases the first job that is free, or whose lease has run out, under a new attempt number. With `only`, it
/// does nothing if that job has another priority.
std::optional<QueuedJob> lease_job(Connection& db, const std::string& worker, Instant now, Instant until,
                                   const std::vector<std::string>& problems_to_skip,
                                   std::optional<JobPriority> only = {});

/// The same for one job.
std::optional<QueuedJob> lease_given_job(Connection& db, Id job, const std::string& worker, Instant now, Instant until);

/// The jobs of this priority and these languages that could be leased, in the order of their turns.
std::vector<Id> free_jobs(Connection& db, Instant now, JobPriority priority, const std::vector<std::string>& languages,
                          const std::vector<std::string>& problems_to_skip, int most);

/// Nothing unless that attempt still holds the job.
std::optional<QueuedJob> held_job(Connection& db, Id job, int attempt);

/// Each is false, and changes nothing, unless that attempt still holds the job.
bool renew_lease(Connection& db, Id job, int attempt, Instant until);
bool release_lease(Connection& db, Id job, int attempt);
bool remove_job(Connection& db, Id job, int attempt);

/// Frees all the jobs of a worker that is known to have stopped.
void release_leases(Connection& db, const std::string& worker);

int queue_length(Connection& db);
std::vector<QueuedJob> first_jobs(Connection& db, int most);
std::vector<std::string> queued_problems(Connection& db);
std::vector<std::string> queued_languages(Connection& db);
std::string problem_of_job(Connection& db, Id job);  ///< Empty if the job has gone.
std::vector<Id> accounts_waiting_for(Connection& db, const std::string& problem);

}  // namespace gavel::store
