#include "judge/worker/remote_worker.hpp"

#include "judge/service/clock.hpp"
#include "judge/service/log.hpp"
#include "judge/worker/remote_job.hpp"

namespace gavel::worker {

RemoteWorker::RemoteWorker(Judge& judge, const DaemonClient& daemon, Registration& registration,
                           const broker::Address& address)
    : registration_(registration),
      problems_(judge, daemon),
      checking_in_([this](const std::stop_token& stop) { keep_checking_in(stop); }) {
    // Each thread has a copy of this function, and so makes its own connection.
    const auto next_job = [&, address, connection = std::shared_ptr<broker::Broker>()](
                              Priority priority,
                              const service::StopTokens& stop) mutable -> std::unique_ptr<service::ClaimedJob> {
        try {
            if (!connection) connection = std::make_shared<broker::Broker>(address);
            const auto delivery = connection->receive(service::pool_for(registration.latest_reply().pool, priority),
                                                      std::chrono::seconds(1));
            if (!delivery) return nullptr;
            auto job = std::make_unique<RemoteJob>(judge, daemon, registration, problems_, *delivery, stop);
            return job->claim() ? std::move(job) : nullptr;
        } catch (const broker::BrokerError&) {
            connection.reset();
            throw;
        }
    };
    loop_.emplace(judge, service::job_priorities, next_job);
}

RemoteWorker::~RemoteWorker() {
    loop_.reset();
    checking_in_ = {};
    try {
        registration_.leave();
    } catch (const std::exception& error) {
        service::log_error(error.what());
    }
}

void RemoteWorker::keep_checking_in(const std::stop_token& stop) {
    for (auto wait = registration_.latest_reply().heartbeat; service::sleep_for(wait, stop);) {
        try {
            registration_.check_in();
            wait = registration_.latest_reply().heartbeat;
        } catch (const std::exception& error) {
            service::log_recurring_error(error.what());
            wait = std::chrono::milliseconds(500);
        }
    }
}

}  // namespace gavel::worker
