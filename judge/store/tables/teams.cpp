#include "judge/store/tables/teams.hpp"

#include "judge/store/tables/accounts.hpp"

namespace gavel::store {
namespace {

std::vector<Team> select_teams(Connection& db, const std::string& condition, const Values& values) {
    std::vector<Team> teams;
    const std::string sql = "SELECT t.id, t.contest_id, " + shown_team_name +
                            ", t.join_code, t.virtual_start, t.own_start, " +
                            "t.hidden, t.hidden_reason, t.disqualified_reason, " + account_columns + R"(
        FROM teams t LEFT JOIN team_members m ON m.team_id = t.id LEFT JOIN accounts a ON a.id = m.account_id
        WHERE )" + condition +
                            " ORDER BY t.id, a.username";
    db.for_each(sql, values, [&](Row& row) {
        Team team;
        row.read(team.id, team.contest, team.name, team.join_code, team.virtual_start, team.own_start);
        row.read(team.hidden, team.hidden_reason, team.disqualified_reason);
        if (teams.empty() || teams.back().id != team.id) teams.push_back(team);
        if (const Account member = read_account(row); member.id != 0) teams.back().members.push_back(member);
    });
    return teams;
}

std::optional<Team> select_team(Connection& db, const std::string& condition, const Values& values) {
    const std::vector<Team> teams = select_teams(db, condition, values);
    return teams.empty() ? std::nullopt : std::optional(teams.front());
}

// The unary plus stops SQLite from using an index that would scan all of the contest's teams.
const std::string has_member = "+t.contest_id = ? AND t.id IN (SELECT team_id FROM team_members WHERE account_id = ?)";

const std::string clarification_query = R"(
    SELECT c.id, c.contest_id, c.problem_id, c.from_team_id, c.to_team_id, c.reply_to_id, c.text, c.sent_at,
           p.label, )" + shown_team_name +
                                        R"(, EXISTS (SELECT 1 FROM clarifications WHERE reply_to_id = c.id),
           c.shows_question, (SELECT text FROM clarifications WHERE id = c.reply_to_id AND c.shows_question)
    FROM clarifications c
    LEFT JOIN contest_problems p ON p.contest_id = c.contest_id AND p.problem_id = c.problem_id
    LEFT JOIN teams t ON t.id = coalesce(c.from_team_id, c.to_team_id) )";

Clarification read_clarification(Row& row) {
    Clarification read;
    row.read(read.id, read.contest, read.problem, read.from_team, read.to_team, read.reply_to, read.text, read.time,
             read.label, read.team_name, read.answered, read.shows_question, read.question);
    return read;
}

}  // namespace

std::optional<Team> find_team(Connection& db, Id id) {
    return select_team(db, "t.id = ?", {id});
}

std::optional<Team> team_with_code(Connection& db, const std::string& join_code) {
    return select_team(db, "t.join_code = ?", {join_code});
}

std::optional<Team> team_named(Connection& db, const std::string& contest, const std::string& name) {
    return select_team(db,
                       "t.contest_id = ? AND virtual_start IS NULL AND ? COLLATE NOCASE IN (t.name, t.display_name)",
                       {contest, name});
}

std::optional<Team> team_of(Connection& db, const std::string& contest, Id account) {
    return select_team(db, has_member + " AND virtual_start IS NULL", {contest, account});
}

bool has_team(Connection& db, const std::string& contest, Id account) {
    return db.scalar<bool>(R"(SELECT 1 FROM team_members CROSS JOIN teams ON id = team_id
                              WHERE account_id = ? AND contest_id = ? AND virtual_start IS NULL)",
                           {account, contest});
}

std::optional<Team> virtual_team_of(Connection& db, const std::string& contest, Id account) {
    return select_team(db, has_member + " AND virtual_start IS NOT NULL", {contest, account});
}

std::vector<Team> all_teams(Connection& db, const std::string& contest) {
    return select_teams(db, "t.contest_id = ?", {contest});
}

