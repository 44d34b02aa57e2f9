#include "judge/service/judging/judging_loop.hpp"

#include <fmt/core.h>

#include "judge/grading/judge.hpp"
#include "judge/service/clock.hpp"
#include "judge/service/judging/disk_space.hpp"
#include "judge/service/log.hpp"

namespace gavel::service {

JudgingLoop::JudgingLoop(const Judge& judge, std::span<const Priority> priorities, const JobSource& next_job)
    : cache_(judge.cache), slots_(judge.slots.count()) {
    for (const Priority priority : priorities) {
        for (int index = 0; index < slots_; ++index)
            threads_.push_back(std::async(std::launch::async, [=, this] { run(priority, next_job); }));
    }
}

JudgingLoop::~JudgingLoop() {
    draining_.request_stop();
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    for (const auto& thread : threads_) thread.wait_until(deadline);
    abandoning_.request_stop();
    for (const auto& thread : threads_) thread.wait();
}

bool JudgingLoop::await_turn_to_claim(Priority priority) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, draining_.get_token(), [&] {
        return !claiming_.contains(priority) &&
               std::distance(running_.begin(), running_.upper_bound(priority)) < slots_;
    });
    claiming_.insert(priority);
    return !draining_.stop_requested();
}

void JudgingLoop::run(Priority priority, const JobSource& next_job) {
    const auto change = [&](const auto& how) {
        const std::lock_guard lock(mutex_);
        how();
        changed_.notify_all();
    };
    const auto logging_errors = [&](const auto& step) {
        try {
            step();
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            log_recurring_error(error.what());
            sleep_for(std::chrono::milliseconds(500), draining_.get_token());
        }
    };
    while (await_turn_to_claim(priority)) {
        std::unique_ptr<ClaimedJob> job;
        logging_errors([&] { job = next_job(priority, {draining_.get_token(), abandoning_.get_token()}); });
        const Ticket ticket(priority);
        change([&] {
            claiming_.erase(priority);
            if (job) running_.insert(priority);
        });
        if (!job) continue;
        logging_errors([&] { judge(*job, ticket); });
        change([&] { running_.erase(running_.find(priority)); });
    }
}

void JudgingLoop::judge(ClaimedJob& job, Ticket ticket) try {
    for (bool is_held = true; is_held;) {
        if (const auto judgement = grade_unless_disk_is_full(job, ticket)) return job.finish(*judgement);
        log_error(fmt::format("{}: waits, as the disk of {} is full; make room there", job_name(job.submission()),
                              cache_.folder().string()));
        is_held = job.pause();
        while (is_disk_full(cache_.folder())) {
            if (!sleep_for(std::chrono::seconds(1), draining_.get_token())) throw Cancelled();
        }
    }
} catch (...) {
    job.abandon(std::current_exception());
}

// A judge error that a full disk caused must not be stored: it would stand until someone rejudged the submission.
std::optional<Judgement> JudgingLoop::grade_unless_disk_is_full(ClaimedJob& job, Ticket ticket) const {
    try {
        Judgement judgement = job.grade(ticket);
        if (judgement.verdict != Verdict::JE || !is_disk_full(cache_.folder())) return judgement;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception&) {
        if (!is_disk_full(cache_.folder())) throw;
    }
    return std::nullopt;
}

}  // namespace gavel::service
