#pragma once

#include "judge/core/contest/standings.hpp"
#include "judge/service/events/event_hub.hpp"
#include "judge/service/scoreboards/renderings.hpp"
#include "judge/store/tables/contests.hpp"

namespace gavel::service {

enum class BoardView {
    automatic,    ///< For staff, with the hidden verdicts; in a virtual run, `virtual_run`; else `published`.
    published,    ///< What everyone sees.
    virtual_run,  ///< The original teams and the caller's virtual team, as they stood at its elapsed time.
                  ///< For staff, with all virtual teams.
};

struct Scoreboard {
    std::vector<ContestProblem> problems;  ///< The columns. Except for staff, none before the start.
    Standings standings;
    Phase phase = Phase::upcoming;
    bool frozen = false;               ///< This view hides verdicts.
    std::optional<ContestTime> as_at;  ///< The elapsed time, in a virtual run.
    std::shared_ptr<Renderings> renderings = std::make_shared<Renderings>();
    std::int64_t version = 1;  ///< Rises among the boards that share `renderings`.
};

using Scores = std::map<std::string, Centipoints>;

class Scoreboards {
public:
    Scoreboards(Database& database, EventHub& events) : database_(database), events_(events) {}

    /// Returns the same object until something that it shows changes.
    std::shared_ptr<const Scoreboard> view(const Caller& caller, const std::string& contest,
                                           BoardView view = BoardView::automatic);

    /// The score of the caller's team on each problem of a contest with points, by id, also during the freeze. Else
    /// empty.
    Scores own_scores(const Caller& caller, const std::string& contest);

    /// Safe to open in a spreadsheet.
    std::string csv(const Caller& caller, const std::string& contest, BoardView view = BoardView::automatic);

    /// Publishes every hidden verdict of a contest that is over.
    void thaw(const Caller& caller, const std::string& contest);

    /// Publishes one cell, from the last rank up, and returns it. If none is left, it thaws and returns nothing.
    std::optional<CellKey> thaw_step(const Caller& caller, const std::string& contest);

private:
    struct CachedBoard {
        std::mutex mutex;
        store::BoardChanges changes;  ///< When it was last brought up to date.
        std::chrono::steady_clock::time_point begun;
        std::optional<LiveStandings> standings;
        std::shared_ptr<const Contest> contest;  ///< Holds until the whole board changes.
        std::shared_ptr<const Scoreboard> board;

        bool shows(const store::BoardChanges& counted, Phase phase) const {
            return board && changes.shown == counted.shown && board->phase == phase;
        }
        void catch_up(Connection& db, const ContestAccess& access, bool published);
    };

    /// Null unless a cached board has the contest's settings as they are.
    std::shared_ptr<const Contest> cached_contest(const std::string& contest, bool published,
                                                  const store::BoardChanges& changes);
    std::shared_ptr<const Scoreboard> cached_board(const Caller& caller, const ContestAccess& access, bool published,
                                                   const store::BoardChanges& changes);

    Database& database_;
    EventHub& events_;
    std::mutex mutex_;
    std::map<std::pair<std::string, bool>, CachedBoard> cache_;  ///< By contest, and whether it is the published one.
};

}  // namespace gavel::service
