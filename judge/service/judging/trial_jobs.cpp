#include "judge/service/judging/trial_jobs.hpp"

#include <algorithm>

#include "judge/service/clock.hpp"

namespace gavel::service {

// Numbers start from the time, so that a worker's result from before a restart cannot pass for someone else's run.
TrialJobs::TrialJobs() : last_job_((Id{1} << 50) + std::chrono::microseconds(now().time_since_epoch()).count()) {}

bool TrialJobs::Job::is_free() const {
    return claim.worker.empty() || leased_until <= now();
}

void TrialJobs::add(std::string problem, Program program, TrialRun trial, Listener listener) {
    const std::lock_guard lock(mutex_);
    const Id id = ++last_job_;
    jobs_[id] = {{.job = id, .problem = std::move(problem), .program = std::move(program), .trial = std::move(trial)},
                 std::move(listener)};
}

std::vector<Id> TrialJobs::free_jobs(const std::optional<std::vector<std::string>>& languages,
                                     const std::vector<std::string>& problems_to_skip, std::size_t most) {
    const std::lock_guard lock(mutex_);
    std::vector<Id> ids;
    for (const auto& [id, job] : jobs_) {
        if (!job.is_free() || std::ranges::count(problems_to_skip, job.claim.problem) > 0) continue;
        if (languages && std::ranges::count(*languages, job.claim.program.language) == 0) continue;
        if (ids.size() < most) ids.push_back(id);
    }
    return ids;
}

std::string TrialJobs::problem_of(Id job) {
    const std::lock_guard lock(mutex_);
    return jobs_.contains(job) ? jobs_.at(job).claim.problem : "";
}

std::optional<Claim> TrialJobs::lease(Id job, const std::string& worker, Instant until) {
    const std::lock_guard lock(mutex_);
    if (!jobs_.contains(job) || !jobs_.at(job).is_free()) return std::nullopt;
    auto& [claim, listener, leased_until] = jobs_.at(job);
    if (!std::exchange(claim.worker, worker).empty()) ++claim.expired_leases;
    ++claim.attempt;
    leased_until = until;
    listener(std::nullopt);
    return claim;
}

TrialJobs::Job* TrialJobs::find_held(Id job, int attempt) {
    const auto found = jobs_.find(job);
    if (found == jobs_.end()) return nullptr;
    const Claim& claim = found->second.claim;
    return claim.attempt == attempt && !claim.worker.empty() ? &found->second : nullptr;
}

std::optional<Claim> TrialJobs::held(Id job, int attempt) {
    const std::lock_guard lock(mutex_);
    const Job* found = find_held(job, attempt);
    return found == nullptr ? std::nullopt : std::optional(found->claim);
}

bool TrialJobs::renew(const Claim& claim, Instant until) {
    const std::lock_guard lock(mutex_);
    Job* job = find_held(claim.job, claim.attempt);
    if (job != nullptr) job->leased_until = until;
    return job != nullptr;
}

bool TrialJobs::release(const Claim& claim) {
    const std::lock_guard lock(mutex_);
    Job* job = find_held(claim.job, claim.attempt);
    if (job != nullptr) job->claim.worker.clear();
    return job != nullptr;
}

bool TrialJobs::finish(const Claim& claim, const Judgement& judgement) {
    const std::lock_guard lock(mutex_);
    const Job* job = find_held(claim.job, claim.attempt);
    if (job == nullptr) return false;
    job->listener(judgement);
    jobs_.erase(claim.job);
    return true;
}

}  // namespace gavel::service
