#pragma once

#include "judge/service/judging/judging_loop.hpp"
#include "judge/worker/problem_cache.hpp"
#include "judge/worker/registration.hpp"
#include "judge/worker/result_reporter.hpp"

namespace gavel::worker {

/// A job that the broker has delivered to this machine.
class RemoteJob : public service::ClaimedJob {
public:
    RemoteJob(Judge& judge, const DaemonClient& daemon, Registration& registration, ProblemCache& problems,
              broker::Delivery delivery, service::StopTokens stop)
        : judge_(judge),
          daemon_(daemon),
          registration_(registration),
          problems_(problems),
          delivery_(std::move(delivery)),
          stop_(std::move(stop)) {}

    /// Asks the daemon for the job's lease. If this returns false, there is nothing more to do.
    bool claim();

    Id submission() const override { return spec_->submission; }
    Judgement grade(Ticket ticket) override;
    void finish(const Judgement& judgement) override;
    bool pause() override;
    void abandon(const std::exception_ptr& cause) override;

private:
    void hand_back();

    Judge& judge_;
    const DaemonClient& daemon_;
    Registration& registration_;
    ProblemCache& problems_;
    broker::Delivery delivery_;
    service::StopTokens stop_;
    std::optional<service::JobSpec> spec_;
    std::stop_source grading_;  ///< Is stopped if the worker shuts down, or the job passes to another one.
    std::stop_callback<std::function<void()>> on_abandoning_{stop_.abandoning, [this] { grading_.request_stop(); }};
    std::optional<ResultReporter> reporter_;
};

}  // namespace gavel::worker
