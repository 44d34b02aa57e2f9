#include "judge/store/tables/contests.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/core/contest/scoring_style.hpp"
#include "judge/core/error.hpp"
#include "judge/core/text.hpp"

namespace gavel::store {
namespace {

const std::string longest_extension =
    "(SELECT coalesce(max(extra_ms), 0) FROM extensions WHERE contest_id = contests.id)";

const std::string contest_columns = R"(id, name, starts_at, duration_ms, freeze_ms, thaws_at, scoring, penalty_minutes,
    feedback, languages, is_public, open_entry, team_size, join_code, group_id,
    late_ms, own_duration_ms, late_percent, late_per_day, is_graded, planned_duration_ms, planned_freeze_ms,
    time_zone)";

Contest read_contest(Row& row) {
    Contest contest;
    Schedule& schedule = contest.schedule;
    row.read(schedule.longest_extension);
    row.read(contest.id, contest.name, schedule.start, schedule.duration, schedule.freeze_duration, schedule.thaw);
    contest.style = find_scoring_style(row.next<std::string>());
    if (contest.style == nullptr)
        throw JudgeError(contest.id + ": is scored in a style of a newer Gavel; upgrade Gavel");
    row.read(contest.penalty);
    contest.feedback = from_code(row.next<std::string>(), Feedback::explain).value_or(Feedback::verdict);
    contest.languages = words(row.next<std::string>());
    row.read(contest.is_public, contest.open_entry, contest.team_size, contest.join_code, contest.group);
    row.read(schedule.late_duration, schedule.own_duration, contest.late_penalty.percent, contest.late_penalty.per_day,
             contest.is_graded, contest.planned_duration, contest.planned_freeze, contest.time_zone);
    return contest;
}

std::vector<Contest> select_contests(Connection& db, const std::string& clauses, const Values& values) {
    return db.all("SELECT " + longest_extension + ", " + contest_columns + " FROM contests " + clauses, values,
                  read_contest);
}

void add_problem_list(Connection& db, Contest& contest) {
    db.for_each(R"(SELECT problem_id, label, colour, weight_centipoints FROM contest_problems
                   WHERE contest_id = ? ORDER BY ordinal)",
                {contest.id}, [&](Row& row) {
                    ContestProblem& problem = contest.problems.emplace_back();
                    row.read(problem.problem, problem.label, problem.colour, problem.weight);
                });
}

std::optional<Contest> select_contest(Connection& db, const std::string& clauses, const Values& values) {
    std::vector<Contest> found = select_contests(db, clauses, values);
    if (found.empty()) return std::nullopt;
    add_problem_list(db, found.front());
    return found.front();
}

}  // namespace

std::optional<Contest> find_contest(Connection& db, const std::string& id) {
    return select_contest(db, "WHERE id = ?", {id});
}

std::optional<Contest> contest_with_code(Connection& db, const std::string& join_code) {
    return select_contest(db, "WHERE join_code = ?", {join_code});
}

std::vector<Contest> all_contests(Connection& db) {
    std::vector<Contest> contests = select_contests(db, "ORDER BY starts_at DESC, id", {});
    for (Contest& contest : contests) add_problem_list(db, contest);
    return contests;
}

std::vector<Contest> contests_using(Connection& db, const std::string& problem) {
    return select_contests(db, "JOIN contest_problems ON contest_id = id WHERE problem_id = ? ORDER BY starts_at",
                           {problem});
}

std::vector<Contest> contests_changing_phase(Connection& db, Instant after, Instant until) {
    std::vector<Contest> contests = select_contests(
        db, "WHERE starts_at + duration_ms + late_ms + " + longest_extension + " > ?1 OR thaws_at > ?1", {after});
    std::erase_if(contests, [&](const Contest& contest) {
        return contest.schedule.phase(after) == contest.schedule.phase(until);
    });
    return contests;
}

