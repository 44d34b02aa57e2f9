#pragma once

#include "judge/store/connection.hpp"
#include "judge/store/records.hpp"

namespace gavel::store {

std::optional<Contest> find_contest(Connection& db, const std::string& id);
std::optional<Contest> contest_with_code(Connection& db, const std::string& join_code);

/// The latest start first.
std::vector<Contest> all_contests(Connection& db);

/// These two leave the contests' `problems` empty.
std::vector<Contest> contests_using(Connection& db, const std::string& problem);
std::vector<Contest> contests_changing_phase(Connection& db, Instant after, Instant until);

/// Adds or replaces it.
void put_contest(Connection& db, const Contest& contest);
void delete_contest(Connection& db, const std::string& id);

/// Counts of the changes to the staff's, or the published, scoreboard.
struct BoardChanges {
    std::int64_t shown = 0;        ///< Differs whenever this board does.
    std::int64_t of_one_team = 0;  ///< Shown or not.
    std::int64_t of_whole_board = 0;
};
BoardChanges board_changes(Connection& db, const std::string& contest, bool published);
void count_board_change(Connection& db, const std::string& contest);
void count_team_change(Connection& db, const std::string& contest, Id team, bool published);

/// Those that have changed since `of_one_team` had this value.
std::vector<Id> teams_changed_since(Connection& db, const std::string& contest, std::int64_t count);

std::set<CellKey> revealed_cells(Connection& db, const Contest& contest);
void reveal_cell(Connection& db, const Contest& contest, CellKey cell);
void forget_revealed_cells(Connection& db, const std::string& contest);

}  // namespace gavel::store
