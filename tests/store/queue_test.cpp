#include "judge/store/tables/queue.hpp"

#include <gmock/gmock.h>

#include "judge/store/migrations.hpp"
#include "judge/store/tables/judgements.hpp"
#include "judge/store/tables/problems.hpp"
#include "judge/store/tables/submissions.hpp"
#include "tests/support/workspace.hpp"

namespace gavel::store {
namespace {

using namespace std::chrono_literals;

class Queue : public testing::Test {
protected:
    static fs::path migrated(const fs::path& file) {
        migrate(file, migrations());
        return file;
    }

    Queue() { db.run("BEGIN"); }

    Id add(const std::string& owner, JobPriority priority = JobPriority::contest, const std::string& problem = "sum") {
        reserve_problem(db, problem);
        const Id submission = add_submission(db, {.problem = problem}, {}, "");
        enqueue(db, submission, std::nullopt, priority, owner);
        return submission;
    }

    QueuedJob lease(std::chrono::seconds at = 0s, const std::vector<std::string>& skipped = {}) {
        return lease_job(db, "worker", Instant(at), Instant(at + 60s), skipped).value_or(QueuedJob{});
    }

    Id finish_next() {
        const QueuedJob job = lease();
        EXPECT_TRUE(remove_job(db, job.id, job.attempt));
        return job.submission;
    }

    test::Workspace folder;
    Connection db{migrated(folder / "db"), Connection::Mode::write};
};

TEST_F(Queue, AFloodDelaysAnotherOwnerByOneJob) {
    for (int count = 0; count < 30; ++count) add("flood");
    for (Id id = 1; id <= 5; ++id) EXPECT_EQ(finish_next(), id);
    const Id first = add("other");
    const Id second = add("other");
    for (const Id expected : {Id{6}, first, Id{7}, second, Id{8}}) EXPECT_EQ(finish_next(), expected);
}

TEST_F(Queue, ContestsGoBeforePracticeAndRejudges) {
    add("a", JobPriority::rejudge);
    add("b", JobPriority::practice);
    add("c", JobPriority::contest);
    for (const Id expected : {3, 2, 1}) EXPECT_EQ(finish_next(), expected);
}

TEST_F(Queue, GivesNoJobOfOnePriorityWhileAnotherIsFirst) {
    add("a", JobPriority::rejudge);
    add("b", JobPriority::contest);
    const auto lease_rejudge = [&] { return lease_job(db, "worker", {}, Instant(60s), {}, JobPriority::rejudge); };
    EXPECT_FALSE(lease_rejudge());
    EXPECT_EQ(lease().submission, 2);
    EXPECT_EQ(lease_rejudge().value().submission, 1);
}

TEST_F(Queue, PassesOverProblemsThatAreNotPrepared) {
    add("a", JobPriority::contest, "sum-2");
    add("b", JobPriority::contest, "sum");
    EXPECT_EQ(lease(0s, {"other", "sum-2"}).submission, 2);
    EXPECT_EQ(lease(0s, {"sum-2"}).submission, 0);
}

TEST_F(Queue, RefusesAnAttemptWhoseLeaseWasTakenOver) {
    add("a");
    const QueuedJob first = lease();
    EXPECT_TRUE(renew_lease(db, first.id, first.attempt, Instant(100s)));
    EXPECT_EQ(lease(99s).id, 0);
    const QueuedJob second = lease(100s);
    EXPECT_EQ(second.expired_leases, 1);
    EXPECT_FALSE(renew_lease(db, first.id, first.attempt, Instant(200s)));
    EXPECT_FALSE(remove_job(db, first.id, first.attempt));
    EXPECT_TRUE(remove_job(db, second.id, second.attempt));
    EXPECT_FALSE(remove_job(db, second.id, second.attempt));
}

TEST_F(Queue, AJudgementComesBackAsItWasStored) {
    Judgement judgement{Verdict::WA,
                        12.5,
                        "cpp17",
                        "g++ 12",
                        "abc",
                        "Failed",
                        1234us,
                        Bytes{4097},
                        {{"sample/1", Verdict::AC, 5us, Bytes{1}, 2.5, std::nullopt, 2, true},
                         {"secret/1", Verdict::WA, 7us, Bytes{3}, std::nullopt, 0.5, 1, false, "why", "hint", "",
                          Excerpts{"", "b", std::string("c\0d", 3), "e"}}},
                        {{"secret/group", Verdict::WA, 12.5, 40, true}}};
    judgement.tests[1].cause = FailureCause::deadlock;
    const Id id = add("a");
    add_judgement(db, id, std::nullopt, judgement, Instant(1s));
    const std::vector<StoredJudgement> stored = judgements_of(db, id, true);
    ASSERT_EQ(stored.size(), 1U);
    EXPECT_EQ(stored[0].judgement, judgement);
}

}  // namespace

}  // namespace gavel::store
