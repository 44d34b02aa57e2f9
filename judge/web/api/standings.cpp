#include <fmt/format.h>

#include "judge/core/contest/scoring_style.hpp"
#include "judge/core/text.hpp"
#include "judge/web/api/json.hpp"
#include "judge/web/http/rendered_board.hpp"

namespace gavel::web::api {
namespace {

// Written as text: a tree of JSON values takes several times as long, while all readers wait.
std::string text_of_row(const StandingsRow& row, const ScoringStyle& style) {
    Json totals = Json::array();
    for (const auto& total : style.totals) totals.push_back(total.text(row));
    const auto points = [](Centipoints score) { return score == 0 ? "0.0" : Json(in_points(score)).dump(); };
    std::string text = fmt::format(
        R"({{"rank":{},"team":{},"name":{},"solved":{},"penalty":{},"score":{},"totals":{},"cells":[)", row.rank,
        row.team, Json(valid_utf8(row.name)).dump(), row.solved, row.penalty.count(), points(row.score), totals.dump());
    for (const StandingsCell& cell : row.cells) {
        if (&cell != row.cells.data()) text += ',';
        fmt::format_to(std::back_inserter(text),
                       R"({{"judged":{},"pending":{},"solved":{},"first_to_solve":{},"frozen":{},"late":{},"score":{},)"
                       R"("minute":{},"text":"{}"}})",
                       cell.judged, cell.pending, cell.solved, cell.first_to_solve, cell.frozen, cell.late,
                       points(cell.score), cell.time.count(), cell_text(style, cell));
    }
    return text + "]}";
}

CachedBody body_of_board(const service::Scoreboard& board, RowBlocks& blocks) {
    const ScoringStyle& style = *board.standings.style;
    Json headings = Json::array();
    for (const auto& total : style.totals) headings.push_back(total.heading);
    std::string head = reply({{"scoreboard_type", style.scoreboard_type},
                              {"totals", std::move(headings)},
                              {"phase", code(board.phase)},
                              {"frozen", board.frozen},
                              {"as_at_ms", json_of(board.as_at)},
                              {"problems", json_of(board.problems)}})
                           .body;
    head.erase(head.rfind('}'));
    const std::vector<StandingsRow>& rows = board.standings.rows;
    const auto write = [&](const StandingsRow& row) {
        return (&row == rows.data() ? "" : ",") + text_of_row(row, style);
    };
    return {"application/json", head + R"(,"rows":[)", blocks.update(rows, write), "]}\n"};
}

}  // namespace

Response reply_with_board(const service::Scoreboard& board, const Request& request) {
    const auto make = [&](RowBlocks& blocks, const CachedBody*) { return body_of_board(board, blocks); };
    return rendering_of<CachedBody>(board, "api", make)->answer(request);
}

Response reply_with_season(const service::Season& season) {
    Json columns = Json::array();
    for (const service::SeasonColumn& column : season.columns)
        columns.push_back(
            {{"contest", column.contest}, {"problem", column.problem.problem}, {"label", column.problem.label}});
    std::string body = R"({"columns":)" + columns.dump() + R"(,"rows":[)";
    for (const service::SeasonRow& row : season.rows) {
        Json marks = Json::array();
        for (const service::SeasonMark mark : row.marks) marks.push_back(code(mark));
        if (&row != season.rows.data()) body += ',';
        body += Json{{"username", row.account.username},
                     {"name", row.account.name},
                     {"solved", row.solved},
                     {"upsolved", row.upsolved},
                     {"marks", std::move(marks)}}
                    .dump();
    }
    body += "]}\n";
    return content(std::move(body), "application/json");
}

}  // namespace gavel::web::api
