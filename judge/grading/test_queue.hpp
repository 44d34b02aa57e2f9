#pragma once

#include <condition_variable>
#include <map>
#include <thread>
#include <unordered_map>

#include "judge/grading/ready_problem.hpp"

namespace gavel {

/// Runs a submission on tests in their order, on every slot that it can get, ahead of the one that is asked for.
class TestQueue {
public:
    /// `tests` are rising indices of the problem's tests. They start on `first_slot`.
    TestQueue(Judge& judge, const ReadyProblem& problem, const Executable& solution, std::vector<std::size_t> tests,
              Slots::Lease first_slot, const JobContext& job);
    ~TestQueue();

    /// Waits for a test's result, and gives it once. Tests before it are no longer wanted, and are stopped or never
    /// run. Throws Cancelled.
    TestResult result_of(std::size_t test);

private:
    void work(Slots::Lease slot);
    std::optional<TestResult> run(Slot& slot, std::size_t test, const std::stop_token& stop) const;
    void abandon_before(std::size_t test);

    const ReadyProblem& problem_;
    const Executable& solution_;
    const std::vector<std::size_t> tests_;
    const JobContext& job_;

    std::mutex mutex_;
    std::condition_variable_any finished_;
    std::size_t next_ = 0;  ///< A place in `tests_`.
    std::map<std::size_t, std::stop_source> running_;
    std::map<std::size_t, TestResult> results_;  ///< Until they are asked for.
    /// Subtasks share tests. Of those with one key, the first to finish stands for the others.
    std::unordered_map<std::string_view, std::optional<TestResult>> shared_results_;
    std::vector<std::jthread> workers_;
};

}  // namespace gavel
