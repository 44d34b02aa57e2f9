#include <gmock/gmock.h>

#include <random>

#include "judge/cache/digest.hpp"
#include "judge/store/tables/accounts.hpp"
#include "judge/store/tables/teams.hpp"
#include "tests/support/daemon/site.hpp"
#include "tests/support/process.hpp"

namespace gavel::test {
namespace {

/// A contest with teams enough for several blocks of rows.
class LiveScoreboard : public testing::TestWithParam<const char*>, public Site {
protected:
    static constexpr int team_count = 70;

    LiveScoreboard() {
        add_contest("week", {{"scoreboard_type", GetParam()}});
        store::Connection db(data() / "gavel.db", store::Connection::Mode::write);
        db.run("BEGIN IMMEDIATE");
        for (int index = 0; index < team_count; ++index) {
            Account account{.username = "team" + std::to_string(index), .name = "\"Team\" " + std::to_string(index)};
            account.id = store::add_account(db, account, "");
            tokens[account.username] = account.username;
            store::add_session(db, sha256(account.username), account.id, service::now(),
                               service::now() + std::chrono::hours(1));
            store::add_team(
                db, {.contest = "week", .name = account.name, .join_code = account.username, .members = {account}});
        }
        db.run("COMMIT");
    }

    /// Every form of the board, without the Contest API's timestamp.
    std::vector<std::string> forms() {
        return {get("team0", "/v1/contests/week/scoreboard").json().dump(),
                get("team0", "/api/contests/week/scoreboard").json()["rows"].dump(),
                get("team0", "/contests/week/scoreboard/rows").body};
    }
};

TEST_P(LiveScoreboard, AfterEachChangeItIsAsIfComputedAnew) {
    std::mt19937 random(1);
    for (int round = 0; round < 4; ++round) {
        forms();
        const auto before = service().scoreboards.view({}, "week");
        for (int count = 0; count < 4; ++count) {
            submit("team" + std::to_string(random() % team_count), "week", right_sum);
            forms();
            give_verdict(random() % 2 == 0 ? Verdict::AC : Verdict::WA);
        }
        const std::vector<std::string> updated = forms();
        EXPECT_EQ(service().scoreboards.view({}, "week")->renderings, before->renderings);
        query("UPDATE contests SET changes = changes + 1, published_changes = published_changes + 1");
        EXPECT_EQ(forms(), updated);
        EXPECT_NE(service().scoreboards.view({}, "week")->renderings, before->renderings);
    }
    const Reply packed = send({"GET", "/v1/contests/week/scoreboard", {{"accept-encoding", "gzip"}}});
    const Finished unpacked = Process({"gzip", "-dc", workspace.write("board.gz", packed.body)}).wait();
    EXPECT_EQ(unpacked.status, 0) << unpacked.errors;
    EXPECT_EQ(unpacked.output, get("", "/v1/contests/week/scoreboard").body);
}

TEST_P(LiveScoreboard, IsComputedAnewWhenAProblemsFullMarksChange) {
    const auto before = service().scoreboards.view({}, "week");
    query("UPDATE problems SET full_centipoints = 5000");
    EXPECT_NE(service().scoreboards.view({}, "week")->renderings, before->renderings);
}

TEST_P(LiveScoreboard, IsRefusedToOutsidersAsSoonAsItsContestIsPrivate) {
    add_user("outsider");
    const auto status = [&](const std::string& who) { return get(who, "/v1/contests/week/scoreboard").status; };
    for (const char* who : {"", "outsider", "team1"}) EXPECT_EQ(status(who), 200);
    post("admin", "/v1/contests/week", {{"public", "false"}, {"open_entry", "false"}}).json();
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(status(""), 401);
        EXPECT_EQ(status("outsider"), 404);
        EXPECT_EQ(status("team1"), 200);
    }
}

INSTANTIATE_TEST_SUITE_P(Styles, LiveScoreboard, testing::Values("pass-fail", "score"));

}  // namespace
}  // namespace gavel::test
