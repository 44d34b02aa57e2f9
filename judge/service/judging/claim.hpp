#pragma once

#include <array>

#include "judge/grading/trial_run.hpp"
#include "judge/store/records.hpp"

namespace gavel::service {

/// The priorities that jobs have, from the highest.
inline constexpr std::array job_priorities{Priority::contest, Priority::judging, Priority::trial, Priority::rejudge};

/// A worker's right to do one job. It ends when the job is claimed again, finished or dropped.
struct Claim {
    Id job = 0;
    int attempt = 0;
    Id submission = 0;  ///< 0 for a trial run.
    std::optional<Id> rejudge;
    std::string problem;
    Program program;
    std::string worker;
    int expired_leases = 0;
    std::optional<TrialRun> trial;
};

/// For the log.
inline std::string job_name(Id submission) {
    return submission == 0 ? "a trial run" : "submission " + std::to_string(submission);
}

}  // namespace gavel::service
