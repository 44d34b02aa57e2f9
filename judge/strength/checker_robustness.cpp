#include "judge/strength/checker_robustness.hpp"

#include <set>

#include "judge/core/text.hpp"
#include "judge/strength/damaged_outputs.hpp"

namespace gavel {
namespace {

constexpr std::size_t most_probed_tests = 6;
constexpr Bytes largest_probed_output = mebibytes(1);

/// Tests whose answers differ in length, from the shortest to a middling one: they are cheap, and take the checker
/// down different paths.
std::vector<const TestCase*> tests_to_probe(const Problem& problem) {
    std::vector<const TestCase*> tests;
    tests.reserve(problem.tests.size());
    for (const TestCase& test : problem.tests) tests.push_back(&test);
    const auto answer_size = [](const TestCase* test) { return fs::file_size(test->answer); };
    std::ranges::stable_sort(tests, {},
                             [&](auto* test) { return std::pair(answer_size(test), fs::file_size(test->input)); });
    std::vector<const TestCase*> varied;
    std::ranges::unique_copy(tests, std::back_inserter(varied), {}, answer_size);
    // Some packages leave all answers empty.
    if (varied.size() == 1) varied = tests;
    const std::size_t step = std::max<std::size_t>(1, varied.size() / (2 * most_probed_tests));
    std::vector<const TestCase*> chosen;
    for (std::size_t at = 0; at < varied.size() && chosen.size() < most_probed_tests; at += step)
        chosen.push_back(varied[at]);
    return chosen;
}

class CheckerRobustnessTest {
public:
    CheckerRobustnessTest(Slot& slot, const ReadyProblem& problem, Strength& strength, const JobContext& job)
        : slot_(slot), problem_(problem), strength_(strength), job_(job) {}

    /// False if the checker hung, as it would again.
    bool probe(const TestCase& test, const fs::path& correct) {
        if (fs::file_size(correct) > static_cast<std::uintmax_t>(largest_probed_output.count)) return true;
        const std::string output = read_file(correct);
        if (!earns_credit(check(test, output))) return true;
        for (const DamagedOutput& version : damaged_versions(output)) {
            const auto start = std::chrono::steady_clock::now();
            const TestResult result = check(test, version.text);
            ++strength_.damaged_outputs;
            const bool crashed = result.verdict == Verdict::JE;
            if ((crashed || earns_credit(result)) && reported_.emplace(crashed, version.damage).second) {
                strength_.checker_faults.push_back(
                    {crashed, test.name, version.damage, abridge(trim(version.text), 60), result.message});
            }
            if (crashed && std::chrono::steady_clock::now() - start >= problem_.problem.limits.validation_time)
                return false;
        }
        return true;
    }

private:
    TestResult check(const TestCase& test, std::string_view output) {
        job_.throw_if_stopped();
        const fs::path file = slot_.scratch() / "damaged.out";
        write_file(file, output);
        return problem_.referee.check(slot_, test, file);
    }

    Slot& slot_;
    const ReadyProblem& problem_;
    Strength& strength_;
    const JobContext& job_;
    std::set<std::pair<bool, std::string>> reported_;
};

}  // namespace

bool earns_credit(const TestResult& result) {
    return result.verdict == Verdict::AC && result.score != 0.0 && result.multiplier != 0.0;
}

void try_damaged_outputs(Judge& judge, const ReadyProblem& problem, const Program* solution, Strength& strength,
                         const JobContext& job) {
    if (problem.problem.checkers.empty() || problem.problem.interactor) return;
    const Slots::Lease slot = judge.slots.acquire(job.ticket);
    job.report("Giving the checker damaged outputs");
    std::optional<Executable> program;
    if (solution != nullptr) program = build_submission(judge, *slot, problem.problem, *solution, job.stop).executable;
    CheckerRobustnessTest trial(*slot, problem, strength, job);
    for (const TestCase* test : tests_to_probe(problem.problem)) {
        const fs::path correct =
            program ? problem.referee.attempt(*slot, *program, *test, problem.time_limit, job.stop).output
                    : test->answer.path();
        if (!trial.probe(*test, correct)) break;
    }
    if (strength.damaged_outputs == 0)
        strength.notes.emplace_back(
            "the checker was not tried, as there is no correct output of up to 1 MiB to damage");
}

}  // namespace gavel
