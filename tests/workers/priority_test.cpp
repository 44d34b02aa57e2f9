#include <fmt/core.h>

#include "tests/workers/cluster.hpp"

namespace gavel::test {
namespace {

/// One slot: the daemon's own, or that of a worker.
class OneSlot : public Cluster, public testing::WithParamInterface<bool> {
protected:
    /// "long" has so many tests that a program which sleeps through each never ends while the test watches.
    void start() {
        std::map<std::string, std::string> files{{"problem.yaml", sum_problem().at("problem.yaml")}};
        for (int test = 0; test < 300; ++test) {
            files[fmt::format("data/secret/{:03}.in", test)] = fmt::format("{} 1\n", test);
            files[fmt::format("data/secret/{:03}.ans", test)] = fmt::format("{}\n", test + 1);
        }
        daemon.workspace.write_all("problems/long", files);
        start_broker();
        start_daemon({"--slots", GetParam() ? "0" : "1"});
        if (GetParam()) start_worker("first");
        daemon.add_user("one");
        daemon.add_contest("week");
    }

    std::size_t tests_done(const std::string& submission) {
        return daemon.get("admin", submission).json()["pending"].value("done", 0);
    }
};

TEST_P(OneSlot, AContestsSubmissionPassesALongJobWhichThenGoesOn) {
    start();
    const std::string practice = submit(sum_in_c("usleep(200000);", "AC"), "long");
    ASSERT_TRUE(eventually([&] { return tests_done(practice) > 0; }));
    const std::string waiting = submit(right_in_c, "long");
    EXPECT_EQ(judged(submit(right_in_c, "sum", "one"))["verdict"], "AC");
    const std::size_t done = tests_done(practice);
    EXPECT_TRUE(eventually([&] { return tests_done(practice) > done; }));
    EXPECT_EQ(daemon.get("admin", waiting).json()["pending"]["activity"], "Waiting");
}

INSTANTIATE_TEST_SUITE_P(Workers, OneSlot, testing::Bool(),
                         [](const auto& info) { return info.param ? "OfAWorker" : "OfTheDaemon"; });

TEST_F(Cluster, ATrialRunGoesToAWorkerWhileTheDaemonsSlotIsBusy) {
    daemon.workspace.write("problems/sum/problem.yaml",
                           "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 60}\n");
    start_broker();
    start_daemon();
    daemon.add_user("one");
    daemon.add_contest("week");
    const auto start = [&](const std::string& who, service::Fields fields, const Solution& solution) {
        fields.add("problem", "sum");
        return "/v1/trials/" + daemon.post(who, "/v1/trials", fields, {{"sum.c", solution.source}}).json()["id"].dump();
    };
    const std::string sleeping = start("admin", {}, sum_in_c("sleep(100);", "AC"));
    ASSERT_TRUE(eventually([&] { return daemon.get("admin", sleeping).json()["pending"]["activity"] == "Running"; }));
    start_worker("first");
    EXPECT_EQ(daemon.judged("one", start("one", {}, wrong_in_c))["tests"].size(), 1U);
    EXPECT_EQ(daemon.judged("one", start("one", {{"input", "1000 5"}}, wrong_in_c))["tests"][0]["output"], "5\n");
    EXPECT_EQ(daemon.judged("one", start("one", {}, sum_in_c("(", "CE")))["verdict"], "CE");
    EXPECT_TRUE(daemon.get("admin", sleeping).json()["verdict"].is_null());
    EXPECT_THAT(daemon.query("SELECT id FROM submissions"), testing::IsEmpty());
}

}  // namespace
}  // namespace gavel::test
