#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <tuple>

#include "judge/core/contest/scoring_style.hpp"
#include "judge/core/contest/standings.hpp"
#include "tests/core/below.hpp"

namespace gavel {
namespace {

using namespace std::chrono_literals;
using std::chrono::minutes;

/// Few distinct times, on both sides of each minute, so that ties and boundaries are common.
ContestTime any_time() {
    return minutes(below(12)) - ContestTime(below(2));
}

void judge_at_random(Attempt& attempt) {
    const std::vector<std::optional<Verdict>> verdicts{Verdict::AC,  Verdict::AC, Verdict::AC, Verdict::WA,
                                                       Verdict::TLE, Verdict::CE, Verdict::JE, std::nullopt};
    attempt.verdict = verdicts[below(8)];
    attempt.earned.subtasks = {below(3) * 1000, below(2) * 3000};
    attempt.earned.total = attempt.earned.subtasks[0] + attempt.earned.subtasks[1];
}

Results any_results() {
    Results results{.style = below(2) == 0 ? find_scoring_style("icpc") : find_scoring_style("ioi"),
                    .duration = 10min,
                    .penalty = minutes(below(3)),
                    .problems = 3};
    for (int team = 0; team < 5; ++team) results.teams.push_back({team, std::string(1, 'a' + team), minutes(below(2))});
    for (int id = below(40); id > 0; --id) {
        judge_at_random(results.attempts.emplace_back(Attempt{id, below(5), std::size_t(below(3)), any_time()}));
    }
    return results;
}

Viewpoint any_viewpoint() {
    Viewpoint viewpoint;
    if (below(3) == 0) viewpoint.as_at = any_time();
    if (below(4) != 0) viewpoint.freeze = minutes(below(10));
    if (below(2) == 0) viewpoint.own_team = below(5);
    for (int count = below(3); count > 0; --count) viewpoint.revealed.insert({below(5), std::size_t(below(3))});
    return viewpoint;
}

/// The rules, one question at a time, each answered by looking at every attempt.
struct NaiveRules {
    Results results;
    Viewpoint viewpoint;

    static bool before(const Attempt& a, const Attempt& b) { return std::tie(a.time, a.id) < std::tie(b.time, b.id); }

    bool counts(const Attempt& a) const {
        return a.time >= 0ms && a.time < results.duration && a.time <= viewpoint.as_at.value_or(a.time);
    }

    bool hidden(const Attempt& a) const {
        if (viewpoint.own_team == a.team || viewpoint.revealed.contains({a.team, a.problem})) return false;
        return a.time >= viewpoint.freeze.value_or(results.duration);
    }

    bool pending(const Attempt& a) const { return hidden(a) || !a.verdict || a.verdict == Verdict::JE; }
    bool judged(const Attempt& a) const { return !pending(a) && a.verdict != Verdict::CE; }
    bool accepted(const Attempt& a) const { return judged(a) && a.verdict == Verdict::AC; }

    int count(const std::function<bool(const Attempt&)>& test) const {
        return std::count_if(results.attempts.begin(), results.attempts.end(),
                             [&](const Attempt& a) { return counts(a) && test(a); });
    }

    /// The IOI score of the attempts that pass `test`.
    Centipoints score(const std::function<bool(const Attempt&)>& test) const {
        Centipoints best[2] = {};
        for (const Attempt& a : results.attempts) {
            if (!counts(a) || !judged(a) || !test(a)) continue;
            for (const int subtask : {0, 1}) best[subtask] = std::max(best[subtask], a.earned.subtasks[subtask]);
        }
        return best[0] + best[1];
    }

    StandingsCell cell(std::int64_t team, std::size_t problem) const {
        const bool icpc = results.style == find_scoring_style("icpc");
        const auto own = [&](const Attempt& a) { return a.team == team && a.problem == problem; };
        const auto matters = [&](const Attempt& a) {
            return own(a) &&
                   (!icpc || count([&](const Attempt& b) { return own(b) && accepted(b) && before(b, a); }) == 0);
        };
        StandingsCell cell{.judged = count([&](const Attempt& a) { return matters(a) && judged(a); }),
                           .pending = count([&](const Attempt& a) { return matters(a) && pending(a); }),
                           .solved = count([&](const Attempt& a) { return own(a) && accepted(a); }) > 0,
                           .frozen = count([&](const Attempt& a) { return matters(a) && hidden(a); }) > 0,
                           .score = icpc ? 0 : score(own)};
        while (score([&](const Attempt& a) { return own(a) && a.time < cell.time + 1min; }) < cell.score) ++cell.time;
        for (const Attempt& a : results.attempts) {
            if (!icpc || !counts(a) || !matters(a) || !accepted(a)) continue;
            cell.time = minutes(a.time / 1min);
            cell.first_to_solve = count([&](const Attempt& b) {
                                      return b.problem == problem && before(b, a) && (accepted(b) || pending(b));
                                  }) == 0;
        }
        return cell;
    }

