#include "judge/grading/ready_problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "judge/cache/digest.hpp"
#include "judge/core/error.hpp"
#include "judge/grading/default_checker.hpp"

namespace gavel {
namespace {

/// The input, the answer, and what is copied beside the submission, in a fixed order.
std::vector<fs::path> files_of_test(const TestCase& test) {
    std::vector<fs::path> files;
    if (!test.files.empty()) {
        for (const auto& entry : fs::recursive_directory_iterator(test.files)) {
            if (entry.is_regular_file()) files.push_back(entry);
        }
        std::ranges::sort(files);
    }
    files.insert(files.begin(), {test.input, test.answer});
    return files;
}

void add_keys(std::vector<std::string>& keys, const Cache& cache, const std::string& owner,
              std::span<const TestCase> tests) {
    std::vector<fs::path> files;
    std::vector<std::size_t> ends;
    for (const TestCase& test : tests) {
        std::ranges::move(files_of_test(test), std::back_inserter(files));
        ends.push_back(files.size());
    }
    const std::vector<std::string> digests = cache.digests(owner, files);
    std::size_t at = 0;
    for (const TestCase& test : tests) {
        Key key;
        key.add(test.arguments).add(test.checker_arguments).add(digests[at]).add(digests[at + 1]);
        if (test.factors != LimitFactors{}) key.add(test.factors);
        for (at += 2; at < ends[&test - tests.data()]; ++at) {
            key.add(files[at].lexically_relative(test.files).string()).add(digests[at]);
        }
        keys.push_back(key.digest());
    }
}

/// In batches, as the paths and digests of all files at once would take more memory than the whole problem.
std::vector<std::string> keys_of_tests(const Cache& cache, const Problem& problem) {
    constexpr std::size_t batch = 128;
    std::vector<std::string> keys;
    keys.reserve(problem.tests.size());
    for (std::size_t first = 0; first < problem.tests.size(); first += batch) {
        add_keys(keys, cache, fmt::format("tests of {} from {}", problem.root.string(), first),
                 std::span(problem.tests).subspan(first, std::min(batch, problem.tests.size() - first)));
    }
    return keys;
}

/// What decides a single test's verdict, besides its files, its time limit and the jury's programs.
Key key_of_limits(const Problem& problem) {
    const ProblemLimits& limits = problem.limits;
    Key key;
    key.add(limits.memory.count)
        .add(limits.output.count)
        .add(limits.output_counts_everything ? 1 : 0)
        .add(limits.passes);
    key.add(limits.validation_time.count()).add(limits.validation_memory.count).add(limits.validation_output.count);
    key.add(problem.input_file).add(problem.output_file).add(static_cast<int>(problem.testlib_points));
    if (problem.file_names_ignore_case) key.add("any letter case");
    if (problem.input_only_in_file) key.add("no standard input");
    if (problem.missing_output != MissingOutput::empty)
        key.add("missing").add(static_cast<int>(problem.missing_output));
    if (!problem.environment.empty()) key.add(problem.environment);
    for (const JudgeProgram& checker : problem.checkers) key.add(static_cast<int>(checker.protocol));
    return key.add(problem.interactor ? static_cast<int>(problem.interactor->protocol) : -1)
        .add(problem.scoring ? 1 : 0);
}

std::string key_of_rules(const Problem& problem, const Referee& referee) {
    Key key = key_of_limits(problem);
    key.add(problem.allows_file_writing ? 1 : 0).add(problem.jury_sees_submission ? 1 : 0);
    return key.add(referee.key()).digest();
}

/// From sources and not from what they were built into, so that it is the same on every machine.
std::string version_of(const ReadyProblem& ready) {
    const Problem& problem = ready.problem;
    Key key = key_of_limits(problem);
    key.add(ready.time_limit.count()).add(ready.test_keys).add(fingerprint(problem.tree));
    for (const JudgeProgram& checker : problem.checkers) key.add(checker.program);
    key.add(problem.interactor ? problem.interactor->program : Program()).add(problem.grader.value_or(Program()));
    for (const auto& [language, files] : problem.included) key.add(language).add(files);
    for (const auto& [language, prelude] : problem.preludes) key.add(language).add(prelude);
    for (const auto& [language, factors] : problem.language_factors) key.add(language).add(factors);
    if (!problem.optional_grader.empty()) key.add(problem.optional_grader);
    if (!problem.macros.empty()) key.add(problem.macros).add(problem.submission_stem).add(problem.entry_stem);
    return key.digest();
}

Problem checked_for_grading(const Judge& judge, Problem problem) {
    if (problem.tests.empty()) {
        throw InputError(
            fmt::format("{}: has no tests; add NAME.in and NAME.ans to data/secret", problem.root.string()));
    }
    for (const fs::path& folder : {problem.root, problem.data_folder, judge.cache.folder()}) {
        if (!folder.empty()) judge.languages.require_hidden(folder);
    }
    if (!problem.checkers.empty() || problem.interactor) return problem;
    for (const TestCase& test : problem.tests) {
        try {
            parse_comparison_rules(test.checker_arguments, problem.refuses_repeated_flags);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: test {}: {}", problem.root.string(), test.name, error.what()));
        }
    }
    return problem;
}

}  // namespace

ReadyProblem::ReadyProblem(Judge& judge, Problem with_data, const JobContext& job, DeriveTimeLimit derive)
    : problem(checked_for_grading(judge, std::move(with_data))),
      referee(judge, problem, job),
      test_keys(keys_of_tests(judge.cache, problem)),
      rules_key(key_of_rules(problem, referee)) {
    // A grader that does not compile is to show now, and not at the first submission.
    if (problem.grader) build_package_program(judge, *judge.slots.acquire(job.ticket), problem, *problem.grader);
    time_limit = problem.limits.time ? *problem.limits.time : derive(judge, *this, job, problem.warnings);
    version = version_of(*this);
}

}  // namespace gavel
