#include "judge/service/scoreboards/scoreboards.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/contest/csv.hpp"
#include "judge/core/contest/scoring_style.hpp"
#include "judge/service/accounts/audit_log.hpp"
#include "judge/service/errors.hpp"
#include "judge/service/events/notices.hpp"
#include "judge/store/tables/contests.hpp"
#include "judge/store/tables/results.hpp"

namespace gavel::service {
namespace {

Scoreboard make_virtual_board(Connection& db, const ContestAccess& access) {
    if (!access.virtual_team || !access.virtual_team->virtual_start || access.phase != Phase::finished) {
        throw not_found("you have no virtual run of this contest; start one first");
    }
    Viewpoint viewpoint{.own_team = access.virtual_team->id};
    if (access.in_virtual_run) {
        viewpoint.as_at = access.time - *access.virtual_team->virtual_start;
        viewpoint.freeze = access.contest.schedule.freeze_time();
    }
    return {
        access.contest.problems,
        compute_standings(store::contest_results(db, access.contest, {.virtual_team = viewpoint.own_team}), viewpoint),
        access.phase, viewpoint.freeze && viewpoint.as_at >= viewpoint.freeze, viewpoint.as_at};
}

/// For someone who may not see the others' results.
Scoreboard make_own_board(Connection& db, const ContestAccess& access) {
    Contest contest = access.contest;
    if (access.hides_problems()) contest.problems.clear();
    const Id team = access.team ? access.team->id : 0;
    return {contest.problems, compute_standings(store::contest_results(db, contest, {.only_team = team})),
            access.phase};
}

ContestAccess access_to_thaw(Connection& db, const Caller& caller, const std::string& contest) {
    ContestAccess access = access_contest(db, caller, contest);
    if (!is_over(access.phase)) throw conflict("the contest is not over; thaw it after its end");
    return access;
}

void publish_all(Connection& db, Notices& notices, const Caller& caller, ContestAccess access) {
    if (access.phase == Phase::finished) return;
    access.contest.schedule.thaw = access.time;
    store::put_contest(db, access.contest);
    contest_changed(db, notices, access.contest.id);
    audit(db, caller, "contest.thaw", access.contest.id);
}

}  // namespace

void Scoreboards::CachedBoard::catch_up(Connection& db, const ContestAccess& access, bool published) {
    // Beyond this, one query for all teams is quicker than one for each.
    constexpr std::size_t most_teams_to_update = 200;
    Contest shown = access.contest;
    if (published && access.phase == Phase::upcoming) shown.problems.clear();
    const store::BoardChanges latest = store::board_changes(db, shown.id, published);
    // The request that led here may have read the database just before the last change.
    if (shows(latest, access.phase)) return;
    const std::vector<Id> teams = store::teams_changed_since(db, shown.id, changes.of_one_team);
    // If anything below fails, the next request starts from nothing.
    const std::shared_ptr<const Scoreboard> last = std::move(board);
    Scoreboard next{.problems = shown.problems, .phase = access.phase, .frozen = published && is_frozen(access.phase)};
    if (last && standings && last->phase == access.phase && latest.of_whole_board == changes.of_whole_board &&
        latest.of_one_team > changes.of_one_team && teams.size() <= most_teams_to_update) {
        for (const Id team : teams) standings->update(store::contest_results(db, shown, {.only_team = team}));
        next.renderings = last->renderings;
        next.version = last->version + 1;
    } else {
        standings.emplace(store::contest_results(db, shown),
                          published ? published_viewpoint(db, access.contest, access.time) : Viewpoint{});
    }
    next.standings = standings.value().standings();
    board = std::make_shared<const Scoreboard>(std::move(next));
    contest = std::make_shared<const Contest>(access.contest);
    changes = latest;
}

std::shared_ptr<const Contest> Scoreboards::cached_contest(const std::string& contest, bool published,
                                                           const store::BoardChanges& changes) {
    std::unique_lock finding(mutex_);
    const auto found = cache_.find({contest, published});
    if (found == cache_.end()) return nullptr;
    finding.unlock();
    const std::lock_guard reading(found->second.mutex);
    return found->second.changes.of_whole_board == changes.of_whole_board ? found->second.contest : nullptr;
}

std::shared_ptr<const Scoreboard> Scoreboards::cached_board(const Caller& caller, const ContestAccess& access,
                                                            bool published, const store::BoardChanges& changes) {
    const std::string& contest = access.contest.id;
    const auto asked = std::chrono::steady_clock::now();
    std::unique_lock finding(mutex_);
    CachedBoard& cached = cache_[{contest, published}];
    finding.unlock();
    const std::lock_guard computing(cached.mutex);
    if ((cached.board && cached.begun > asked) || cached.shows(changes, access.phase)) return cached.board;
    const auto begun = std::chrono::steady_clock::now();
    // A new read sees the latest state, so all the requests that have been waiting can share this board.
    database_.read(
        [&](Connection& latest) { cached.catch_up(latest, access_contest(latest, caller, contest), published); });
    cached.begun = begun;
    return cached.board;
}

std::shared_ptr<const Scoreboard> Scoreboards::view(const Caller& caller, const std::string& contest, BoardView view) {
    return database_.read([&](Connection& db) {
        const bool oversees = caller.may(Permission::see_frozen_results, Scope::contest(contest));
        const bool published = view == BoardView::published || !oversees;
        const store::BoardChanges changes = store::board_changes(db, contest, published);
        if (const auto known = view == BoardView::virtual_run ? nullptr : cached_contest(contest, published, changes)) {
            if (const auto access = try_access_standings(db, caller, *known))
                return cached_board(caller, *access, published, changes);
        }
        const ContestAccess access = access_contest(db, caller, contest);
        if (access.hides_others() && (!oversees || view == BoardView::published))
            return std::make_shared<const Scoreboard>(make_own_board(db, access));
        if (view == BoardView::virtual_run && oversees) {
            const Results results = store::contest_results(db, access.contest, {.with_virtual = true});
            return std::make_shared<const Scoreboard>(
                Scoreboard{access.contest.problems, compute_standings(results), access.phase});
        }
        if (view == BoardView::virtual_run || (view == BoardView::automatic && access.in_virtual_run)) {
            return std::make_shared<const Scoreboard>(make_virtual_board(db, access));
        }
        return cached_board(caller, access, published, changes);
    });
}

Scores Scoreboards::own_scores(const Caller& caller, const std::string& contest) {
    return database_.read([&](Connection& db) {
        Scores scores;
        const ContestAccess access = access_contest(db, caller, contest);
        const bool is_virtual = access.virtual_team && access.phase == Phase::finished;
        const std::optional<Team>& team = is_virtual ? access.virtual_team : access.team;
        if (!team || !access.contest.style->has_points) return scores;
        Viewpoint viewpoint;
        if (access.in_virtual_run && team->virtual_start) viewpoint.as_at = access.time - *team->virtual_start;
        const Standings own = compute_standings(
            store::contest_results(db, access.contest, {.virtual_team = team->id, .only_team = team->id}), viewpoint);
        for (std::size_t index = 0; !own.rows.empty() && index < access.contest.problems.size(); ++index)
            scores[access.contest.problems[index].problem] = own.rows.front().cells.at(index).score;
        return scores;
    });
}

std::string Scoreboards::csv(const Caller& caller, const std::string& contest, BoardView view) {
    const auto board = this->view(caller, contest, view);
    std::vector<std::string> labels;
    for (const ContestProblem& problem : board->problems) labels.push_back(problem.label);
    return write_csv(standings_table(board->standings, labels));
}

void Scoreboards::thaw(const Caller& caller, const std::string& contest) {
    caller.require(Permission::thaw_scoreboards, Scope::contest(contest));
    events_.commit([&](Connection& db, Notices& notices) {
        publish_all(db, notices, caller, access_to_thaw(db, caller, contest));
    });
}

std::optional<CellKey> Scoreboards::thaw_step(const Caller& caller, const std::string& contest) {
    caller.require(Permission::thaw_scoreboards, Scope::contest(contest));
    return events_.commit([&](Connection& db, Notices& notices) {
        const ContestAccess access = access_to_thaw(db, caller, contest);
        const std::optional<CellKey> cell = next_to_reveal(compute_standings(
            store::contest_results(db, access.contest), published_viewpoint(db, access.contest, access.time)));
        if (cell) {
            store::reveal_cell(db, access.contest, *cell);
            notices.push_back({{"scoreboard", contest}, {{}, {contest}}});
            audit(db, caller, "contest.reveal",
                  fmt::format("{}: team {}, problem {}", contest, cell->team,
                              access.contest.problems.at(cell->problem).label));
        } else {
            publish_all(db, notices, caller, access);
        }
        return cell;
    });
}

}  // namespace gavel::service
