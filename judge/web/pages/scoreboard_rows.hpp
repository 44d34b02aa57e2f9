#pragma once

#include "judge/core/contest/scoring_style.hpp"
#include "judge/service/scoreboards/scoreboards.hpp"
#include "judge/web/http/cached_body.hpp"
#include "judge/web/pages/common/template_value.hpp"

namespace gavel::web {

/// The costly part of a scoreboard's page, which is the same for every reader.
struct ScoreboardRows {
    struct Page {
        BodyParts rows;
        CachedBody fragment;  ///< The same rows on their own, for live updates.
    };

    std::vector<Page> pages;  ///< At least one. Only a very large board has more.
    /// A row without its rank, which is all that changes in most rows when a team moves up.
    struct UnrankedRow {
        StandingsRow row;
        std::string html;
    };

    std::shared_ptr<std::map<Id, UnrankedRow>> by_team;  ///< Only for making the next version.
    std::vector<Centipoints> best_scores;                ///< Of the columns. A cell's look depends on them.

    std::string whole() const {
        std::string html;
        for (const Page& page : pages) html += joined_text(page.rows);
        return html;
    }
};

std::shared_ptr<const ScoreboardRows> rows_of(const std::shared_ptr<const service::Scoreboard>& board);

/// A heading or a figure for each of the style's totals. Those after the first break ties, and are set less boldly.
Value::List present_totals(const ScoringStyle& style, auto text_of) {
    return list_of(style.totals, [&](const ScoringStyle::TotalColumn& total) {
        return Value{{"class", &total == style.totals.data() ? "total" : "penalty"}, {"text", text_of(total)}};
    });
}

}  // namespace gavel::web
