#include "judge/service/workers/dispatcher.hpp"

#include "judge/cache/digest.hpp"
#include "judge/service/log.hpp"

namespace gavel::service {

void Dispatcher::run(const std::stop_token& stop) {
    // No signal comes when a lease expires or the broker loses a job, so there is a round at least this often.
    constexpr std::chrono::seconds time_between_rounds{1};
    std::optional<broker::Broker> broker;
    while (!stop.stop_requested()) {
        const std::uint64_t seen = queue_.work_arrived().count();
        try {
            api_.forget_silent_jobs();
            announce_changes();
            offer_jobs(broker ? *broker : broker.emplace(address_));
            note_fault("");
            queue_.work_arrived().wait(seen, stop, time_between_rounds);
        } catch (const std::exception& error) {
            broker.reset();
            note_fault(error.what());
            sleep_for(time_between_rounds, stop);
        }
    }
}

void Dispatcher::offer_jobs(broker::Broker& broker) {
    for (auto& [name, workers] : registry_.pools()) {
        int wanted = workers.slots;
        for (const Priority priority : job_priorities) {
            const broker::Pool pool = pool_for(api_.pool(name), priority);
            const broker::Backlog backlog = broker.backlog(pool, api_.timeout());
            wanted -= backlog.undelivered;
            if (wanted <= 0) break;
            const int most = wanted + static_cast<int>(backlog.jobs.size());
            for (const Id job : queue_.free_jobs(priority, workers.languages, workers.problems_to_skip, most)) {
                if (!backlog.jobs.contains(job) && wanted-- > 0) broker.offer(pool, job);
            }
        }
    }
}

void Dispatcher::announce_changes() {
    Key state;
    for (const WorkerView& worker : registry_.members())
        state.add(worker.report.id).add(worker.is_silent ? -1 : std::ssize(worker.report.faults));
    const std::string digest = state.add(broker_fault()).digest();
    if (std::exchange(announced_, digest) != digest) events_.publish({{{"worker", ""}}});
}

std::string Dispatcher::broker_fault() {
    const std::lock_guard lock(mutex_);
    return broker_fault_;
}

void Dispatcher::note_fault(const std::string& fault) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(broker_fault_, fault) == fault) return;
    fault.empty() ? log_info(address_.url + ": the broker is back") : log_error(fault);
}

}  // namespace gavel::service
