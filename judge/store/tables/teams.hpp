#pragma once

#include "judge/store/connection.hpp"
#include "judge/store/records.hpp"

namespace gavel::store {

/// SQL for the name that is shown for the team `t`. An imported team may have a separate display name.
inline const std::string shown_team_name = "coalesce(nullif(t.display_name, ''), t.name)";

std::optional<Team> find_team(Connection& db, Id id);
std::optional<Team> team_with_code(Connection& db, const std::string& join_code);

/// Ignores letter case, and virtual teams.
std::optional<Team> team_named(Connection& db, const std::string& contest, const std::string& name);
std::optional<Team> team_of(Connection& db, const std::string& contest, Id account);
bool has_team(Connection& db, const std::string& contest, Id account);  ///< Whether `team_of` gives one.
std::optional<Team> virtual_team_of(Connection& db, const std::string& contest, Id account);

/// Includes virtual teams.
std::vector<Team> all_teams(Connection& db, const std::string& contest);

/// The accounts in its teams, and in its group.
std::vector<Id> contest_people(Connection& db, const std::string& contest);

/// Adds the team with its members.
Id add_team(Connection& db, const Team& team);

/// Copies the team and its members into another contest. A hidden team stays hidden.
void copy_team(Connection& db, const Team& team, const std::string& contest, const std::string& join_code);

void add_member(Connection& db, Id team, Id account);
void start_own_clock(Connection& db, Id team, Instant time);
void rename_team(Connection& db, Id team, const std::string& name);
void delete_team(Connection& db, Id team);

/// Deletes the team if that was its last member.
void remove_member(Connection& db, Id team, Id account);

/// Renames the teams that are named after this member, and returns their contests.
std::vector<std::string> rename_own_teams(Connection& db, const Account& member, const std::string& name);

Id add_clarification(Connection& db, const Clarification& clarification);
std::optional<Clarification> find_clarification(Connection& db, Id id);

/// Newest first.
std::vector<Clarification> all_clarifications(Connection& db, const std::string& contest);

/// Those for everyone, and those from and to `team`.
std::vector<Clarification> clarifications_for(Connection& db, const std::string& contest, std::optional<Id> team);

/// 0 if the account has read none.
Id last_read_clarification(Connection& db, Id account, const std::string& contest);
void set_last_read_clarification(Connection& db, Id account, const std::string& contest, Id clarification);

std::optional<Id> team_with_imported_id(Connection& db, const std::string& contest, const std::string& id);

}  // namespace gavel::store
