#pragma once

#include <optional>
#include <vector>

#include "judge/core/contest/results.hpp"

namespace gavel {

struct StandingsCell {
    int judged = 0;               ///< Without compile errors; in ICPC, up to and including the first accepted attempt.
    int pending = 0;              ///< Unjudged or hidden; in ICPC, only those before the first accepted attempt.
    bool solved = false;          ///< In IOI: it has full marks, or an attempt was accepted. In homework: complete.
    bool first_to_solve = false;  ///< Only in ICPC.
    bool frozen = false;          ///< Some of `pending` are hidden by the freeze.
    Centipoints score = 0;        ///< Not in ICPC.
    std::chrono::minutes time{};  ///< When it was solved (ICPC), or its score last rose (IOI). Without penalty.
    bool late = false;            ///< Some of its points were earned after the deadline.

    bool operator==(const StandingsCell&) const = default;
};

struct StandingsRow {
    int rank = 0;  ///< From 1. Tied teams share one: 1, 2, 2, 4.
    std::int64_t team = 0;
    std::string name;
    int solved = 0;
    std::chrono::minutes penalty{};    ///< ICPC's total time.
    Centipoints score = 0;             ///< Not in ICPC.
    std::chrono::minutes last_gain{};  ///< The latest `time` of its cells.
    std::vector<StandingsCell> cells;

    bool operator==(const StandingsRow&) const = default;
};

/// The sums of one problem's cells.
struct StandingsColumn {
    int solved = 0;  ///< Teams.
    int tried = 0;   ///< Teams with a judged or pending attempt.
    int judged = 0;
    int pending = 0;
    Centipoints best_score = 0;

    bool operator==(const StandingsColumn&) const = default;
};

/// A team's total from `time` on: problems solved (ICPC) or Centipoints (IOI).
struct RaceStep {
    ContestTime time{};
    std::int64_t total = 0;

    bool operator==(const RaceStep&) const = default;
};

struct RaceLine {
    std::int64_t team = 0;
    std::string name;
    std::vector<RaceStep> steps;

    bool operator==(const RaceLine&) const = default;
};

struct Standings {
    const ScoringStyle* style = default_scoring_style();
    std::vector<StandingsRow> rows;  ///< By rank, then by name in Unicode's order, then by id.
    std::vector<StandingsColumn> columns;
    std::vector<RaceLine> race;  ///< Of the first `race_leaders` rows, and of the viewpoint's own team.

    bool operator==(const Standings&) const = default;
};

constexpr std::size_t race_leaders = 8;

/// The standings as seen from `viewpoint`. No part of them depends on a verdict that it hides.
/// Takes O(A log A + T P) for A attempts, T teams and P problems.
Standings compute_standings(const Results& results, const Viewpoint& viewpoint = {});

struct TeamScore;

/// Standings that follow a contest: after a submission or a verdict, only its team is scored again.
class LiveStandings {
public:
    explicit LiveStandings(const Results& results, Viewpoint viewpoint = {});
    ~LiveStandings();

    /// `results` are those of some teams, with all their attempts. A team that is not listed here is passed over.
    void update(const Results& results);

    /// Takes O(T P).
    Standings standings() const;

private:
    void rank();

    const ScoringStyle* style_;
    std::size_t problems_;
    Viewpoint viewpoint_;
    std::vector<TeamScore> teams_;  ///< In the order of the rows.
};

/// The next step of a thaw: the leftmost frozen cell of the lowest row that has one. Add it to the viewpoint's
/// `revealed` and compute the standings again. When there is none, the standings equal the staff's.
std::optional<CellKey> next_to_reveal(const Standings& standings);

}  // namespace gavel
