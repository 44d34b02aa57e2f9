#pragma once

#include "judge/core/contest/scoring_style.hpp"
#include "judge/service/access/feedback.hpp"
#include "judge/service/access/policy.hpp"
#include "judge/store/database.hpp"

// Which contests, problems and submissions a caller may see now. Every use case gets at them through these functions,
// and each `access_` function throws a Refusal if the caller may not.
//
// - A contest is visible to its hosts, its teams and its group, to every account if its entry is open, and to all if it
//   is public. A contest that the caller cannot see changes nothing for them.
// - While a contest runs, its problems are closed, except through a contest that is running and in a virtual run.
// - Otherwise a problem is open for practice if a contest with it has ended, or if the host put it in the archive. Its
//   editorial and secret tests are then open too, except to someone who is in a virtual run with it.
// - A submission is visible to staff, the coaches of its contest, its author and the author's team.

namespace gavel::service {

using store::Connection;
using store::Database;

/// A contest that the caller may see, with its phase and the caller's teams in it.
struct ContestAccess {
    Contest contest;
    Instant time;
    Phase phase = Phase::upcoming;
    std::optional<Team> team;
    std::optional<Team> virtual_team;
    bool in_virtual_run = false;
    bool needs_no_code = false;  ///< The entry is open, or the caller is in the contest's group.
    Period period;               ///< The caller's times, with their own clock and their extension.

    /// The contest runs with own clocks, and the caller has not started theirs.
    bool awaits_own_start() const {
        return is_running(phase) && contest.schedule.has_own_clocks() && !(team && team->own_start);
    }

    /// Except from staff. So are the jury's messages about them.
    bool hides_problems() const { return phase == Phase::upcoming || awaits_own_start(); }

    /// Other teams' results are for staff only: grades always, and others until the last own clock has stopped.
    bool hides_others() const {
        return contest.style->is_homework || (contest.schedule.has_own_clocks() && !is_over(phase));
    }

    /// A submission that the caller sends now counts.
    bool counts() const { return is_running(phase) && !awaits_own_start() && time < period.close; }
};

std::optional<ContestAccess> try_access_contest(Connection& db, const Caller& caller, const Contest& contest);

/// A quicker answer for those who only watch the standings. It is given only if the caller may see the contest, and if
/// nothing about them but their rights decides what they see there. It names no team.
std::optional<ContestAccess> try_access_standings(Connection& db, const Caller& caller, const Contest& contest);

/// When the work of this account, in this team, counts.
Period period_of(Connection& db, const Contest& contest, Id account, const std::optional<Team>& team);

/// A private contest gives the same Refusal as one that does not exist.
ContestAccess access_contest(Connection& db, const Caller& caller, const std::string& contest);

/// For the Contest API. It does not ask the public to sign in. It refuses a caller whose account has been disabled or
/// has another role by now, because an event feed lasts for hours.
ContestAccess access_clics_contest(Connection& db, const Caller& caller, const std::string& contest);

/// Why the caller cannot run the contest virtually; empty if they can.
std::string why_no_virtual_run(Connection& db, const Caller& caller, const ContestAccess& access);

/// Which results the public may see at `time`, including the cells that a stepwise thaw has revealed.
Viewpoint published_viewpoint(Connection& db, const Contest& contest, Instant time);

/// The contest's problem that has this id, or else this label in any letter case. Null if there is none.
const ContestProblem* find_problem(const Contest& contest, const std::string& name);

/// What a caller may do with a problem outside a running contest.
struct ProblemRights {
    bool practice = false;  ///< Read it and submit to it.
    bool secrets = false;   ///< Read its editorial, and the tests that their submissions fail.
};

ProblemRights problem_rights(Connection& db, const Caller& caller, const std::string& problem);

/// How a request names a problem.
struct ProblemPath {
    std::string contest;  ///< Empty for the archive.
    std::string problem;  ///< Its id, or its label in the contest.
};

/// A problem that the caller may read.
struct ProblemAccess {
    ContestProblem entry;
    std::optional<ContestAccess> in_contest;
    bool secrets = false;
};

/// Outside a contest, this does not check that the problem exists: the catalog does.
ProblemAccess access_problem(Connection& db, const Caller& caller, const ProblemPath& path);

/// The same for submitting. A path without a contest means the contest in which the caller is competing, if any.
ProblemAccess access_to_submit(Connection& db, const Caller& caller, ProblemPath path);

Submission access_submission(Connection& db, const Caller& caller, Id id);

/// How much a caller may know about the tests that a submission ran on.
FeedbackVisibility feedback_visibility(Connection& db, const Caller& caller, const Submission& submission);

/// The same as `access_submission`, for its source and its tests. A teammate in one contest may be a rival in the next,
/// so a teammate's submission is closed while its problem is.
Submission access_submission_details(Connection& db, const Caller& caller, Id id);

/// False while a contest that the caller can see runs with this problem, and does not offer explanations.
bool contests_allow_explaining(Connection& db, const Caller& caller, const std::string& problem);

}  // namespace gavel::service
