#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "judge/core/compact_path.hpp"
#include "judge/core/program.hpp"

namespace gavel {

struct TestCase {
    std::string name;  ///< "sample/1", "secret/group1/03-dense"
    CompactPath input;
    CompactPath answer;
    CompactPath files;                           ///< A folder to copy into the submission's working folder, or empty.
    std::vector<std::string> arguments;          ///< For the submission.
    std::vector<std::string> checker_arguments;  ///< For checkers and the interactor; the default checker's flags.
    /// All the arguments of an input or answer validator, by its program's name. One without an entry gets none.
    std::map<std::string, std::vector<std::string>> validator_arguments;
    bool is_sample = false;
    bool is_public = false;  ///< May be shown to whoever fails it.
    LimitFactors factors;    ///< At most 1: the problem's limits are those of its most generous test.
    std::vector<std::string> validator_environment;  ///< NAME=VALUE, for the input validators.
};

/// What a case is for. All but the first try the package's own programs, and no submission runs on them.
enum class CaseKind {
    test,
    valid_input,     ///< Every input validator accepts it. It has no answer.
    invalid_input,   ///< Some input validator rejects it. It has no answer.
    invalid_answer,  ///< The input is valid, and some answer validator (or the checker) rejects the answer.
    invalid_output,  ///< The checker rejects the output.
    valid_output,    ///< The checker accepts the output.
};

/// A case that tries the package's validators or checker.
struct PackageCheck {
    CaseKind kind = CaseKind::invalid_input;
    TestCase test;
    CompactPath output;           ///< For the two kinds that have one.
    bool has_valid_input = true;  ///< False for a case of the checker whose input need not pass the validators.
};

}  // namespace gavel
