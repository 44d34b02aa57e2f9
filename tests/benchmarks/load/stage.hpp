#pragma once

#include "tests/workers/cluster.hpp"

namespace gavel::benchmark {

inline constexpr int team_count = 1000;
inline constexpr int problem_count = 13;

/// A daemon on loopback, with the running contest "crowd": 13 copies of the problem "sum", and 1,000 teams of one.
class Stage : public test::Cluster {
public:
    /// The contest has `stored` judged submissions. With `remote_workers`, these judge in place of the daemon.
    explicit Stage(int stored, int remote_workers = 0);

    using Cluster::daemon;

    /// Of the account `team`, from 0.
    static std::string token_of(int team);

    /// Waits until the queue is empty.
    void drain();

    double cpu_seconds();

private:
    void TestBody() override {}
    void store_the_past(int submissions);
    double metric(const std::string& name);
};

Bytes peak_memory_of(const test::Daemon& daemon);

/// A right solution in C. Each `edit` is another program, which the cache does not have at first.
std::string solution(int edit);

/// A team's submission to the contest.
web::Request submission(int team, const std::string& source, int problem = 0);

/// Calls `work(index)` on `count` threads at once, and waits for all.
void in_parallel(int count, const std::function<void(int)>& work);

/// Keeps this thread, and the programs that it starts, to the `index`th of the cores that it may use.
void keep_to_core(int index);

}  // namespace gavel::benchmark