void put_contest(Connection& db, const Contest& contest) {
    const Schedule& schedule = contest.schedule;
    const std::string languages = fmt::to_string(fmt::join(contest.languages, " "));
    const Values values{contest.id,
                        contest.name,
                        schedule.start,
                        schedule.duration,
                        schedule.freeze_duration,
                        schedule.thaw,
                        contest.style->code,
                        contest.penalty,
                        code(contest.feedback),
                        languages,
                        contest.is_public,
                        contest.open_entry,
                        contest.team_size,
                        contest.join_code,
                        null_if_empty(contest.group),
                        schedule.late_duration,
                        schedule.own_duration,
                        contest.late_penalty.percent,
                        contest.late_penalty.per_day,
                        contest.is_graded,
                        contest.planned_duration,
                        contest.planned_freeze,
                        contest.time_zone};
    std::string places = "?1";
    for (std::size_t place = 2; place <= values.size(); ++place) places += fmt::format(", ?{}", place);
    db.run(fmt::format("INSERT INTO contests ({0}) VALUES ({1}) ON CONFLICT (id) DO UPDATE SET ({0}) = ({1})",
                       contest_columns, places),
           values);
    db.run("DELETE FROM contest_problems WHERE contest_id = ?", {contest.id});
    int ordinal = 0;
    for (const ContestProblem& problem : contest.problems) {
        db.run("INSERT INTO contest_problems VALUES (?, ?, ?, ?, ?, ?)",
               {contest.id, problem.problem, ordinal++, problem.label, problem.colour, problem.weight});
    }
    count_board_change(db, contest.id);
}

void delete_contest(Connection& db, const std::string& id) {
    const std::string of_ghosts = "contest_id = ? AND imported_id IS NOT NULL";
    db.run("DELETE FROM timeline WHERE contest_id = ?", {id});
    db.run("UPDATE submissions SET judgement_id = NULL WHERE " + of_ghosts, {id});
    db.run("DELETE FROM judgements WHERE submission_id IN (SELECT id FROM submissions WHERE " + of_ghosts + ")", {id});
    db.run("DELETE FROM submissions WHERE " + of_ghosts, {id});
    db.run("UPDATE submissions SET contest_id = NULL WHERE contest_id = ? AND team_id IS NULL", {id});
    db.run("DELETE FROM contests WHERE id = ?", {id});
}

BoardChanges board_changes(Connection& db, const std::string& contest, bool published) {
    BoardChanges changes;
    db.for_each(
        "SELECT iif(?, published_changes, changes), team_changes, changes - team_changes FROM contests WHERE id = ?",
        {published, contest}, [&](Row& row) { row.read(changes.shown, changes.of_one_team, changes.of_whole_board); });
    return changes;
}

void count_board_change(Connection& db, const std::string& contest) {
    db.run("UPDATE contests SET changes = changes + 1, published_changes = published_changes + 1 WHERE id = ?",
           {contest});
}

void count_team_change(Connection& db, const std::string& contest, Id team, bool published) {
    db.run(R"(UPDATE contests SET changes = changes + 1, published_changes = published_changes + ?,
              team_changes = team_changes + 1 WHERE id = ?)",
           {published, contest});
    db.run("UPDATE teams SET last_change = (SELECT team_changes FROM contests WHERE id = contest_id) WHERE id = ?",
           {team});
}

std::vector<Id> teams_changed_since(Connection& db, const std::string& contest, std::int64_t count) {
    return db.column<Id>("SELECT id FROM teams WHERE contest_id = ? AND last_change > ?", {contest, count});
}

std::set<CellKey> revealed_cells(Connection& db, const Contest& contest) {
    std::set<CellKey> cells;
    db.for_each(R"(SELECT team_id, ordinal FROM reveals JOIN contest_problems USING (contest_id, problem_id)
                   WHERE contest_id = ?)",
                {contest.id}, [&](Row& row) {
                    cells.insert({row.next<Id>(), row.next<std::size_t>()});
                });
    return cells;
}

void reveal_cell(Connection& db, const Contest& contest, CellKey cell) {
    db.run("INSERT INTO reveals VALUES (?, ?, ?)", {contest.id, cell.team, contest.problems.at(cell.problem).problem});
    count_board_change(db, contest.id);
}

void forget_revealed_cells(Connection& db, const std::string& contest) {
    db.run("DELETE FROM reveals WHERE contest_id = ?", {contest});
}

}  // namespace gavel::store
