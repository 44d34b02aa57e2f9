#include "judge/web/http/rendered_board.hpp"

#include <span>

namespace gavel::web {

const BodyParts& RowBlocks::update(const std::vector<StandingsRow>& rows,
                                   const std::function<std::string(const StandingsRow&)>& write) {
    // Smaller blocks compress worse.
    constexpr std::size_t rows_per_block = 32;
    if (rows.size() != rows_.size()) blocks_.clear();
    rows_.resize(rows.size());
    blocks_.resize((rows.size() + rows_per_block - 1) / rows_per_block);
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        const std::size_t first = block * rows_per_block;
        const auto latest = std::span(rows).subspan(first, std::min(rows_per_block, rows.size() - first));
        const auto known = std::span(rows_).subspan(first, latest.size());
        if (blocks_[block] && std::ranges::equal(latest, known)) continue;
        std::string text;
        for (const StandingsRow& row : latest) text += write(row);
        blocks_[block] = std::make_shared<BodyPart>(std::move(text));
        std::ranges::copy(latest, known.begin());
    }
    return blocks_;
}

}  // namespace gavel::web
