#include "judge/store/tables/queue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gavel::store {
namespace {

const std::string job_columns = "id, submission_id, rejudge_id, attempt, lapses, worker";
const std::string is_held = " WHERE id = ? AND attempt = ? AND worker IS NOT NULL";
const std::string new_lease =
    "UPDATE jobs SET worker = ?, leased_until = ?, attempt = attempt + 1, lapses = lapses + (worker IS NOT NULL) ";
const std::string is_free = " (worker IS NULL OR leased_until <= ?) ";
const std::string with_submissions = " FROM jobs j CROSS JOIN submissions s ON s.id = j.submission_id ";
const std::string next_free_jobs =
    "SELECT j.id" + with_submissions + "WHERE" + is_free + "AND NOT instr(?, ' ' || s.problem_id || ' ') ";
const std::string in_turn = " ORDER BY j.priority, j.turn, j.id ";

/// The ids of problems and languages have no spaces.
std::string space_separated(const std::vector<std::string>& ids) {
    return fmt::format(" {} ", fmt::join(ids, " "));
}

QueuedJob read_job(Row& row) {
    QueuedJob job;
    row.read(job.id, job.submission, job.rejudge, job.attempt, job.expired_leases, job.worker);
    return job;
}

}  // namespace

void enqueue(Connection& db, Id submission, std::optional<Id> rejudge, JobPriority priority, const std::string& owner) {
    db.run(R"(
        INSERT INTO jobs (submission_id, rejudge_id, priority, owner, turn) VALUES (?1, ?2, ?3, ?4, coalesce(
            (SELECT max(turn) + 1 FROM jobs WHERE owner = ?4 AND priority = ?3),
            (SELECT min(turn) FROM jobs WHERE priority = ?3),
            0)))",
           {submission, rejudge, static_cast<int>(priority), owner});
}

std::optional<QueuedJob> lease_job(Connection& db, const std::string& worker, Instant now, Instant until,
                                   const std::vector<std::string>& problems_to_skip, std::optional<JobPriority> only) {
    return db.one(new_lease + "WHERE id = (" + next_free_jobs + in_turn +
                      "LIMIT 1) AND ? IN (priority, -1) RETURNING " + job_columns,
                  {worker, until, now, space_separated(problems_to_skip), only ? static_cast<int>(*only) : -1},
                  read_job);
}

std::optional<QueuedJob> lease_given_job(Connection& db, Id job, const std::string& worker, Instant now,
                                         Instant until) {
    return db.one(new_lease + "WHERE id = ? AND" + is_free + "RETURNING " + job_columns, {worker, until, job, now},
                  read_job);
}

std::vector<Id> free_jobs(Connection& db, Instant now, JobPriority priority, const std::vector<std::string>& languages,
                          const std::vector<std::string>& problems_to_skip, int most) {
    return db.column<Id>(
        next_free_jobs + "AND j.priority = ? AND instr(?, ' ' || s.language || ' ')" + in_turn + "LIMIT ?",
        {now, space_separated(problems_to_skip), static_cast<int>(priority), space_separated(languages), most});
}

std::optional<QueuedJob> held_job(Connection& db, Id job, int attempt) {
    return db.one("SELECT " + job_columns + " FROM jobs" + is_held, {job, attempt}, read_job);
}

bool renew_lease(Connection& db, Id job, int attempt, Instant until) {
    return db.run("UPDATE jobs SET leased_until = ?" + is_held, {until, job, attempt}) == 1;
}

bool release_lease(Connection& db, Id job, int attempt) {
    return db.run("UPDATE jobs SET worker = NULL, leased_until = NULL" + is_held, {job, attempt}) == 1;
}

bool remove_job(Connection& db, Id job, int attempt) {
    return db.run("DELETE FROM jobs" + is_held, {job, attempt}) == 1;
}

void release_leases(Connection& db, const std::string& worker) {
    db.run("UPDATE jobs SET worker = NULL, leased_until = NULL WHERE worker = ?", {worker});
}

int queue_length(Connection& db) {
    return db.scalar<int>("SELECT count(*) FROM jobs");
}

std::vector<QueuedJob> first_jobs(Connection& db, int most) {
    return db.all("SELECT " + job_columns + " FROM jobs ORDER BY priority, turn, id LIMIT ?", {most}, read_job);
}

std::vector<std::string> queued_problems(Connection& db) {
    return db.column<std::string>(R"(SELECT problem_id FROM jobs j CROSS JOIN submissions s ON s.id = j.submission_id
                                     GROUP BY problem_id ORDER BY min(priority), min(j.id))");
}

std::vector<std::string> queued_languages(Connection& db) {
    return db.column<std::string>("SELECT DISTINCT language" + with_submissions + "ORDER BY language");
}

std::string problem_of_job(Connection& db, Id job) {
    return db.scalar<std::string>("SELECT problem_id" + with_submissions + "WHERE j.id = ?", {job});
}

std::vector<Id> accounts_waiting_for(Connection& db, const std::string& problem) {
    return db.column<Id>(R"(SELECT DISTINCT account_id FROM jobs j CROSS JOIN submissions s ON s.id = j.submission_id
                            WHERE problem_id = ? AND rejudge_id IS NULL AND account_id IS NOT NULL)",
                         {problem});
}

}  // namespace gavel::store
