#pragma once

#include "judge/service/scoreboards/scoreboards.hpp"
#include "judge/web/http/cached_body.hpp"

namespace gavel::web {

/// A scoreboard's rows as text, in blocks. A change writes and compresses only the blocks that it touches.
class RowBlocks {
public:
    /// `write` is given an element of `rows`. Its text must depend on nothing but that row and its place.
    const BodyParts& update(const std::vector<StandingsRow>& rows,
                            const std::function<std::string(const StandingsRow&)>& write);

private:
    std::vector<StandingsRow> rows_;
    BodyParts blocks_;
};

/// What `make(blocks, previous)` makes of `board` or of a later version of it. It is called once for each version that
/// someone asks for, with the blocks and the result of the last call, which is null at first.
template <class Made>
std::shared_ptr<const Made> rendering_of(const service::Scoreboard& board, const std::string& name, const auto& make) {
    struct Kept {
        std::int64_t version = 0;
        RowBlocks blocks;
        std::shared_ptr<const Made> made;
    };
    return board.renderings->with<Kept>(name, [&](Kept& kept) {
        if (kept.version < board.version) {
            kept.made = std::make_shared<const Made>(make(kept.blocks, kept.made.get()));
            kept.version = board.version;
        }
        return kept.made;
    });
}

}  // namespace gavel::web
