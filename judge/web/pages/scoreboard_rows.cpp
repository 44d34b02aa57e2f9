#include "judge/web/pages/scoreboard_rows.hpp"

#include <fmt/core.h>

#include "judge/core/contest/scoring_style.hpp"
#include "judge/web/http/rendered_board.hpp"
#include "judge/web/pages/common/template_value.hpp"

namespace gavel::web {
namespace {

std::string tries_text(const StandingsCell& cell) {
    if (cell.pending == 0) return fmt::format("{} {}", cell.judged, cell.judged == 1 ? "try" : "tries");
    return cell.judged == 0 ? fmt::format("{} new", cell.pending)
                            : fmt::format("{} + {} new", cell.judged, cell.pending);
}

Value present_cell(const StandingsCell& cell, const StandingsColumn& column, const ScoringStyle& style) {
    if (cell.judged + cell.pending == 0) return {{"tone", false}};
    const CellLook look = style.cell_look(cell, column);
    return {{"tone", look.tone}, {"figure", look.figure}, {"meaning", look.meaning}, {"tries", tries_text(cell)}};
}

constexpr std::size_t largest_page_of_rows = 900 << 10;

/// Stands in a template for what is filled in later. It comes before any user's text.
constexpr const char* place_mark = "|";

std::string render_unranked(const StandingsRow& row, const Standings& standings) {
    const ScoringStyle& style = *standings.style;
    const auto cells = list_of(row.cells, [&](const StandingsCell& cell) {
        return present_cell(cell, standings.columns.at(&cell - row.cells.data()), style);
    });
    return render("scoreboard_row",
                  {{"team", row.team},
                   {"rank", place_mark},
                   {"name", row.name},
                   {"totals", present_totals(style, [&](const auto& total) { return total.text(row); })},
                   {"cells", cells}});
}

std::string render_row(StandingsRow row, const Standings& standings, ScoreboardRows::UnrankedRow& kept) {
    const int rank = std::exchange(row.rank, 0);
    if (kept.html.empty() || kept.row != row) kept = {row, render_unranked(row, standings)};
    return std::string(kept.html).replace(kept.html.find(place_mark), 1, std::to_string(rank));
}

ScoreboardRows::Page page_of_rows(const BodyParts& rows) {
    const std::string frame = render("scoreboard_rows", {{"rows", place_mark}});
    const std::size_t place = frame.find(place_mark);
    return {rows, {"text/html; charset=utf-8", frame.substr(0, place), rows, frame.substr(place + 1)}};
}

ScoreboardRows render_rows(const Standings& standings, RowBlocks& blocks, const ScoreboardRows* previous) {
    ScoreboardRows rows;
    for (const StandingsColumn& column : standings.columns) rows.best_scores.push_back(column.best_score);
    const bool looks_the_same = previous != nullptr && previous->best_scores == rows.best_scores;
    if (!looks_the_same) blocks = {};
    rows.by_team = looks_the_same ? previous->by_team : std::make_shared<std::map<Id, ScoreboardRows::UnrankedRow>>();
    const auto write = [&](const StandingsRow& row) { return render_row(row, standings, (*rows.by_team)[row.team]); };
    BodyParts page;
    std::size_t size = 0;
    for (const auto& block : blocks.update(standings.rows, write)) {
        size += block->text.size();
        if (size > largest_page_of_rows && !page.empty()) {
            rows.pages.push_back(page_of_rows(std::exchange(page, {})));
            size = block->text.size();
        }
        page.push_back(block);
    }
    rows.pages.push_back(page_of_rows(page));
    return rows;
}

}  // namespace

std::shared_ptr<const ScoreboardRows> rows_of(const std::shared_ptr<const service::Scoreboard>& board) {
    return rendering_of<ScoreboardRows>(*board, "page", [&](RowBlocks& blocks, const ScoreboardRows* previous) {
        return render_rows(board->standings, blocks, previous);
    });
}

}  // namespace gavel::web
