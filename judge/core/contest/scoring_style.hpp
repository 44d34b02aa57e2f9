#pragma once

#include <array>

#include "judge/core/contest/csv.hpp"
#include "judge/core/contest/standings.hpp"

// All that differs between ways to score a contest. A new style is a file in styles/ and an entry in scoring_style.cpp.
namespace gavel {

/// An attempt as the viewpoint knows it. A style reads nothing else, so it cannot reveal a hidden verdict.
struct VisibleAttempt {
    ContestTime time;
    std::int64_t id;
    std::size_t row;
    std::size_t problem;
    bool hidden;
    std::optional<Verdict> verdict;  ///< Absent while pending.
    const Earned* earned;            ///< Null while pending.
    ContestTime lateness;            ///< Since its team's deadline, so negative if it came in time.

    /// Counts it as pending or judged. True if its verdict is known and affects the score.
    bool count_in(StandingsCell& cell) const;
};

/// One team's row while attempts are added in order of arrival.
struct TeamScore {
    StandingsRow row;
    std::vector<RaceStep> steps;
    std::string name_key;
    /// For each problem, the time and id of its first attempt that is accepted, or is pending and so may be. Left
    /// empty by a style without a first to solve. The mark stays only with the team whose attempt is the earliest.
    std::vector<std::optional<std::pair<ContestTime, std::int64_t>>> first_chances;

    /// Notes that `attempt` raised the team's total.
    void record_gain(const VisibleAttempt& attempt, std::int64_t total);
};

/// How a page shows a cell that has attempts.
struct CellLook {
    std::string_view tone;  ///< "first", "good", "partial", "bad" or "pending"
    std::string figure;
    std::string_view meaning;  ///< Read out before the figure.
};

struct ScoringStyle {
    struct TotalColumn {
        std::string_view heading;
        std::string_view page_heading;
        std::string (*text)(const StandingsRow&);
    };
    struct CsvColumn {
        std::string_view suffix;  ///< Its heading is the problem's label with this.
        std::string (*text)(const StandingsCell&);
    };
    struct LegendEntry {
        std::string_view tone;
        std::string_view text;
    };

    std::string_view code;             ///< As it is stored: "icpc".
    std::string_view scoreboard_type;  ///< The value of that setting: "pass-fail".
    std::string_view title;            ///< "ICPC"
    std::string_view summary;          ///< For a host who chooses a style.
    std::string_view rule;             ///< For the contest's page. `{penalty}` stands for the penalty time.
    /// Submissions earn points. Otherwise they pass or fail, with a penalty and a first to solve.
    bool has_points = false;
    /// Its scores are grades: late work may count, and a contestant sees nobody else's.
    bool is_homework = false;

    /// Fills in `teams`, which are those of `results`, from the attempts in order of arrival. No team's score may
    /// depend on another's attempts.
    void (*score)(std::vector<TeamScore>& teams, const std::vector<VisibleAttempt>& attempts, const Results& results);
    std::array<std::int64_t, 3> (*rank_key)(const StandingsRow&);  ///< Smaller is better; equal is a tie.

    std::vector<TotalColumn> totals;  ///< Between a team's name and its cells.
    CellLook (*cell_look)(const StandingsCell&, const StandingsColumn&);
    std::vector<LegendEntry> legend;
    std::string (*judged_text)(const StandingsCell&);  ///< For a terminal, of a cell that has judged attempts.
    std::vector<CsvColumn> csv_columns;                ///< For each problem.
    std::string (*race_text)(std::int64_t total);

    /// The nearer of the Contest API's two types of scoreboard.
    std::string_view clics_type() const { return has_points ? "score" : "pass-fail"; }
};

std::vector<const ScoringStyle*> scoring_styles();

/// Also gives the grades of a contest in any other style.
const ScoringStyle* homework_style();

/// By its code or its scoreboard type. Null if there is none.
const ScoringStyle* find_scoring_style(std::string_view name);

/// For a terminal: the style's text, and "?1" for a pending attempt.
std::string cell_text(const ScoringStyle& style, const StandingsCell& cell);

/// A row of headings, then one for each team. `labels` are those of the problems.
std::vector<CsvRow> standings_table(const Standings& standings, const std::vector<std::string>& labels);

}  // namespace gavel
