#include "judge/service/judging/local_worker.hpp"

#include <fmt/core.h>

#include "judge/service/judging/job_progress.hpp"
#include "judge/service/log.hpp"

namespace gavel::service {
namespace {

class LocalJob : public ClaimedJob {
public:
    LocalJob(JobQueue& queue, Catalog& catalog, Judge& judge, Claim claim, std::stop_token stop)
        : queue_(queue), catalog_(catalog), judge_(judge), claim_(std::move(claim)), stop_(std::move(stop)) {}

    Id submission() const override { return claim_.submission; }

    Judgement grade(Ticket ticket) override {
        const LiveProblem live = catalog_.prepare_now(claim_.problem);
        // The job goes back, and the queue passes over it until its problem is prepared.
        if (!live.is_settled()) throw Cancelled();
        progress_.emplace(queue_, claim_, live.test_count());
        if (!live.ready) return {.message = live.preparation.error};
        const auto on_test = [&](const TestResult& test) { progress_->add(test); };
        return grade_or_try(judge_, *live.ready, claim_.program, claim_.trial, on_test, {ticket, {}, stop_});
    }

    /// Retries while the database's disk is full, so that the judgement is not lost.
    void finish(const Judgement& judgement) override {
        while (true) {
            try {
                queue_.finish(claim_, judgement);
                return;
            } catch (const store::DiskError& error) {
                if (stop_.stop_requested()) throw;
                log_error(fmt::format("submission {}: {}", claim_.submission, error.what()));
                sleep_for(std::chrono::seconds(2), stop_);
            }
        }
    }

    bool pause() override {
        if (progress_) progress_->show("Waiting for room on the judge's disk");
        return true;
    }

    void abandon(const std::exception_ptr& cause) override {
        queue_.release(claim_);
        std::rethrow_exception(cause);
    }

private:
    JobQueue& queue_;
    Catalog& catalog_;
    Judge& judge_;
    Claim claim_;
    std::stop_token stop_;
    std::optional<JobProgress> progress_;
};

void keep_renewing(const std::stop_token& stop, JobQueue& queue) {
    while (sleep_for(lease_life / 4, stop)) {
        try {
            queue.renew_all(local_worker);
        } catch (const std::exception& error) {
            log_error(error.what());
        }
    }
}

}  // namespace

LocalWorker::LocalWorker(JobQueue& queue, Catalog& catalog, Judge& judge, bool takes_submissions)
    : renewing_(keep_renewing, std::ref(queue)) {
    queue.release_all(local_worker);
    static constexpr std::array only_trials{Priority::trial};
    const auto priorities = takes_submissions ? std::span<const Priority>(job_priorities) : only_trials;
    loop_.emplace(judge, priorities, [&](Priority priority, const StopTokens& stop) -> std::unique_ptr<ClaimedJob> {
        const std::uint64_t seen = queue.work_arrived().count();
        if (std::optional<Claim> claim = queue.claim_next(local_worker, priority)) {
            log_info(fmt::format("{}: taken by worker {}, attempt {}", job_name(claim->submission), local_worker,
                                 claim->attempt));
            return std::make_unique<LocalJob>(queue, catalog, judge, std::move(*claim), stop.abandoning);
        }
        // The wait has a limit because no signal comes when another worker's lease expires.
        queue.work_arrived().wait(seen, stop.draining, lease_life / 6);
        return nullptr;
    });
}

}  // namespace gavel::service
