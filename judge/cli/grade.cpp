#include "judge/grading/grade.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "judge/cli/commands.hpp"
#include "judge/cli/explanation.hpp"
#include "judge/cli/packages.hpp"
#include "judge/cli/report.hpp"
#include "judge/cli/sources.hpp"
#include "judge/core/error.hpp"
#include "judge/core/judgement_json.hpp"
#include "judge/explain/explain.hpp"
#include "judge/grading/admission.hpp"
#include "judge/package/load.hpp"
#include "judge/preparation/prepare.hpp"

namespace gavel::cli {
namespace {

struct GradeArguments {
    std::string problem;
    std::vector<std::string> files;
    std::string language;
    GradeOptions options;
    int slots = Slots::available_cores();
    bool json = false;
    bool explain = false;
    double budget = std::chrono::duration<double>(ExplainOptions().budget).count();
    std::string input_file;
};

ExplainOptions explain_options(const GradeArguments& arguments) {
    if (!(arguments.budget >= 0.1 && arguments.budget <= 3600)) {
        throw InputError(fmt::format("--budget is {:g}; choose 0.1 to 3600 seconds", arguments.budget));
    }
    const ExplainOptions options{
        .budget = std::chrono::round<std::chrono::milliseconds>(std::chrono::duration<double>(arguments.budget))};
    if (!arguments.explain && (options.budget != ExplainOptions().budget || !arguments.input_file.empty())) {
        throw InputError("--budget and --save-input belong to --explain; add that");
    }
    return options;
}

/// The verdict is out by now, so only a language's or a template's first runs wait for this.
void finish_precompiling(Judge& judge, const std::stop_token& stop) {
    if (!judge.builder.is_warming_up()) return;
    ProgressLine progress;
    progress.show("Making the compiler faster for next time");
    while (judge.builder.is_warming_up() && !stop.stop_requested()) ::usleep(20'000);
}

Exit run_grade(const GradeArguments& arguments) {
    const ExplainOptions how_to_explain = explain_options(arguments);
    const fs::path package = locate_package(arguments.problem);
    const Program submission = read_submission(arguments.files, arguments.language);
    Judge judge(arguments.slots);
    ProgressLine progress;
    const JobContext job = job_showing(progress);
    // A submission that cannot be graded is refused before minutes go into the problem's data.
    admit_submission(judge.languages, load_problem(package, judge.cache), submission);
    const auto ready = prepare_problem(judge, package, job);
    for (const std::string& warning : ready->problem.warnings) print_warning(warning);
    if (arguments.options.samples_only && std::ranges::none_of(ready->problem.tests, &TestCase::is_sample)) {
        throw InputError(fmt::format("{}: has no samples; leave out --samples", arguments.problem));
    }
    const Judgement judgement = grade(judge, *ready, submission, arguments.options, job);
    progress.clear();
    if (!arguments.json) print_judgement(judgement);
    nlohmann::json json = arguments.json ? nlohmann::json(judgement) : nlohmann::json();
    std::optional<Counterexample> found;
    if (arguments.explain && can_be_explained(judgement.verdict)) {
        const CounterexampleSearch search(judge, *ready, job);
        const Explanation explanation = explain(judge, search, submission, judgement, how_to_explain, job);
        progress.clear();
        arguments.json ? add_explanation(json, explanation) : print_explanation(explanation);
        found = explanation.counterexample;
    }
    if (arguments.json) print_json(json);
    if (found && !arguments.input_file.empty()) write_file(fs::absolute(arguments.input_file), found->input);
    finish_precompiling(judge, job.stop);
    return found ? Exit::rejected : exit_for(judgement.verdict);
}

}  // namespace

Command grade_command() {
    const auto arguments = std::make_shared<GradeArguments>();
    return {"grade",
            "Grade a solution here and now, without a daemon",
            {{"PROBLEM", &arguments->problem, "A bundled problem's name, or a package's folder or archive", "", true},
             {"FILE", &arguments->files, "The solution's source files, or their folder", "", true},
             {"--language", &arguments->language, "A language id, if the extension does not say", "ID"},
             {"--samples", &arguments->options.samples_only, "Run only the samples"},
             {"--all-tests", &arguments->options.all_tests, "Go on after the first failure"},
             {"--explain", &arguments->explain, "Look for a tiny input on which it fails, and for the cause"},
             {"--budget", &arguments->budget, "How long --explain may search (default: 10)", "SECONDS"},
             {"--save-input", &arguments->input_file, "Write the input that --explain finds to this file", "FILE"},
             {"--slots", &arguments->slots, "Tests to run at once (default: one for each core)", "N"},
             {"--json", &arguments->json, "Print the result as one JSON object"}},
            [arguments] { return run_grade(*arguments); }};
}

}  // namespace gavel::cli
