#include <fmt/core.h>

#include <algorithm>

#include "judge/core/contest/scoring_style.hpp"
#include "judge/web/http/forms.hpp"
#include "judge/web/pages/common/presenters.hpp"
#include "judge/web/pages/common/problem_search.hpp"
#include "judge/web/pages/page_routes.hpp"
#include "judge/web/pages/race_plot.hpp"
#include "judge/web/pages/scoreboard_rows.hpp"

namespace gavel::web {
namespace {

using Board = std::shared_ptr<const service::Scoreboard>;

/// As in scoreboard.css.
constexpr std::size_t rows_shown_at_first = 150;

Value::List present_columns(const service::Scoreboard& board, const service::ContestView& view) {
    return list_of(board.problems, [&](const ContestProblem& problem) {
        const StandingsColumn& column = board.standings.columns.at(&problem - board.problems.data());
        const auto summary =
            std::find_if(view.problems.begin(), view.problems.end(),
                         [&](const service::ProblemSummary& one) { return one.id == problem.problem; });
        return Value{{"id", problem.problem},
                     {"label", problem.label},
                     {"colour", problem.colour},
                     {"title", summary == view.problems.end() ? "" : summary->title},
                     {"url", problem_url(view.contest.id, problem.label)},
                     {"solvers", column.solved},
                     {"triers", column.tried}};
    });
}

Value present_board(const Board& board, const service::ContestView& view, bool is_virtual = false) {
    const ScoringStyle& style = *board->standings.style;
    const auto& own = is_virtual ? view.virtual_team : view.team;
    return {{"columns", present_columns(*board, view)},
            {"has_teams", !board->standings.rows.empty()},
            {"totals", present_totals(style, [](const auto& total) { return total.page_heading; })},
            {"legend", list_of(style.legend,
                               [](const auto& entry) {
                                   return Value{{"tone", entry.tone}, {"text", entry.text}};
                               })},
            {"own_team", own ? Value(own->id) : Value()}};
}

service::BoardView view_in(const PageContext& context) {
    using service::BoardView;
    const std::string wanted = context.request.query.get("view");
    return wanted == "public"    ? BoardView::published
           : wanted == "virtual" ? BoardView::virtual_run
                                 : BoardView::automatic;
}

Board board_in(const PageContext& context) {
    return context.service.scoreboards.view(context.caller, context.contest_id(), view_in(context));
}

std::size_t page_in(const PageContext& context, const ScoreboardRows& rows) {
    return std::clamp<std::size_t>(context.request.query.count("page").value_or(1), 1, rows.pages.size());
}

Response rows_fragment(const PageContext& context) {
    const auto rows = rows_of(board_in(context));
    return rows->pages[page_in(context, *rows) - 1].fragment.answer(context.request);
}

Response scoreboard_page(const PageContext& context) {
    const service::ContestView view = context.contest();
    const Schedule& schedule = view.contest.schedule;
    // Someone's virtual run stays on their board after its end.
    const bool has_run = view.virtual_team && view.phase == Phase::finished;
    const std::string wanted =
        has_run && !context.request.query.has("view") ? "virtual" : context.request.query.get("view");
    const Board board = context.service.scoreboards.view(
        context.caller, view.contest.id, wanted == "virtual" ? service::BoardView::virtual_run : view_in(context));
    const auto rows = rows_of(board);
    const std::size_t number = page_in(context, *rows);
    const std::string rows_url =
        fmt::format("{}/scoreboard/rows?view={}&page={}", contest_url(view.contest.id), url_encode(wanted), number);
    const bool oversees =
        context.caller.may(service::Permission::see_frozen_results, service::Scope::contest(view.contest.id));
    const ContestTime elapsed =
        std::chrono::ceil<std::chrono::minutes>(board->as_at.value_or(view.now - schedule.start));
    const bool frozen = is_frozen(view.phase);
    const bool is_virtual = board->as_at || wanted == "virtual";
    return page(context, {"Scoreboard", "contest/scoreboard", view, true}, "scoreboard",
                present_board(board, view, is_virtual)
                    .with({{"rows", context.is_refresh() ? Value() : joined_text(rows->pages[number - 1].rows)},
                           {"pager", present_pager(context.request.query, number, number < rows->pages.size())},
                           {"view", url_encode(wanted)},
                           {"hides_others", view.hides_others},
                           {"shows_virtual_runs", is_virtual && oversees},
                           {"offers_virtual_runs", !is_virtual && oversees && view.phase == Phase::finished &&
                                                       !view.contest.style->is_homework},
                           {"rows_url", rows_url},
                           {"submissions_url", context.caller.may(service::Permission::read_all_submissions,
                                                                  service::Scope::contest(view.contest.id))
                                                   ? contest_url(view.contest.id) + "/submissions"
                                                   : ""},
                           {"team_count", board->standings.rows.size()},
                           {"is_long", board->standings.rows.size() > rows_shown_at_first},
                           {"race", race_plot(board->standings, std::min(elapsed, schedule.duration))},
                           {"hides_verdicts", board->frozen && (frozen || board->as_at)},
                           {"freeze_length", length_text(schedule.freeze_duration)},
                           {"sees_through_freeze", frozen && !board->frozen},
                           {"is_virtual", is_virtual},
                           {"is_moving", board->as_at && view.in_virtual_run},
                           {"has_virtual_run", view.virtual_team && !is_virtual}}));
}

Response standings_file(const PageContext& context) {
    return download(context.service.scoreboards.csv(context.caller, context.contest_id(), view_in(context)),
                    "text/csv; charset=utf-8", context.contest_id() + "-standings.csv");
}

Response reveal_page(const PageContext& context) {
    context.require(service::Permission::thaw_scoreboards);
    const service::ContestView view = context.contest();
    const Board board =
        context.service.scoreboards.view(context.caller, view.contest.id, service::BoardView::published);
    const auto next = view.phase == Phase::awaiting_thaw ? next_to_reveal(board->standings) : std::nullopt;
    return page(context, {"Reveal", "contest/scoreboard", view, true}, "host/reveal",
                present_board(board, view)
                    .with({{"rows", rows_of(board)->whole()},
                           {"next", next ? Value{{"team", next->team}, {"problem", next->problem}} : Value()},
                           {"is_final", view.phase == Phase::finished}}));
}

Response reveal_step(const PageContext& context) {
    context.service.scoreboards.thaw_step(context.caller, context.contest_id());
    return redirect(contest_url(context.contest_id()) + "/reveal");
}

Response thaw(const PageContext& context) {
    context.service.scoreboards.thaw(context.caller, context.contest_id());
    return redirect(contest_url(context.contest_id()) + "/scoreboard", Flash::thawed);
}

}  // namespace

void add_scoreboard_pages(Pages& pages) {
    pages.get("/contests/{contest}/scoreboard", scoreboard_page);
    pages.get("/contests/{contest}/scoreboard/rows", rows_fragment);
    pages.get("/contests/{contest}/standings.csv", standings_file);
    pages.get("/contests/{contest}/reveal", reveal_page);
    pages.post("/contests/{contest}/reveal", reveal_step, reveal_page);
    pages.post("/contests/{contest}/thaw", thaw, scoreboard_page);
}

}  // namespace gavel::web
