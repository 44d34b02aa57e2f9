#include "judge/core/contest/scoring_style.hpp"

namespace gavel {
namespace {

void score_icpc(std::vector<TeamScore>& teams, const std::vector<VisibleAttempt>& attempts, const Results& results) {
    for (std::size_t row = 0; row < teams.size(); ++row) {
        teams[row].row.penalty = results.teams[row].adjustment;
        teams[row].first_chances.resize(results.problems);
    }
    for (const VisibleAttempt& attempt : attempts) {
        TeamScore& team = teams[attempt.row];
        StandingsCell& cell = team.row.cells[attempt.problem];
        if (cell.solved) continue;
        auto& first_chance = team.first_chances[attempt.problem];
        if (attempt.count_in(cell) && attempt.verdict == Verdict::AC) {
            cell.solved = true;
            cell.first_to_solve = !first_chance;
            team.record_gain(attempt, ++team.row.solved);
            team.row.penalty += cell.time + results.penalty * (cell.judged - 1);
        }
        if (!first_chance && (cell.solved || !attempt.verdict)) first_chance = {attempt.time, attempt.id};
    }
}

CellLook icpc_cell_look(const StandingsCell& cell, const StandingsColumn&) {
    const std::string minute = std::to_string(cell.time.count());
    if (cell.first_to_solve) return {"first", minute, "First to solve, at minute"};
    if (cell.solved) return {"good", minute, "Solved at minute"};
    return cell.pending > 0 ? CellLook{"pending", "", "Pending"} : CellLook{"bad", "", "Not solved"};
}

/// "+2 45" for a solve at minute 45 after two rejections, and "-2" for two rejections alone.
std::string icpc_judged_text(const StandingsCell& cell) {
    if (!cell.solved) return std::to_string(-cell.judged);
    return "+" + (cell.judged > 1 ? std::to_string(cell.judged - 1) : "") + " " + std::to_string(cell.time.count());
}

std::string icpc_tries(const StandingsCell& cell) {
    return cell.judged + cell.pending == 0 ? "" : std::to_string(cell.judged + cell.pending);
}

std::string icpc_minute(const StandingsCell& cell) {
    return cell.solved ? std::to_string(cell.time.count()) : cell.pending > 0 ? "pending" : "";
}

}  // namespace

const ScoringStyle* icpc_style() {
    using Row = const StandingsRow&;
    static const ScoringStyle style{
        .code = "icpc",
        .scoreboard_type = "pass-fail",
        .title = "ICPC",
        .summary = "problems solved, then time",
        .rule = "{penalty} penalty",
        .score = score_icpc,
        .rank_key =
            [](Row row) {
                return std::array<std::int64_t, 3>{-row.solved, row.penalty.count(), row.last_gain.count()};
            },
        .totals = {{"Solved", "Solved", [](Row row) { return std::to_string(row.solved); }},
                   {"Penalty", "Time", [](Row row) { return std::to_string(row.penalty.count()); }}},
        .cell_look = icpc_cell_look,
        .legend = {{"first", "First to solve"}, {"good", "Solved, at this minute"}, {"bad", "Not solved"}},
        .judged_text = icpc_judged_text,
        .csv_columns = {{" tries", icpc_tries}, {" minute", icpc_minute}},
        .race_text = [](std::int64_t solved) { return std::to_string(solved); }};
    return &style;
}

}  // namespace gavel