std::vector<Id> contest_people(Connection& db, const std::string& contest) {
    return db.column<Id>(R"(
        SELECT account_id FROM teams JOIN team_members ON team_id = id WHERE contest_id = ?1
        UNION SELECT account_id FROM contests JOIN group_members USING (group_id) WHERE id = ?1)",
                         {contest});
}

Id add_team(Connection& db, const Team& team) {
    const Id id = db.insert("INSERT INTO teams (contest_id, name, join_code, virtual_start) VALUES (?, ?, ?, ?)",
                            {team.contest, team.name, null_if_empty(team.join_code), team.virtual_start});
    for (const Account& member : team.members) add_member(db, id, member.id);
    return id;
}

void copy_team(Connection& db, const Team& team, const std::string& contest, const std::string& join_code) {
    const Id id = add_team(db, {0, contest, team.name, join_code, std::nullopt, team.members});
    db.run("UPDATE teams SET hidden = ?, hidden_reason = ? WHERE id = ?",
           {team.hidden, null_if_empty(team.hidden_reason), id});
}

void add_member(Connection& db, Id team, Id account) {
    db.run("INSERT INTO team_members VALUES (?, ?)", {team, account});
}

void start_own_clock(Connection& db, Id team, Instant time) {
    db.run("UPDATE teams SET own_start = ? WHERE id = ?", {time, team});
}

void rename_team(Connection& db, Id team, const std::string& name) {
    db.run("UPDATE teams SET name = ?, display_name = NULL WHERE id = ?", {name, team});
}

void delete_team(Connection& db, Id team) {
    db.run("DELETE FROM teams WHERE id = ?", {team});
}

void remove_member(Connection& db, Id team, Id account) {
    db.run("DELETE FROM team_members WHERE team_id = ? AND account_id = ?", {team, account});
    db.run("DELETE FROM teams WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM team_members WHERE team_id = ?1)", {team});
}

std::vector<std::string> rename_own_teams(Connection& db, const Account& member, const std::string& name) {
    return db.column<std::string>(R"(
        UPDATE teams SET name = ? WHERE name = ? AND id IN (SELECT team_id FROM team_members WHERE account_id = ?)
        RETURNING contest_id)",
                                  {name, member.name, member.id});
}

Id add_clarification(Connection& db, const Clarification& clarification) {
    return db.insert(
        R"(INSERT INTO clarifications (contest_id, problem_id, from_team_id, to_team_id, reply_to_id, text,
                                                    sent_at, shows_question) VALUES (?, ?, ?, ?, ?, ?, ?, ?))",
        {clarification.contest, null_if_empty(clarification.problem), clarification.from_team, clarification.to_team,
         clarification.reply_to, clarification.text, clarification.time, clarification.shows_question});
}

std::optional<Clarification> find_clarification(Connection& db, Id id) {
    return db.one(clarification_query + "WHERE c.id = ?", {id}, read_clarification);
}

std::vector<Clarification> all_clarifications(Connection& db, const std::string& contest) {
    return db.all(clarification_query + "WHERE c.contest_id = ? ORDER BY c.id DESC", {contest}, read_clarification);
}

std::vector<Clarification> clarifications_for(Connection& db, const std::string& contest, std::optional<Id> team) {
    return db.all(clarification_query + "WHERE c.contest_id = ? AND (t.id IS NULL OR t.id = ?) ORDER BY c.id DESC",
                  {contest, team}, read_clarification);
}

Id last_read_clarification(Connection& db, Id account, const std::string& contest) {
    return db.scalar<Id>("SELECT last_read_id FROM clarification_reads WHERE account_id = ? AND contest_id = ?",
                         {account, contest});
}

void set_last_read_clarification(Connection& db, Id account, const std::string& contest, Id clarification) {
    db.run(R"(INSERT INTO clarification_reads VALUES (?1, ?2, ?3)
              ON CONFLICT (account_id, contest_id) DO UPDATE SET last_read_id = max(last_read_id, ?3))",
           {account, contest, clarification});
}

std::optional<Id> team_with_imported_id(Connection& db, const std::string& contest, const std::string& id) {
    return db.scalar<std::optional<Id>>("SELECT id FROM teams WHERE contest_id = ? AND imported_id = ?", {contest, id});
}

}  // namespace gavel::store
