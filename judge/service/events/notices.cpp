#include "judge/service/events/notices.hpp"

#include "judge/service/clock.hpp"
#include "judge/store/tables/contests.hpp"
#include "judge/store/tables/groups.hpp"
#include "judge/store/tables/judgements.hpp"
#include "judge/store/tables/teams.hpp"

namespace gavel::service {
namespace {

void submission_changed(Connection& db, Notices& notices, const Submission& submission, bool is_published) {
    const Audience owners = owners_of(db, submission);
    notices.push_back({{"submission", std::to_string(submission.id)}, with_coaches(db, submission.contest, owners)});
    if (submission.kind == SubmissionKind::contest) {
        store::count_team_change(db, submission.contest, submission.team.value_or(0), is_published);
        notices.push_back({{"scoreboard", submission.contest},
                           is_published ? Audience{{}, {submission.contest}} : with_coaches(db, submission.contest)});
    } else if (submission.kind == SubmissionKind::virtual_run) {
        notices.push_back({{"scoreboard", submission.contest}, owners});
    }
}

bool is_hidden(Connection& db, const Submission& submission) {
    const auto contest = store::find_contest(db, submission.contest);
    const ContestProblem* entry = contest ? find_problem(*contest, submission.problem) : nullptr;
    if (entry == nullptr) return true;
    const Attempt attempt{submission.id, submission.team.value_or(0),
                          static_cast<std::size_t>(entry - contest->problems.data()),
                          submission.time - contest->schedule.start};
    return published_viewpoint(db, *contest, now()).hides(attempt);
}

}  // namespace

Audience members_of(Connection& db, std::optional<Id> team) {
    Audience audience;
    if (const auto found = team ? store::find_team(db, *team) : std::nullopt) {
        for (const Account& member : found->members) audience.accounts.push_back(member.id);
    }
    return audience;
}

Audience owners_of(Connection& db, const Submission& submission) {
    Audience audience = members_of(db, submission.team);
    if (submission.account) audience.accounts.push_back(*submission.account);
    return audience;
}

Audience with_coaches(Connection& db, const std::string& contest, Audience audience) {
    for (const Id coach : store::contest_coaches(db, contest)) audience.accounts.push_back(coach);
    return audience;
}

void rejudge_changed(Connection& db, Notices& notices, Id rejudge) {
    const std::string group = store::find_rejudge(db, rejudge).value_or(Rejudge{}).group;
    notices.push_back({{"rejudge", std::to_string(rejudge)}, {store::group_coaches(db, group)}});
}

void close_event_streams(Notices& notices, Id account) {
    notices.push_back({{}, {{account}}});
}

void contest_changed(Connection& db, Notices& notices, const std::string& contest) {
    store::count_board_change(db, contest);
    for (const char* type : {"contest", "scoreboard"}) notices.push_back({{type, contest}, {{}, {contest}}});
}

void submission_arrived(Connection& db, Notices& notices, const Submission& submission) {
    submission_changed(db, notices, submission, true);
}

void verdict_changed(Connection& db, Notices& notices, const Submission& submission) {
    submission_changed(db, notices, submission, !is_hidden(db, submission));
}

}  // namespace gavel::service
