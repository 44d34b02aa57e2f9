#pragma once

#include <mutex>

#include "judge/grading/ready_problem.hpp"
#include "judge/strength/mutation/mutation.hpp"
#include "judge/toolchain/compilation.hpp"
#include "judge/toolchain/source_layout.hpp"

namespace gavel {

/// Compiles variants of one C or C++ solution, with the flags that a submission gets and with the solution's own
/// includes precompiled. The Builder would keep every program, and most mutants are needed for a moment only.
/// Safe to use from many threads.
class MutantCompiler {
public:
    /// `language` is the one that compiled `solution`. Throws JudgeError if that no longer compiles, and Cancelled.
    MutantCompiler(Judge& judge, const Problem& problem, const Program& solution, const Language& language,
                   const JobContext& job);

    /// The solution's files as they are compiled. A mutation's `file` and `offset` refer to these.
    const std::vector<SourceFile>& files() const { return layout_.files; }

    /// Every mutation of the files that the solution itself brings.
    std::vector<mutation::Mutation> mutations() const;

    const Executable& original() const { return original_; }

    /// One variant, which is compiled only when the cache cannot answer. Used by the thread that holds `slot`.
    class Variant {
    public:
        Variant(const MutantCompiler& compiler, Slot& slot, const mutation::Mutation& change);

        /// Of the compiled program. Empty if it does not compile.
        const std::string& digest() const { return digest_; }

        /// Valid while this object lives. Throws JudgeError if it does not compile.
        Executable executable();

        /// The same, but in the cache, so that it stays valid.
        Executable keep();

    private:
        Compiled compile_here();

        const MutantCompiler& compiler_;
        Slot& slot_;
        mutation::Mutation change_;
        std::unique_ptr<TemporaryFolder> folder_;
        std::string digest_;
    };

private:
    Compilation plan(const std::vector<std::string>& sources) const;
    Compiled compile_variant(Slot& slot, const mutation::Mutation& change, const fs::path& destination) const;
    std::optional<fs::path> precompile_includes(Slot& slot) const;
    Executable executable_in(const fs::path& folder, const std::string& digest) const;

    const Cache& cache_;
    const ProblemLimits& limits_;
    const Language& language_;
    const JobContext& job_;
    std::vector<SourceFile> included_;
    SourceLayout layout_;
    Executable original_;
    std::string compiler_version_;
    const std::string opening_;  ///< Of the original; empty if it has none that could be precompiled.
    mutable std::once_flag precompiled_;
    mutable std::optional<fs::path> header_;
};

}  // namespace gavel
