#pragma once

#include "judge/service/workers/worker_api.hpp"

namespace gavel::service {

/// A thread that offers the first jobs of the queue to the remote workers, through the broker.
///
/// Each round compares the broker with the database and publishes what is missing, so a broker that has lost its
/// stream needs no special care. Only one job for each slot waits there at each priority, so the queue's order still
/// decides.
class Dispatcher {
public:
    Dispatcher(EventHub& events, JobQueue& queue, WorkerRegistry& registry, WorkerApi& api, broker::Address address)
        : events_(events), queue_(queue), registry_(registry), api_(api), address_(std::move(address)) {}

    /// Why the broker cannot be used now; empty if it can.
    std::string broker_fault();

private:
    void run(const std::stop_token& stop);
    void offer_jobs(broker::Broker& broker);
    void announce_changes();
    void note_fault(const std::string& fault);

    EventHub& events_;
    JobQueue& queue_;
    WorkerRegistry& registry_;
    WorkerApi& api_;
    broker::Address address_;
    std::string announced_;
    std::mutex mutex_;
    std::string broker_fault_;
    std::jthread running_{[this](const std::stop_token& stop) { run(stop); }};
};

}  // namespace gavel::service
