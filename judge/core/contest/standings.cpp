#include "judge/core/contest/standings.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "judge/core/contest/scoring_style.hpp"
#include "judge/core/contest/unicode.hpp"

namespace gavel {
namespace {

std::vector<VisibleAttempt> visible_attempts(const Results& results, const Viewpoint& viewpoint) {
    std::unordered_map<std::int64_t, std::size_t> row_of;
    for (std::size_t row = 0; row < results.teams.size(); ++row) row_of.emplace(results.teams[row].id, row);

    std::vector<VisibleAttempt> seen;
    seen.reserve(results.attempts.size());
    for (const Attempt& attempt : results.attempts) {
        const auto row = row_of.find(attempt.team);
        if (row == row_of.end() || attempt.problem >= results.problems) continue;
        const ContestTime lateness = attempt.time - results.teams[row->second].deadline.value_or(results.duration);
        if (attempt.time < ContestTime::zero() || lateness >= results.late_duration) continue;
        if (viewpoint.as_at && attempt.time > *viewpoint.as_at) continue;
        const bool hidden = viewpoint.hides(attempt);
        const bool known = !hidden && attempt.verdict && attempt.verdict != Verdict::JE;
        seen.push_back({attempt.time, attempt.id, row->second, attempt.problem, hidden,
                        known ? attempt.verdict : std::nullopt, known ? &attempt.earned : nullptr, lateness});
    }
    const auto earlier = [](const VisibleAttempt& a, const VisibleAttempt& b) {
        return a.time != b.time ? a.time < b.time : a.id < b.id;
    };
    if (!std::is_sorted(seen.begin(), seen.end(), earlier)) std::sort(seen.begin(), seen.end(), earlier);
    return seen;
}

std::vector<TeamScore> score_teams(const Results& results, const Viewpoint& viewpoint) {
    std::vector<TeamScore> teams;
    teams.reserve(results.teams.size());
    for (const Entrant& entrant : results.teams) {
        teams.push_back(
            {.row = {.team = entrant.id, .name = entrant.name, .cells = std::vector<StandingsCell>(results.problems)},
             .name_key = collation_key(entrant.name)});
    }
    results.style->score(teams, visible_attempts(results, viewpoint), results);
    return teams;
}

void keep_earliest_solves(std::vector<StandingsRow>& rows, const std::vector<TeamScore>& teams, std::size_t problems) {
    std::vector<const TeamScore*> earliest(problems);
    for (const TeamScore& team : teams) {
        for (std::size_t problem = 0; problem < team.first_chances.size(); ++problem) {
            const auto& chance = team.first_chances[problem];
            if (chance && (earliest[problem] == nullptr || chance < earliest[problem]->first_chances[problem]))
                earliest[problem] = &team;
        }
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t problem = 0; problem < problems; ++problem)
            rows[row].cells[problem].first_to_solve &= earliest[problem] == &teams[row];
    }
}

void add_to_columns(std::vector<StandingsColumn>& columns, const StandingsRow& row) {
    for (std::size_t problem = 0; problem < columns.size(); ++problem) {
        const StandingsCell& cell = row.cells[problem];
        StandingsColumn& column = columns[problem];
        column.solved += cell.solved ? 1 : 0;
        column.tried += cell.judged + cell.pending > 0 ? 1 : 0;
        column.judged += cell.judged;
        column.pending += cell.pending;
        column.best_score = std::max(column.best_score, cell.score);
    }
}

}  // namespace

LiveStandings::LiveStandings(const Results& results, Viewpoint viewpoint)
    : style_(results.style),
      problems_(results.problems),
      viewpoint_(std::move(viewpoint)),
      teams_(score_teams(results, viewpoint_)) {
    rank();
}

LiveStandings::~LiveStandings() = default;

void LiveStandings::update(const Results& results) {
    bool has_moved = false;
    for (TeamScore& scored : score_teams(results, viewpoint_)) {
        const auto known =
            std::ranges::find(teams_, scored.row.team, [](const TeamScore& one) { return one.row.team; });
        if (known == teams_.end()) continue;
        has_moved |= style_->rank_key(scored.row) != style_->rank_key(known->row) || scored.name_key != known->name_key;
        scored.row.rank = known->row.rank;
        *known = std::move(scored);
    }
    if (has_moved) rank();
}

void LiveStandings::rank() {
    std::sort(teams_.begin(), teams_.end(), [&](const TeamScore& a, const TeamScore& b) {
        const auto order = style_->rank_key(a.row) <=> style_->rank_key(b.row);
        return std::is_neq(order) ? std::is_lt(order)
                                  : std::tie(a.name_key, a.row.team) < std::tie(b.name_key, b.row.team);
    });
    for (std::size_t index = 0; index < teams_.size(); ++index) {
        const bool tied = index > 0 && style_->rank_key(teams_[index - 1].row) == style_->rank_key(teams_[index].row);
        teams_[index].row.rank = tied ? teams_[index - 1].row.rank : static_cast<int>(index) + 1;
    }
}

Standings LiveStandings::standings() const {
    Standings standings{.style = style_, .columns = std::vector<StandingsColumn>(problems_)};
    standings.rows.reserve(teams_.size());
    for (const TeamScore& team : teams_) {
        add_to_columns(standings.columns, team.row);
        if (standings.rows.size() < race_leaders || viewpoint_.own_team == team.row.team)
            standings.race.push_back({team.row.team, team.row.name, team.steps});
        standings.rows.push_back(team.row);
    }
    keep_earliest_solves(standings.rows, teams_, problems_);
    return standings;
}

Standings compute_standings(const Results& results, const Viewpoint& viewpoint) {
    return LiveStandings(results, viewpoint).standings();
}

std::optional<CellKey> next_to_reveal(const Standings& standings) {
    for (auto row = standings.rows.rbegin(); row != standings.rows.rend(); ++row) {
        for (std::size_t problem = 0; problem < row->cells.size(); ++problem) {
            if (row->cells[problem].frozen) return CellKey{row->team, problem};
        }
    }
    return std::nullopt;
}

}  // namespace gavel
