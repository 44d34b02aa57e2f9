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

std::string render_row(const StandingsRow& row, const Standings& standings) {
    const ScoringStyle& style = *standings.style;
    const auto cells = list_of(row.cells, [&](const StandingsCell& cell) {
        return present_cell(cell, standings.columns.at(&cell - row.cells.data()), style);
    });
    return render("scoreboard_row",
                  {{"team", row.team},
                   {"rank", row.rank},
                   {"name", row.name},
                   {"totals", present_totals(style, [&](const auto& total) { return total.text(row); })},
                   {"cells", cells}});
}

ScoreboardRows::Page page_of_rows(const BodyParts& rows) {
    const std::string frame = render("scoreboard_rows", {{"rows", "|"}});
    const std::size_t place = frame.find('|');
    return {rows, {"text/html; charset=utf-8", frame.substr(0, place), rows, frame.substr(place + 1)}};
}

ScoreboardRows render_rows(const Standings& standings, RowBlocks& blocks, const ScoreboardRows* previous) {
    ScoreboardRows rows;
    for (const StandingsColumn& column : standings.columns) rows.best_scores.push_back(column.best_score);
    if (previous != nullptr && previous->best_scores != rows.best_scores) blocks = {};
    BodyParts page;
    std::size_t size = 0;
    for (const auto& block :
         blocks.update(standings.rows, [&](const auto& row) { return render_row(row, standings); })) {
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
