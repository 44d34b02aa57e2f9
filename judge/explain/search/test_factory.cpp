#include "judge/explain/search/test_factory.hpp"

#include <algorithm>
#include <sstream>

#include "judge/cache/digest.hpp"
#include "judge/core/error.hpp"
#include "judge/explain/edits/layout.hpp"
#include "judge/generation/steps/generator.hpp"
#include "judge/generation/steps/run_outcome.hpp"
#include "judge/grading/parallel.hpp"
#include "judge/grading/solution_run.hpp"

namespace gavel::explaining {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t largest_remembered_text = 2048;
constexpr Bytes largest_small_input = kibibytes(256);
constexpr Bytes largest_input = mebibytes(64);
constexpr const char* choices_file = "gavel.choices";

/// Two solutions that can be trusted, the one to write answers first. Those that start fast are preferred.
std::vector<const Program*> choose_solutions(const Languages& languages, const Problem& problem) {
    std::vector<std::pair<int, const Program*>> ranked;
    const auto add = [&](const Program& program, int rank) {
        try {
            ranked.emplace_back(rank + (languages.of(program).standalone ? 0 : 2), &program);
        } catch (const InputError&) {
            return;  // This machine lacks its language.
        }
    };
    for (const Example& example : problem.examples) {
        if (must_be_accepted(example)) add(example.program, example.is_model ? 0 : 1);
    }
    // A solution in generators/ may write answers in a form that submissions do not use.
    if (problem.plan && problem.plan->solutions.size() == 1) {
        const Program& solution = problem.plan->solutions.begin()->second;
        if (solution.name.starts_with("generators/")) add(solution, -3);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<const Program*> chosen;
    for (std::size_t index = 0; index < std::min<std::size_t>(ranked.size(), 2); ++index) {
        chosen.push_back(ranked[index].second);
    }
    return chosen;
}

/// Nothing if the generator cannot be built. The search can still vary the existing tests.
std::optional<Executable> try_to_build(Judge& judge, Slot& slot, const Problem& problem, const Program& program,
                                       bool is_submission) {
    try {
        if (is_submission) return build_submission(judge, slot, problem, program).executable;
        return build_package_program(judge, slot, problem, program);
    } catch (const InputError&) {
        return std::nullopt;
    } catch (const JudgeError&) {
        return std::nullopt;
    }
}

bool is_crash(Verdict verdict) {
    return verdict == Verdict::RTE || verdict == Verdict::MLE;
}

std::optional<std::string> input_made_by(const Problem& problem, const Execution& run) {
    if (!run.result.exited_with(0)) return std::nullopt;
    auto input = run.folder.read("testcase.in", largest_input);
    if (!input) input = as_generated_input(problem, read_file(run.output));
    return input->empty() ? std::nullopt : input;
}

}  // namespace

fs::path write_scratch(Slot& slot, const char* name, std::string_view text) {
    fs::path file = slot.scratch() / name;
    // Renaming over a file would make ext4 write the new one to disk.
    fs::remove(file);
    write_file(file, text);
    return file;
}

TestFactory::TestFactory(Judge& judge, const ReadyProblem& ready, const JobContext& job)
    : ready_(ready), validators_(judge, ready.problem, job), calls_(generator_calls(ready.problem)) {
    build_programs(judge, job);
    unavailable_reason_ = find_unavailable_reason(*judge.slots.acquire(job.ticket), job.stop);
    std::erase_if(calls_,
                  [&](auto& call) { return !unavailable_reason_.empty() || !generators_.contains(call.generator()); });
}

void TestFactory::build_programs(Judge& judge, const JobContext& job) {
    const Problem& problem = ready_.problem;
    std::vector<const Program*> programs = choose_solutions(judge.languages, problem);
    const std::size_t solution_count = programs.size();
    std::vector<std::string> names;
    for (const GeneratorCall& call : calls_) {
        const auto& plan = call.is_drafted ? problem.drafted_plan : problem.plan;
        if (std::ranges::count(names, call.generator()) > 0 || !plan) continue;
        names.push_back(call.generator());
        programs.push_back(&plan->generators.at(call.generator()));
    }
    std::vector<std::optional<Executable>> built(programs.size());
    run_in_parallel(
        judge, job, "Building generators and solutions", programs.size(), [&](Slot& slot, std::size_t index) {
            const bool is_submission = index < solution_count && !programs[index]->name.starts_with("generators/");
            built[index] = try_to_build(judge, slot, problem, *programs[index], is_submission);
        });
    for (std::size_t index = 0; index < built.size(); ++index) {
        const std::optional<Executable>& executable = built[index];
        if (!executable) continue;
        if (index < solution_count) {
            solutions_.push_back(*executable);
            if (reference_source_ == nullptr && !programs[index]->name.starts_with("generators/")) {
                reference_source_ = programs[index];
            }
        } else {
            generators_[names[index - solution_count]].executable = *executable;
        }
    }
}

std::string TestFactory::find_unavailable_reason(Slot& slot, const std::stop_token& stop) const {
    const Problem& problem = ready_.problem;
    const auto because = [](const std::string& cause) { return "Only the problem's own tests were tried: " + cause; };
    if (!problem.unchecked_validators.empty() || !validators_.warnings().empty()) {
        return because("one of its validators cannot run here.");
    }
    if (!validators_.checks_inputs() || problem.tests.empty()) {
        return because(
            "it has no validator to say which other inputs are allowed. Its setter can draft one from the tests.");
    }
    if (solutions_.empty()) return because("it has no accepted solution to answer other inputs.");
    const auto has_answer = [](const TestCase& test) { return !test.is_sample && !fs::is_empty(test.answer); };
    if (needs_no_answers() && std::ranges::any_of(problem.tests, has_answer)) {
        return because("its jury reads answer files that no solution can write.");
    }
    const auto accepts = [&](std::string_view input) {
        TestCase test = problem.tests.back();
        test.input = write_scratch(slot, "candidate.in", input);
        return is_valid(slot, test, stop);
    };
    if (accepts("") && accepts("\x01 ?\n\n-")) return because("its validators accept anything.");
    return "";
}

bool TestFactory::needs_no_answers() const {
    const Problem& problem = ready_.problem;
    return problem.limits.passes > 1 || (problem.interactor && problem.interactor->protocol == Protocol::icpc);
}

Execution TestFactory::run_generator(Slot& slot, const GeneratorCall& call, Scale scale, Invocation invocation) const {
    const Generator& generator = generators_.at(call.generator());
    const std::chrono::microseconds slowest(generator.slowest_small_run);
    const std::chrono::microseconds at_first = generator.executable.runtime_memory.count > 0 ? 1s : 300ms;
    const auto brief = slowest.count() == 0 ? at_first : std::min<std::chrono::microseconds>(3 * slowest + 20ms, 1s);
    const Bytes memory = ready_.problem.limits.validation_memory;
    invocation.limits =
        scale == Scale::small ? limits_for(brief, memory, largest_small_input) : limits_for(2s, memory, largest_input);
    invocation.arguments = call.arguments();
    invocation.wants_folder = true;
    Execution run = unless_cancelled(slot.run(generator.executable, invocation, Slot::Side::jury));
    if (scale == Scale::small && run.result.exited_with(0) && run.result.cpu_time > slowest) {
        generator.slowest_small_run = run.result.cpu_time.count();
    }
    return run;
}

std::optional<std::string> TestFactory::generate(Slot& slot, const GeneratorCall& call, Scale scale,
                                                 const std::stop_token& stop) const {
    if (auto known = inputs_.recall(call.command())) return known->empty() ? std::nullopt : known;
    auto input = input_made_by(ready_.problem, run_generator(slot, call, scale, {.stop = stop}));
    if (!input || input->size() <= largest_remembered_text) inputs_.remember(call.command(), input.value_or(""));
    return input;
}

std::optional<std::pair<std::string, Choices>> TestFactory::record(Slot& slot, const GeneratorCall& call,
                                                                   const Choices* script,
                                                                   const std::stop_token& stop) const {
    Invocation invocation{.environment = {std::string("GAVEL_CHOICES=") + choices_file}, .stop = stop};
    if (script != nullptr) {
        std::string text;
        for (const std::uint64_t choice : *script) text += std::to_string(choice) + '\n';
        invocation.texts.push_back({choices_file, std::move(text)});
    }
    const Execution run = run_generator(slot, call, Scale::small, std::move(invocation));
    auto input = input_made_by(ready_.problem, run);
    const auto made = run.folder.read(std::string(choices_file) + ".made", largest_small_input);
    if (!input || !made || std::ssize(*made) == largest_small_input.count) return std::nullopt;
    std::istringstream numbers(*made);
    return std::pair(*std::move(input), Choices(std::istream_iterator<std::uint64_t>(numbers), {}));
}

bool TestFactory::is_valid(Slot& slot, const TestCase& test, const std::stop_token& stop) const {
    try {
        return !validators_.reject_input(slot, test, stop);
    } catch (const JudgeError&) {
        return false;  // The validator hit a limit, so validity is unknown.
    }
}

bool TestFactory::is_valid(Slot& slot, const std::string& input, const TestCase& like,
                           const std::stop_token& stop) const {
    const std::string key = key_of(input, like);
    if (const auto known = validity_.recall(key)) return *known;
    TestCase test = like;
    test.input = write_scratch(slot, "probe.in", input);
    const bool valid = is_valid(slot, test, stop);
    validity_.remember(key, valid);
    return valid;
}

std::pair<std::int64_t, std::int64_t> TestFactory::range_of_tests() const {
    std::call_once(range_is_read_, [&] {
        for (const TestCase& test : ready_.problem.tests) {
            const std::string text = read_beginning(test.input, kibibytes(16));
            const InputLayout layout(text);
            for (std::size_t token = 0; token < layout.token_count(); ++token) {
                const std::int64_t number = layout.number(token).value_or(0);
                range_ = {std::min(range_.first, number), std::max(range_.second, number)};
            }
        }
    });
    return range_;
}

bool TestFactory::relies_on_missing_bound(Slot& slot, const std::string& input, const TestCase& like,
                                          const std::stop_token& stop) const {
    constexpr std::size_t most_probes = 6;
    const auto [least, greatest] = range_of_tests();
    const InputLayout layout(input);
    for (std::size_t token = 0, probes = 0; token < layout.token_count() && probes < most_probes; ++token) {
        const std::int64_t number = layout.number(token).value_or(0);
        if (number >= least && number <= greatest) continue;
        ++probes;
        const Replacement far = layout.with_number(token, number < 0 ? -beyond_usual_bounds : beyond_usual_bounds);
        if (is_valid(slot, layout.edited({far}), like, stop)) return true;
    }
    return false;
}

bool TestFactory::is_secret_test(const std::string& input) const {
    return std::ranges::any_of(ready_.problem.tests, [&](const TestCase& test) {
        return !test.is_public && fs::file_size(test.input) == input.size() && read_file(test.input) == input;
    });
}

TestFactory::Answer TestFactory::answer_of(Slot& slot, const Executable& solution, const TestCase& test,
                                           const std::stop_token& stop) const {
    const Problem& problem = ready_.problem;
    Referee::Attempt attempt;
    if (!problem.interactor && problem.output_file.empty()) {
        // The jury's sandbox is used, so that the one prepared for the program under test stays ready.
        Invocation invocation = solution_invocation(problem, solution, test, ready_.time_limit);
        invocation.repeats = false;
        invocation.stop = stop;
        const Execution run = unless_cancelled(slot.run(solution, invocation, Slot::Side::jury));
        attempt = {assess_run(problem, solution, run, ready_.time_limit), run.output};
    } else {
        attempt = ready_.referee.attempt(slot, solution, test, ready_.time_limit, stop);
    }
    if (attempt.result.verdict != Verdict::AC) return {.crashed = is_crash(attempt.result.verdict)};
    return {true, attempt.output.empty() ? "" : read_file(attempt.output), attempt.result.time};
}

TestFactory::Answer TestFactory::answer(Slot& slot, const TestCase& test, const std::stop_token& stop) const {
    if (needs_no_answers()) return {.exists = true};
    Answer first = answer_of(slot, solutions_.at(0), test, stop);
    if (!first.crashed) return first;
    ++reference_crashes_;
    return solutions_.size() > 1 ? answer_of(slot, solutions_[1], test, stop) : first;
}

std::optional<ScratchTest> TestFactory::make_test(Slot& slot, const std::string& input, const TestCase& like,
                                                  const std::stop_token& stop) const {
    if (!unavailable_reason_.empty()) return std::nullopt;
    const std::string key = key_of(input, like);
    auto known = answers_.recall(key);
    if (known ? !known->exists : !is_valid(slot, input, like, stop)) return std::nullopt;
    TestCase test = like;
    test.input = write_scratch(slot, "candidate.in", input);
    test.answer.clear();
    if (!known) known = answer(slot, test, stop);
    if (known->text.size() <= largest_remembered_text) answers_.remember(key, *known);
    if (!known->exists) return std::nullopt;
    test.answer = write_scratch(slot, "candidate.ans", known->text);
    return ScratchTest{std::move(test), known->time};
}

Agreement TestFactory::agreement_on(Slot& slot, const TestCase& test, const std::stop_token& stop) const {
    if (validators_.reject_answer(slot, test, stop)) return Agreement::disputed;
    const auto verdict_of = [&](const Executable& solution) {
        return ready_.referee.run_test(slot, solution, test, ready_.time_limit, stop).verdict;
    };
    const Verdict last = verdict_of(solutions_.back());
    // The first wrote the answer, unless it crashed.
    const bool asks_first = solutions_.size() > 1 && (is_crash(last) || reference_crashes_ > 0);
    const Verdict first = asks_first ? verdict_of(solutions_.front()) : last;
    if (first == Verdict::AC && last == Verdict::AC) return Agreement::all_pass;
    const bool one_passes = first == Verdict::AC || last == Verdict::AC;
    return one_passes && (is_crash(first) || is_crash(last)) ? Agreement::one_crashes : Agreement::disputed;
}

std::string TestFactory::key_of(std::string_view input, const TestCase& like) {
    Key key;
    key.add(sha256(input)).add(like.arguments).add(like.checker_arguments).add(like.files.native());
    for (const auto& [validator, arguments] : like.validator_arguments) key.add(validator).add(arguments);
    return key.digest();
}

}  // namespace gavel::explaining
