#include "judge/grading/test_queue.hpp"

#include <algorithm>

#include "judge/core/text.hpp"

namespace gavel {

TestQueue::TestQueue(Judge& judge, const ReadyProblem& problem, const Executable& solution,
                     std::vector<std::size_t> tests, Slots::Lease first_slot, const JobContext& job)
    : problem_(problem), solution_(solution), tests_(std::move(tests)), job_(job) {
    std::vector<std::string_view> keys(problem.test_keys.begin(), problem.test_keys.end());
    std::ranges::sort(keys);
    for (std::size_t at = 1; at < keys.size(); ++at) {
        if (keys[at] == keys[at - 1]) shared_results_[keys[at]];
    }
    workers_.emplace_back([this, slot = std::move(first_slot)](const std::stop_token& done) mutable {
        work({std::move(slot), done});
    });
    while (workers_.size() < std::min<std::size_t>(judge.slots.count(), tests_.size())) {
        workers_.emplace_back([this, &judge](const std::stop_token& done) { work({judge.slots, job_.ticket, done}); });
    }
}

TestQueue::~TestQueue() {
    for (std::jthread& worker : workers_) worker.request_stop();
    const std::scoped_lock lock(mutex_);
    abandon_before(problem_.problem.tests.size());
}

void TestQueue::abandon_before(std::size_t test) {
    while (next_ < tests_.size() && tests_[next_] < test) ++next_;
    for (auto& [index, stop] : running_) {
        if (index < test) stop.request_stop();
    }
}

TestResult TestQueue::result_of(std::size_t test) {
    std::unique_lock lock(mutex_);
    abandon_before(test);
    if (!finished_.wait(lock, job_.stop, [&] { return results_.contains(test); })) throw Cancelled();
    return std::move(results_.extract(test).mapped());
}

std::optional<TestResult> TestQueue::run(Slot& slot, std::size_t test, const std::stop_token& stop) const {
    try {
        const TestCase& test_case = problem_.problem.tests[test];
        TestResult result = problem_.referee.run_test(slot, solution_, test_case, problem_.time_limit, stop);
        if (result.is_public && result.excerpts && result.verdict != Verdict::JE) {
            const std::string said = problem_.referee.transcript(slot, solution_, test_case, problem_.time_limit, stop);
            if (!said.empty()) result.excerpts->output = abridge(said, excerpt_size.count);
        }
        return result;
    } catch (const Cancelled&) {
        return std::nullopt;
    }
}

void TestQueue::work(Slots::Lease slot) {
    for (slot.yield(); slot; slot.yield()) {
        std::unique_lock lock(mutex_);
        if (next_ == tests_.size()) return;
        const std::size_t test = tests_[next_++];
        const auto shared = shared_results_.find(problem_.test_keys[test]);
        const bool is_shared = shared != shared_results_.end();
        std::optional<TestResult> result;
        if (is_shared && shared->second) result = shared->second;
        if (result) {
            result->name = problem_.problem.tests[test].name;
            result->is_public = problem_.problem.tests[test].is_public;
        } else {
            const std::stop_token stop = running_[test].get_token();
            lock.unlock();
            result = run(*slot, test, stop);
            lock.lock();
            running_.erase(test);
        }
        if (!result) continue;
        if (is_shared && !shared->second) shared->second = result;
        results_.emplace(test, std::move(*result));
        finished_.notify_one();
    }
}

}  // namespace gavel