    StandingsRow row(const Entrant& team) const {
        StandingsRow row{.team = team.id, .name = team.name};
        for (std::size_t problem = 0; problem < results.problems; ++problem) {
            const StandingsCell& added = row.cells.emplace_back(cell(team.id, problem));
            row.solved += added.solved ? 1 : 0;
            row.score += added.score;
            row.last_gain = std::max(row.last_gain, added.time);
            if (added.solved) row.penalty += added.time + (added.judged - 1) * results.penalty;
        }
        row.penalty = results.style == find_scoring_style("icpc") ? row.penalty + team.adjustment : 0min;
        return row;
    }

    bool beats(const StandingsRow& a, const StandingsRow& b) const {
        if (results.style == find_scoring_style("ioi")) return a.score > b.score;
        if (a.solved != b.solved) return a.solved > b.solved;
        return a.penalty != b.penalty ? a.penalty < b.penalty : a.last_gain < b.last_gain;
    }

    std::vector<StandingsRow> rows() const {
        std::vector<StandingsRow> rows(results.teams.size());
        std::transform(results.teams.begin(), results.teams.end(), rows.begin(),
                       [&](const Entrant& team) { return row(team); });
        for (StandingsRow& row : rows) {
            row.rank = 1 + std::count_if(rows.begin(), rows.end(),
                                         [&](const StandingsRow& other) { return beats(other, row); });
        }
        std::ranges::stable_sort(rows, {}, &StandingsRow::rank);
        return rows;
    }
};

RC_GTEST_PROP(StandingsProperty, AgreeWithTheNaiveRules, ()) {
    const NaiveRules naive{any_results(), any_viewpoint()};
    RC_ASSERT(compute_standings(naive.results, naive.viewpoint).rows == naive.rows());
}

RC_GTEST_PROP(StandingsProperty, UpdatedTeamByTeamTheyEqualThoseComputedAnew, ()) {
    NaiveRules naive{any_results(), any_viewpoint()};
    const std::vector<Attempt> arriving = std::exchange(naive.results.attempts, {});
    LiveStandings live(naive.results, naive.viewpoint);
    for (const Attempt& attempt : arriving) {
        naive.results.attempts.push_back(attempt);
        Results of_team = naive.results;
        std::erase_if(of_team.teams, [&](const Entrant& team) { return team.id != attempt.team; });
        live.update(of_team);
        RC_ASSERT(live.standings() == compute_standings(naive.results, naive.viewpoint));
    }
    RC_ASSERT(live.standings().rows == naive.rows());
}

RC_GTEST_PROP(StandingsProperty, HiddenVerdictsChangeNothing, ()) {
    const NaiveRules naive{any_results(), any_viewpoint()};
    Results other = naive.results;
    for (Attempt& attempt : other.attempts) {
        if (naive.hidden(attempt)) judge_at_random(attempt);
    }
    RC_ASSERT(compute_standings(other, naive.viewpoint) == compute_standings(naive.results, naive.viewpoint));
}

RC_GTEST_PROP(StandingsProperty, AStepwiseThawEndsWithTheStaffsStandings, ()) {
    const Results results = any_results();
    Viewpoint viewpoint{.freeze = minutes(below(10))};
    while (const auto step = next_to_reveal(compute_standings(results, viewpoint))) {
        RC_ASSERT(viewpoint.revealed.insert(*step).second);
    }
    RC_ASSERT(compute_standings(results, viewpoint) == compute_standings(results));
}

RC_GTEST_PROP(StandingsProperty, TheRaceShowsTheTotalsOfItsTime, ()) {
    const Results results = any_results();
    const ContestTime time = any_time();
    const Standings then = compute_standings(results, {.as_at = time});
    for (const RaceLine& line : compute_standings(results).race) {
        std::int64_t total = 0;
        for (const RaceStep& step : line.steps) total = step.time <= time ? step.total : total;
        const StandingsRow& row = *std::ranges::find(then.rows, line.team, &StandingsRow::team);
        RC_ASSERT(total == (results.style == find_scoring_style("icpc") ? row.solved : row.score));
    }
}

}  // namespace
}  // namespace gavel
