#include "judge/web/clics/scoreboard.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/contest/scoring_style.hpp"
#include "judge/core/contest/unicode.hpp"
#include "judge/service/clock.hpp"
#include "judge/service/names.hpp"
#include "judge/web/http/rendered_board.hpp"

// Written as text: a tree of JSON values for a thousand teams would take several times as long.
namespace gavel::web::clics {
namespace {

std::string time_member(bool has_gained, std::chrono::minutes time) {
    return has_gained ? fmt::format(R"(,"time":{})", time.count()) : "";
}

std::string cell_json(const StandingsCell& cell, const std::string& problem, bool is_pass_fail) {
    return fmt::format(
        R"({{"problem_id":"{}","num_judged":{},"num_pending":{},{}{}}})", problem, cell.judged, cell.pending,
        is_pass_fail ? fmt::format(R"("solved":{})", cell.solved) : R"("score":)" + points_text(cell.score),
        time_member(is_pass_fail ? cell.solved : cell.score > 0, cell.time));
}

std::string row_text(const service::Scoreboard& board, const StandingsRow& row, const std::string& team) {
    const bool is_pass_fail = !board.standings.style->has_points;
    const std::string score = is_pass_fail
                                  ? fmt::format(R"("num_solved":{},"total_time":{})", row.solved, row.penalty.count())
                                  : R"("score":)" + points_text(row.score);
    std::string text = fmt::format(R"({{"rank":{},"team_id":"{}","score":{{{}{}}},"problems":[)", row.rank, team, score,
                                   time_member(!is_pass_fail || row.solved > 0, row.last_gain));
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (column > 0) text += ',';
        text += cell_json(row.cells[column], board.problems[column].problem, is_pass_fail);
    }
    return text + "]}";
}

struct ClicsRow {
    const StandingsRow* row;
    const ClicsTeam* team;
    std::string order;  ///< Within its rank.
};

/// The Contest API orders the teams of one rank by their own names, and the board by those that it displays.
std::vector<ClicsRow> clics_rows(const service::Scoreboard& board, const service::ClicsOverview& overview,
                                 const std::string& group) {
    std::map<Id, const ClicsTeam*> teams;
    for (const ClicsTeam& team : overview.teams) {
        if (group.empty() || std::ranges::count(team.groups, group) > 0) teams[team.row] = &team;
    }
    std::vector<ClicsRow> rows;
    for (const StandingsRow& row : board.standings.rows) {
        if (const auto team = teams.find(row.team); team != teams.end()) rows.push_back({&row, team->second});
    }
    if (std::ranges::all_of(rows, [](const ClicsRow& one) { return one.row->name == one.team->name; })) return rows;
    for (ClicsRow& one : rows) one.order = collation_key(one.team->name);
    std::stable_sort(rows.begin(), rows.end(), [](const ClicsRow& a, const ClicsRow& b) {
        return std::tie(a.row->rank, a.order) < std::tie(b.row->rank, b.order);
    });
    return rows;
}

/// A group is ranked on its own.
CachedBody scoreboard_body(const service::Scoreboard& board, const service::ClicsOverview& overview,
                           const std::string& group, RowBlocks& blocks) {
    const std::vector<ClicsRow> listed = clics_rows(board, overview, group);
    std::vector<StandingsRow> rows;
    rows.reserve(listed.size());
    int rank = 0;
    int overall_rank = 0;
    for (const ClicsRow& one : listed) {
        if (std::exchange(overall_rank, one.row->rank) != one.row->rank) rank = static_cast<int>(rows.size()) + 1;
        rows.emplace_back(*one.row).rank = rank;
    }
    const auto write = [&](const StandingsRow& row) {
        const std::size_t place = &row - rows.data();
        return (place == 0 ? "" : ",") + row_text(board, row, listed[place].team->id);
    };
    const Instant time = service::now();
    return {"application/json", fmt::format(R"("state":{},"rows":[)", text_of(state_json(overview.state))),
            blocks.update(rows, write), "]}\n",
            fmt::format(R"({{"time":"{}","contest_time":"{}",)", time_text(time),
                        reltime_text(time - overview.contest.schedule.start))};
}

std::shared_ptr<const service::Scoreboard> board_for(const ApiContext& context, service::BoardView view) {
    try {
        return context.service.scoreboards.view(context.caller, context.contest, view);
    } catch (const service::Refusal&) {
        context.service.clics_contests.find(context.caller, context.contest);  // Refuses as every other endpoint does.
        throw;
    }
}

Response answer_with(const service::Scoreboard& board, const ApiContext& context, const Request& request) {
    struct Rendering {
        std::shared_ptr<const service::ClicsOverview> overview;  ///< No submission or verdict changes it.
        CachedBody body;
    };
    const std::string group = request.query.get("group_id");
    const auto read_overview = [&] { return context.service.clics_contests.overview(context.caller, context.contest); };
    if (!group.empty() && std::ranges::count(read_overview().groups, group, &Affiliation::id) == 0)
        throw InputError(fmt::format("group_id: there is no group {}; 'groups' lists them", service::in_quotes(group)));
    const auto make = [&](RowBlocks& blocks, const Rendering* previous) {
        const auto overview =
            previous != nullptr ? previous->overview : std::make_shared<const service::ClicsOverview>(read_overview());
        return Rendering{overview, scoreboard_body(board, *overview, group, blocks)};
    };
    return rendering_of<Rendering>(board, "clics " + group, make)->body.answer(request);
}

}  // namespace

std::string scoreboard_text(const ApiContext& context) {
    const auto board = board_for(context, clics_board_view(context.caller, context.contest));
    RowBlocks blocks;
    const service::ClicsOverview overview = context.service.clics_contests.overview(context.caller, context.contest);
    return scoreboard_body(*board, overview, "", blocks).answer({}).body;
}

Response answer_with_scoreboard(const ApiContext& context, const Request& request) {
    const auto view = request.query.flag("public") ? service::BoardView::published
                                                   : clics_board_view(context.caller, context.contest);
    return answer_with(*board_for(context, view), context, request);
}

}  // namespace gavel::web::clics
