#include "judge/service/access/visibility.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/text.hpp"
#include "judge/service/access/open_problems.hpp"
#include "judge/service/clock.hpp"
#include "judge/service/errors.hpp"
#include "judge/service/names.hpp"
#include "judge/store/tables/accounts.hpp"
#include "judge/store/tables/contests.hpp"
#include "judge/store/tables/extensions.hpp"
#include "judge/store/tables/groups.hpp"
#include "judge/store/tables/problems.hpp"
#include "judge/store/tables/submissions.hpp"
#include "judge/store/tables/teams.hpp"

namespace gavel::service {
namespace {

bool is_competing(const ContestAccess& access) {
    return is_running(access.phase) || access.in_virtual_run;
}

std::string contest_to_submit_to(Connection& db, const Caller& caller, const std::string& problem) {
    std::vector<ContestAccess> running;
    for (const Contest& contest : store::all_contests(db)) {
        if (find_problem(contest, problem) == nullptr) continue;
        if (const auto access = try_access_contest(db, caller, contest); access && is_competing(*access))
            running.push_back(*access);
    }
    if (std::ranges::any_of(running, &ContestAccess::counts))
        std::erase_if(running, [](const ContestAccess& access) { return !access.counts() && !access.in_virtual_run; });
    const auto is_spectator = [](const ContestAccess& access) { return !access.team && !access.in_virtual_run; };
    if (!std::ranges::all_of(running, is_spectator)) std::erase_if(running, is_spectator);
    if (running.size() > 1) {
        throw conflict(fmt::format("both '{}' and '{}' have a problem {}; choose the contest with --contest",
                                   running[0].contest.id, running[1].contest.id, in_quotes(problem)));
    }
    return running.empty() ? "" : running.front().contest.id;
}

}  // namespace

Period period_of(Connection& db, const Contest& contest, Id account, const std::optional<Team>& team) {
    const bool has_extensions = contest.schedule.longest_extension > ContestTime::zero();
    const auto team_id = team ? std::optional(team->id) : std::nullopt;
    return contest.schedule.period(
        team ? team->own_start : std::nullopt,
        has_extensions ? store::extension_of(db, contest.id, account, team_id) : ContestTime{});
}

std::optional<ContestAccess> try_access_contest(Connection& db, const Caller& caller, const Contest& contest) {
    ContestAccess access{contest, now()};
    access.phase = contest.schedule.phase(access.time);
    access.period = contest.schedule.period();
    if (!caller.signed_in()) return contest.is_public ? std::optional(access) : std::nullopt;
    access.team = store::team_of(db, contest.id, caller.account.id);
    access.period = period_of(db, contest, caller.account.id, access.team);
    access.virtual_team = store::virtual_team_of(db, contest.id, caller.account.id);
    const auto start = access.virtual_team ? access.virtual_team->virtual_start : std::nullopt;
    access.in_virtual_run =
        start && access.phase == Phase::finished && access.time < *start + contest.schedule.team_duration();
    access.needs_no_code = contest.open_entry || store::find_membership(db, contest.group, caller.account.id);
    const bool sees = caller.may(Permission::oversee_contests, Scope::contest(contest.id)) || contest.is_public ||
                      access.needs_no_code || access.team || access.in_virtual_run;
    return sees ? std::optional(access) : std::nullopt;
}

std::optional<ContestAccess> try_access_standings(Connection& db, const Caller& caller, const Contest& contest) {
    ContestAccess access{contest, now()};
    access.phase = contest.schedule.phase(access.time);
    // After the end, the caller may be in a virtual run.
    if (access.hides_others() || (access.phase == Phase::finished && caller.signed_in())) return std::nullopt;
    const bool sees = contest.is_public || (caller.signed_in() && store::has_team(db, contest.id, caller.account.id));
    return sees ? std::optional(std::move(access)) : std::nullopt;
}

ContestAccess access_contest(Connection& db, const Caller& caller, const std::string& contest) {
    if (const auto found = store::find_contest(db, contest)) {
        if (auto access = try_access_contest(db, caller, *found)) return std::move(*access);
    }
    caller.require_sign_in();
    throw not_found(fmt::format("there is no contest {}{}", in_quotes(contest),
                                caller.may(Permission::oversee_contests)
                                    ? "; check its id"
                                    : " for you; check its id, or join it with its code"));
}

ContestAccess access_clics_contest(Connection& db, const Caller& caller, const std::string& contest) {
    if (const auto account = store::find_account(db, caller.account.id);
        account && (account->disabled || account->role != caller.account.role)) {
        throw unauthenticated("your account has changed; sign in again");
    }
    if (caller.scoped_roles.contains(Scope::contest(contest)) &&
        std::ranges::count(store::contest_coaches(db, contest), caller.account.id) == 0) {
        throw unauthenticated("you no longer coach this contest; connect again");
    }
    if (const auto found = store::find_contest(db, contest)) {
        auto access = try_access_contest(db, caller, *found);
        if (access && (!access->hides_others() || caller.may(Permission::oversee_contests, Scope::contest(contest))))
            return std::move(*access);
    }
    throw not_found(fmt::format("there is no contest {} for you; check its id{}", in_quotes(contest),
                                caller.signed_in() ? "" : ", or send your username and password"));
}

std::string why_no_virtual_run(Connection& db, const Caller& caller, const ContestAccess& access) {
    if (!caller.may(Permission::compete, Scope::contest(access.contest.id)))
        return "only contestants run virtually; use a contestant's account";
    if (access.contest.style->is_homework) return "homework has no virtual runs; practise its problems instead";
    if (access.phase != Phase::finished) return "a virtual run needs the final standings; come back after the reveal";
    if (access.virtual_team) return "you have started your virtual run already; upsolve what is left";
    if (access.team && (access.team->own_start || store::team_has_submitted(db, access.team->id)))
        return "you took part in this contest; upsolve it instead";
    for (const ContestProblem& entry : access.contest.problems) {
        if (!problem_rights(db, caller, entry.problem).practice)
            return "some of its problems are closed for now; come back later";
        if (store::find_problem_record(db, entry.problem).value_or(store::ProblemRecord{}).current == 0)
            return "some of its problems have no package yet; ask the host to import them";
    }
    return "";
}

Viewpoint published_viewpoint(Connection& db, const Contest& contest, Instant time) {
    Viewpoint viewpoint = public_viewpoint(contest.schedule, time);
    if (viewpoint.freeze) viewpoint.revealed = store::revealed_cells(db, contest);
    return viewpoint;
}

const ContestProblem* find_problem(const Contest& contest, const std::string& name) {
    auto found = std::ranges::find(contest.problems, name, &ContestProblem::problem);
    if (found == contest.problems.end()) {
        found = std::ranges::find(contest.problems, lower_case(name),
                                  [](const ContestProblem& problem) { return lower_case(problem.label); });
    }
    return found == contest.problems.end() ? nullptr : &*found;
}

ProblemRights problem_rights(Connection& db, const Caller& caller, const std::string& problem) {
    if (caller.may(Permission::see_problem_secrets, Scope::problem(problem))) return {true, true};
    return problem.empty() ? ProblemRights{} : OpenProblems(db, caller, problem).rights(problem);
}

ProblemAccess access_problem(Connection& db, const Caller& caller, const ProblemPath& path) {
    if (path.contest.empty()) {
        caller.require_sign_in();
        const ProblemRights rights = problem_rights(db, caller, path.problem);
        if (rights.practice) return {{path.problem}, std::nullopt, rights.secrets};
        throw not_found(fmt::format("no problem {} is open to you; check its name, or ask the host to open it",
                                    in_quotes(path.problem)));
    }
    const ContestAccess access = access_contest(db, caller, path.contest);
    if (access.phase == Phase::upcoming && !caller.may(Permission::oversee_contests, Scope::contest(path.contest))) {
        throw forbidden("the contest has not started; come back at " + time_text(access.contest.schedule.start));
    }
    if (access.awaits_own_start() && !caller.may(Permission::oversee_contests, Scope::contest(path.contest)))
        throw forbidden("you have not started your clock; start it on the contest's page");
    const ContestProblem* entry = find_problem(access.contest, path.problem);
    if (entry == nullptr) {
        throw not_found(fmt::format("the contest has no problem {}; use its letter or id", in_quotes(path.problem)));
    }
    const ProblemRights rights = problem_rights(db, caller, entry->problem);
    if (!rights.practice && !is_competing(access)) {
        throw forbidden("this problem is closed for now; it opens again when the contest that uses it has ended");
    }
    return {*entry, access, rights.secrets};
}

ProblemAccess access_to_submit(Connection& db, const Caller& caller, ProblemPath path) {
    caller.require_sign_in();
    if (path.contest.empty() && caller.may(Permission::compete))
        path.contest = contest_to_submit_to(db, caller, path.problem);
    ProblemAccess access = access_problem(db, caller, path);
    const std::optional<ContestAccess>& own = access.in_contest;
    if (own && is_running(own->phase) && !own->team && !own->needs_no_code &&
        caller.may(Permission::compete, Scope::contest(path.contest))) {
        throw forbidden("you have not entered this contest; join it with the code that the host gives you");
    }
    return access;
}

Submission access_submission(Connection& db, const Caller& caller, Id id) {
    caller.require_sign_in();
    if (auto found = store::find_submission(db, id)) {
        if (found->account == caller.account.id ||
            caller.may(Permission::read_all_submissions, Scope::contest(found->contest)) ||
            !store::find_submissions(db, {.id = id}, {}, caller.account.id).empty())
            return std::move(*found);
    }
    throw not_found(fmt::format("there is no submission {}{}; 'gavel status' lists them", id,
                                caller.may(Permission::read_all_submissions) ? "" : " of yours"));
}

FeedbackVisibility feedback_visibility(Connection& db, const Caller& caller, const Submission& submission) {
    const ProblemRights rights = problem_rights(db, caller, submission.problem);
    if (rights.secrets) return {true, true, Feedback::tests};
    if (const auto contest = store::find_contest(db, submission.contest)) {
        const auto access = try_access_contest(db, caller, *contest);
        if (access && is_competing(*access)) return {false, true, contest->feedback};
    }
    return {false, rights.practice, Feedback::verdict};
}

Submission access_submission_details(Connection& db, const Caller& caller, Id id) {
    Submission submission = access_submission(db, caller, id);
    if (submission.account == caller.account.id || feedback_visibility(db, caller, submission).samples)
        return submission;
    throw forbidden("your teammate's submission is closed for now; it opens again with its problem");
}

bool contests_allow_explaining(Connection& db, const Caller& caller, const std::string& problem) {
    return std::ranges::all_of(store::contests_using(db, problem), [&](const Contest& contest) {
        return !is_running(contest.schedule.phase(now())) || contest.feedback == Feedback::explain ||
               !try_access_contest(db, caller, contest);
    });
}

}  // namespace gavel::service
