#pragma once

#include "judge/service/judging/job_queue.hpp"
#include "judge/service/judging/judging_loop.hpp"

namespace gavel::service {

/// Judges the queue's jobs on the daemon's own slots. judge/worker does the same on other machines.
class LocalWorker {
public:
    /// Unless it `takes_submissions`, it does only trial runs.
    LocalWorker(JobQueue& queue, Catalog& catalog, Judge& judge, bool takes_submissions);

private:
    std::jthread renewing_;
    std::optional<JudgingLoop> loop_;
};

}  // namespace gavel::service
