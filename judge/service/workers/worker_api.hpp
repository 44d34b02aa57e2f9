#pragma once

#include "judge/service/judging/job_queue.hpp"
#include "judge/service/workers/worker_files.hpp"
#include "judge/service/workers/worker_registry.hpp"

namespace gavel::service {

/// What a remote worker calls over HTTP. A worker has no account, and its token gives access to nothing else. What is
/// kept here is learnt again from the workers after a restart. Safe to use from many threads.
class WorkerApi {
public:
    /// A job passes to another worker after a silence of `timeout`.
    WorkerApi(Catalog& catalog, JobQueue& queue, WorkerRegistry& registry, const Cache& cache, std::string stream,
              std::chrono::seconds timeout)
        : catalog_(catalog),
          queue_(queue),
          registry_(registry),
          files_(cache),
          stream_(std::move(stream)),
          timeout_(timeout) {}

    /// A worker is sent jobs for as long as it keeps checking in.
    CheckInReply check_in(const WorkerReport& report);

    /// Claims a job that the broker has delivered. Returns nothing if it is judged already, or another worker has it.
    std::optional<JobSpec> take(Id job, const std::string& worker);

    /// Renews the lease and passes results on to the contestant. With the last batch, it stores the judgement.
    BatchReceipt advance(Id job, const ResultBatch& batch);
    void release(Id job, int attempt);

    /// At most `file_chunk_size` bytes of a file that a JobSpec names, from `offset` on.
    std::string file(const std::string& digest, std::int64_t offset) { return files_.read(digest, offset); }

    // The rest is for the daemon itself.

    broker::Pool pool(const std::string& name) const { return {stream_, name}; }
    std::chrono::seconds timeout() const { return timeout_; }
    int jobs_held_by(const std::string& worker);
    void forget_silent_jobs();

private:
    struct HeldJob;

    std::shared_ptr<HeldJob> held_job(Id job, int attempt);
    bool keep_lease(HeldJob& held);
    void remember(const std::shared_ptr<HeldJob>& held);
    void forget(const Claim& claim);

    Catalog& catalog_;
    JobQueue& queue_;
    WorkerRegistry& registry_;
    WorkerFiles files_;
    std::string stream_;  ///< The name of this daemon's stream in the broker.
    std::chrono::seconds timeout_;
    std::mutex mutex_;
    std::map<Id, std::shared_ptr<HeldJob>> jobs_;
};

}  // namespace gavel::service
