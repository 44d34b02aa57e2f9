#include "judge/service/workers/workers.hpp"

#include <fmt/core.h>

#include "judge/cache/digest.hpp"
#include "judge/service/errors.hpp"
#include "judge/service/log.hpp"
#include "judge/service/secrets.hpp"
#include "judge/service/workers/calibration.hpp"

namespace gavel::service {
namespace {

constexpr double widest_speed_ratio = 1.25;

void warn_of_speeds(WorkersView& view) {
    std::vector<WorkerReport> timed;
    for (const WorkerView& worker : view.workers) {
        if (!worker.is_silent && worker.report.calibration.count() > 0) timed.push_back(worker.report);
    }
    if (timed.empty()) return;
    const auto [fastest, slowest] = std::ranges::minmax(timed, {}, &WorkerReport::calibration);
    const double ratio = std::chrono::duration<double>(slowest.calibration) / fastest.calibration;
    if (ratio <= widest_speed_ratio) return;
    view.warnings.push_back(
        fmt::format("{} takes {:.1f} times as long as {} on the calibration program, so a verdict near the time limit "
                    "depends on who judges; use machines of one kind",
                    slowest.name, ratio, fastest.name));
}

void warn_of_faults(WorkersView& view) {
    for (const WorkerView& worker : view.workers) {
        if (worker.is_silent) {
            view.warnings.push_back(worker.report.name + " has stopped answering; its jobs go to the others");
            continue;
        }
        for (const auto& [problem, fault] : worker.report.faults)
            view.warnings.push_back(fmt::format("{} cannot judge {}: {}", worker.report.name, problem, fault));
    }
}

void warn_of_languages(const std::vector<std::string>& queued, WorkersView& view) {
    for (const std::string& language : queued) {
        const auto takes = [&](const WorkerView& worker) {
            return !worker.is_silent && std::ranges::count(worker.report.languages, language) > 0;
        };
        if (std::ranges::none_of(view.workers, takes))
            view.warnings.push_back(fmt::format("submissions in {} wait, as no worker has it; start one", language));
    }
}

}  // namespace

Workers::Workers(Database& database, EventHub& events, Catalog& catalog, JobQueue& queue, Judge& judge,
                 const fs::path& token_file, const WorkerOptions& options)
    : database_(database), judge_(judge), options_(options) {
    if (!options.broker) return;
    token_digest_ = sha256(obtain_token(token_file));
    // Daemons that share a broker get a stream each.
    const std::string stream = "gavel-" + sha256(token_digest_).substr(0, 12);
    api_.emplace(catalog, queue, registry_, judge.cache, stream, options.timeout);
    dispatcher_.emplace(events, queue, registry_, *api_, *options.broker);
    if (!options.judges_locally) return;
    // The calibration may have to wait for a slot.
    calibrating_ = std::jthread([this, &events] {
        try {
            const WorkerReport report = describe_machine(judge_, local_worker);
            const std::lock_guard lock(mutex_);
            own_slots_ = report;
        } catch (const std::exception& error) {
            log_error(std::string("calibration: ") + error.what());
        }
        events.publish({{{"worker", ""}}});
    });
}

WorkerApi& Workers::api(const std::string& token) {
    if (!api_) throw unauthenticated("this daemon takes no workers; start it with 'gavel serve --nats URL'");
    if (sha256(token) == token_digest_) return *api_;
    throw unauthenticated("the worker token is wrong; copy worker.token from the daemon's data folder",
                          ErrorKind::wrong_token);
}

WorkersView Workers::view(const Caller& caller) {
    caller.require(Permission::monitor_judging);
    if (!options_.broker) return {};
    WorkersView view{options_.broker->url, registry_.members()};
    for (WorkerView& worker : view.workers) worker.busy = api_->jobs_held_by(worker.report.id);
    if (const std::lock_guard lock(mutex_); own_slots_)
        view.workers.insert(view.workers.begin(), {*own_slots_, now(), false, judge_.slots.busy()});
    if (const std::string fault = dispatcher_->broker_fault(); !fault.empty()) view.warnings.push_back(fault);
    warn_of_speeds(view);
    warn_of_faults(view);
    if (!options_.judges_locally) warn_of_languages(database_.read(store::queued_languages), view);
    return view;
}

}  // namespace gavel::service
