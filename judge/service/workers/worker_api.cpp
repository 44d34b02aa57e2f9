#include "judge/service/workers/worker_api.hpp"

#include <fmt/core.h>

#include "judge/cache/digest.hpp"
#include "judge/service/judging/job_progress.hpp"
#include "judge/service/log.hpp"

namespace gavel::service {

constexpr int heartbeats_per_timeout = 4;

/// A job that a remote worker holds.
struct WorkerApi::HeldJob {
    HeldJob(JobQueue& queue, const Claim& claim, std::size_t tests, std::string worker_id)
        : claim(claim), worker_id(std::move(worker_id)), progress(queue, claim, tests) {}

    const Claim claim;
    const std::string worker_id;                              ///< Empty if the job was taken before the daemon started.
    std::vector<std::shared_ptr<const std::string>> sources;  ///< Keeps them in WorkerFiles.
    std::shared_ptr<const ReadyProblem> problem;              ///< Keeps its files in place, even if it is replaced.
    std::atomic<std::chrono::steady_clock::time_point> renewed = std::chrono::steady_clock::now();

    std::mutex mutex;  ///< Held during a report, and guards what follows.
    JobProgress progress;
    std::vector<TestResult> tests;
};

CheckInReply WorkerApi::check_in(const WorkerReport& report) {
    const auto known = registry_.pools();
    CheckInReply reply{pool(registry_.check_in(report)), std::chrono::milliseconds(timeout_) / heartbeats_per_timeout};
    if (!known.contains(reply.pool.name)) queue_.work_arrived().notify();
    return reply;
}

std::optional<JobSpec> WorkerApi::take(Id job, const std::string& worker) {
    const std::string name = registry_.name_of(worker);
    // The dispatcher can offer another job now.
    queue_.work_arrived().notify();
    const std::string problem = queue_.problem_of(job);
    if (problem.empty()) return std::nullopt;
    const LiveProblem live = catalog_.prepare_now(problem);
    if (!live.is_settled()) return std::nullopt;
    // This comes before the lease begins, because hashing a large package takes long.
    const std::string package = live.ready ? files_.add_package(live.ready) : "";
    const std::optional<Claim> claim = queue_.claim(job, name, timeout_);
    if (!claim) return std::nullopt;
    if (!live.ready) {
        queue_.finish(*claim, {.message = live.preparation.error});
        return std::nullopt;
    }
    JobSpec spec{job,
                 claim->attempt,
                 claim->submission,
                 problem,
                 package,
                 live.ready->version,
                 live.ready->time_limit,
                 claim->program.language,
                 claim->program.entry_point};
    for (const auto& [language, factors] : live.ready->problem.language_factors)
        spec.time_factors[language] = factors.time;
    const auto held = std::make_shared<HeldJob>(queue_, *claim, live.test_count(), worker);
    held->problem = live.ready;
    for (const SourceFile& file : claim->program.files) {
        const std::string& digest = spec.sources[file.name] = sha256(file.content);
        held->sources.push_back(files_.add_text(digest, file.content));
    }
    spec.is_trial = claim->trial.has_value();
    if (claim->trial && claim->trial->input) {
        spec.trial_input = sha256(*claim->trial->input);
        held->sources.push_back(files_.add_text(spec.trial_input, *claim->trial->input));
    }
    remember(held);
    log_info(fmt::format("{}: taken by worker {}, attempt {}", job_name(claim->submission), name, claim->attempt));
    return spec;
}

BatchReceipt WorkerApi::advance(Id job, const ResultBatch& batch) {
    const std::shared_ptr<HeldJob> held = held_job(job, batch.attempt);
    if (!held) return {};
    const std::lock_guard lock(held->mutex);
    // After a lost answer a batch overlaps what is here, and after a restart it leaves a gap.
    const bool follows = batch.first <= held->tests.size();
    for (std::size_t at = held->tests.size(); follows && at < batch.first + batch.tests.size(); ++at)
        held->progress.add(held->tests.emplace_back(batch.tests[at - batch.first]));
    if (follows && batch.judgement) {
        Judgement judgement = *batch.judgement;
        judgement.tests = held->tests;
        if (queue_.finish(held->claim, judgement)) registry_.count_judged(held->worker_id);
    } else if (keep_lease(*held)) {
        return {true, held->tests.size()};
    }
    forget(held->claim);
    return {};
}

void WorkerApi::release(Id job, int attempt) {
    const std::optional<Claim> claim = queue_.resume(job, attempt);
    if (!claim) return;
    forget(*claim);
    queue_.release(*claim);
}

int WorkerApi::jobs_held_by(const std::string& worker) {
    const std::lock_guard lock(mutex_);
    return static_cast<int>(
        std::ranges::count(jobs_, worker, [](const auto& entry) { return entry.second->worker_id; }));
}

void WorkerApi::forget_silent_jobs() {
    const auto oldest = std::chrono::steady_clock::now() - timeout_;
    const std::lock_guard lock(mutex_);
    std::erase_if(jobs_, [&](const auto& entry) { return entry.second->renewed.load() < oldest; });
}

/// Null unless that attempt holds the job.
std::shared_ptr<WorkerApi::HeldJob> WorkerApi::held_job(Id job, int attempt) {
    if (const std::lock_guard lock(mutex_); jobs_.contains(job) && jobs_.at(job)->claim.attempt == attempt) {
        return jobs_.at(job);
    }
    // The daemon has restarted since, or the worker is late and nobody has taken its place.
    const std::optional<Claim> claim = queue_.resume(job, attempt);
    if (!claim || !queue_.renew(*claim, timeout_)) return nullptr;
    auto held = std::make_shared<HeldJob>(queue_, *claim, catalog_.open(claim->problem).test_count(), "");
    remember(held);
    return held;
}

/// Each renewal is a write to the disk, and results come much more often than one is needed.
bool WorkerApi::keep_lease(HeldJob& held) {
    const auto time = std::chrono::steady_clock::now();
    if (time - held.renewed.load() < std::chrono::milliseconds(timeout_) / heartbeats_per_timeout / 2) return true;
    held.renewed = time;
    return queue_.renew(held.claim, timeout_);
}

void WorkerApi::remember(const std::shared_ptr<HeldJob>& held) {
    const std::lock_guard lock(mutex_);
    jobs_[held->claim.job] = held;
}

void WorkerApi::forget(const Claim& claim) {
    const std::lock_guard lock(mutex_);
    const auto found = jobs_.find(claim.job);
    if (found != jobs_.end() && found->second->claim.attempt == claim.attempt) jobs_.erase(found);
}

}  // namespace gavel::service
