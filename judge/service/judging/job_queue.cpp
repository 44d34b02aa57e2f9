#include "judge/service/judging/job_queue.hpp"

#include <fmt/core.h>

#include "judge/service/events/notices.hpp"
#include "judge/service/log.hpp"
#include "judge/store/tables/judgements.hpp"
#include "judge/store/tables/submissions.hpp"

namespace gavel::service {
namespace {

constexpr int most_expired_leases = 5;

Submission queued_submission(Connection& db, Id id) {
    if (auto submission = store::find_submission(db, id)) return std::move(*submission);
    throw JudgeError(fmt::format("the queue names submission {}, which the database lacks", id));
}

store::JobPriority as_stored(Priority priority) {
    return priority == Priority::contest   ? store::JobPriority::contest
           : priority == Priority::rejudge ? store::JobPriority::rejudge
                                           : store::JobPriority::practice;
}

}  // namespace

Claim JobQueue::claim_of(const store::QueuedJob& job) {
    return database_.read([&](Connection& db) {
        const Submission submission = queued_submission(db, job.submission);
        Program program{"", store::source_files(db, submission.id), submission.language, submission.entry_point};
        if (!program.files.empty()) program.name = program.files.front().name;
        return Claim{job.id,  job.attempt, job.submission,    job.rejudge, submission.problem,
                     program, job.worker,  job.expired_leases};
    });
}

/// A job whose leases keep expiring probably crashes its workers, so it gets JE instead of another attempt.
std::optional<Claim> JobQueue::unless_hopeless(std::optional<Claim> claim) {
    if (!claim || claim->expired_leases < most_expired_leases) return claim;
    finish(*claim, {.message = fmt::format("{} workers in a row stopped answering while they judged this",
                                           claim->expired_leases)});
    return std::nullopt;
}

void JobQueue::add_trial(std::string problem, Program program, TrialRun trial, TrialJobs::Listener listener) {
    trials_.add(std::move(problem), std::move(program), std::move(trial), std::move(listener));
    work_arrived_.notify();
}

std::optional<Claim> JobQueue::claim_next(const std::string& worker, std::optional<Priority> only) {
    const std::vector<std::string> unsettled = catalog_.unsettled();
    if (only == Priority::trial) {
        for (const Id job : trials_.free_jobs({}, unsettled, SIZE_MAX)) {
            if (auto claimed = claim(job, worker, lease_life)) return claimed;
        }
        return std::nullopt;
    }
    const auto lease = [&](Connection& db) {
        return store::lease_job(db, worker, now(), now() + lease_life, unsettled,
                                only ? std::optional(as_stored(*only)) : std::nullopt);
    };
    while (const auto job = database_.write(lease)) {
        // A job of a lower priority may be the first now.
        work_arrived_.notify();
        if (auto claim = unless_hopeless(claim_of(*job))) return claim;
    }
    return std::nullopt;
}

std::vector<Id> JobQueue::free_jobs(Priority priority, const std::vector<std::string>& languages,
                                    std::vector<std::string> problems_to_skip, int most) {
    std::ranges::copy(catalog_.unsettled(), std::back_inserter(problems_to_skip));
    if (priority == Priority::trial) return trials_.free_jobs(languages, problems_to_skip, most);
    return database_.read([&](Connection& db) {
        return store::free_jobs(db, now(), as_stored(priority), languages, problems_to_skip, most);
    });
}

std::string JobQueue::problem_of(Id job) {
    if (TrialJobs::is_trial(job)) return trials_.problem_of(job);
    return database_.read([&](Connection& db) { return store::problem_of_job(db, job); });
}

std::optional<Claim> JobQueue::claim(Id job, const std::string& worker, std::chrono::seconds life) {
    if (TrialJobs::is_trial(job)) return unless_hopeless(trials_.lease(job, worker, now() + life));
    const auto leased =
        database_.write([&](Connection& db) { return store::lease_given_job(db, job, worker, now(), now() + life); });
    // The daemon's own slots may have waited for this one to go first.
    work_arrived_.notify();
    return leased ? unless_hopeless(claim_of(*leased)) : std::nullopt;
}

std::optional<Claim> JobQueue::resume(Id job, int attempt) {
    if (TrialJobs::is_trial(job)) return trials_.held(job, attempt);
    const auto held = database_.read([&](Connection& db) { return store::held_job(db, job, attempt); });
    return held ? std::optional(claim_of(*held)) : std::nullopt;
}

bool JobQueue::renew(const Claim& claim, std::chrono::seconds life) {
    if (TrialJobs::is_trial(claim.job)) return trials_.renew(claim, now() + life);
    return database_.write(
        [&](Connection& db) { return store::renew_lease(db, claim.job, claim.attempt, now() + life); });
}

bool JobQueue::finish(const Claim& claim, const Judgement& judgement) {
    if (TrialJobs::is_trial(claim.job)) return trials_.finish(claim, judgement);
    const bool stored = events_.commit([&](Connection& db, Notices& notices) {
        if (!store::remove_job(db, claim.job, claim.attempt)) return false;
        store::add_judgement(db, claim.submission, claim.rejudge, judgement, now());
        if (claim.rejudge) {
            rejudge_changed(db, notices, *claim.rejudge);
        } else {
            verdict_changed(db, notices, queued_submission(db, claim.submission));
        }
        return true;
    });
    log_info(fmt::format("submission {}: {}{}{}", claim.submission, code(judgement.verdict),
                         claim.rejudge ? fmt::format(" in rejudge {}", *claim.rejudge) : "",
                         stored ? "" : ", too late to be stored"));
    return stored;
}

bool JobQueue::release(const Claim& claim) {
    const bool released =
        TrialJobs::is_trial(claim.job)
            ? trials_.release(claim)
            : database_.write([&](Connection& db) { return store::release_lease(db, claim.job, claim.attempt); });
    work_arrived_.notify();
    return released;
}

void JobQueue::renew_all(const std::string& worker) {
    std::vector<Claim> held;
    std::unique_lock lock(mutex_);
    for (const auto& [claim, pending] : running_) {
        if (claim->worker == worker) held.push_back({claim->job, claim->attempt});
    }
    lock.unlock();
    for (const Claim& claim : held) renew(claim);
}

void JobQueue::release_all(const std::string& worker) {
    database_.write([&](Connection& db) { store::release_leases(db, worker); });
}

Pending JobQueue::progress_of(const Submission& submission, std::optional<Id> rejudge) {
    std::unique_lock lock(mutex_);
    for (const auto& [claim, pending] : running_) {
        if (claim->submission == submission.id && claim->rejudge == rejudge) return pending;
    }
    lock.unlock();
    const LiveProblem live = catalog_.open(submission.problem);
    if (live.is_settled()) return {"Waiting"};
    const Preparation& preparation = live.preparation;
    return {"Waiting for the problem's tests to be built", {}, preparation.done, preparation.total};
}

QueueView JobQueue::view(const Caller& caller) {
    caller.require(Permission::monitor_judging);
    QueueView view{slots_.count(), slots_.busy()};
    database_.read([&](Connection& db) {
        view.length = store::queue_length(db);
        for (const store::QueuedJob& job : store::first_jobs(db, 100)) {
            view.entries.push_back(
                {access_submission(db, caller, job.submission), job.rejudge, job.worker, job.attempt});
        }
    });
    for (QueueEntry& entry : view.entries) {
        entry.pending = progress_of(entry.submission, entry.rejudge);
        entry.pending.tests.clear();
    }
    return view;
}

}  // namespace gavel::service
