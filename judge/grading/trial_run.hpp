#pragma once

#include "judge/grading/grade.hpp"

namespace gavel {

/// A run that counts for nothing: on the samples, or on someone's own input.
struct TrialRun {
    std::optional<std::string> input;
};

/// Grades `program`, or tries it if there is a `trial`. On someone's own input there is one test, "input", with
/// excerpts; AC then means only that it ended well. `on_test` is as in GradeOptions.
Judgement grade_or_try(Judge& judge, const ReadyProblem& problem, const Program& program,
                       const std::optional<TrialRun>& trial, const std::function<void(const TestResult&)>& on_test,
                       const JobContext& job);

}  // namespace gavel
