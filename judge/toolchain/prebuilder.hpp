#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>

#include "judge/toolchain/compilation.hpp"
#include "judge/toolchain/source_opening.hpp"

namespace gavel {

/// A folder in the cache with a source's opening and its precompiled form, or nothing if it does not compile. The
/// compiler's command still has its `{sources}`, and its key tells compilers apart.
std::optional<fs::path> precompile_opening(const Cache& cache, Slot& slot, const Compilation& compilation,
                                           const std::string& header, Use use);

/// Has `compiler` read the opening in `folder` before its sources.
void include_opening(Executable& compiler, const fs::path& folder);

/// What makes a toolchain faster and is the same for many programs: precompiled openings, and what a language's
/// `prebuild` script leaves. They are built in the background, one at a time, and nothing waits for them. Each is a
/// read-only entry of the cache, under a digest of all that went into it. Safe to use from many threads.
class Prebuilder {
public:
    explicit Prebuilder(const Cache& cache) : cache_(cache) {}

    /// The folder of a language's prebuilt files, if it is ready. If not, it is started.
    std::optional<fs::path> files_of(const Language& language);

    /// The same for the opening `header`. Unless it `is_common`, it is started only when it is asked for again.
    std::optional<fs::path> opening(const Executable& compiler, const std::string& header, bool is_common);

    bool busy() const;
    void finish();

private:
    using Step = std::function<bool(Slot&, const std::stop_token&)>;

    bool is_worth_precompiling(const std::string& key);
    void start(const std::string& key, Step step);
    void work(const std::stop_token& stop);

    const Cache& cache_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<std::pair<std::string, Step>> waiting_;  ///< The first is being built.
    std::set<std::string> started_;                     ///< Those that wait, and those that failed.
    std::deque<std::chrono::steady_clock::time_point> recent_openings_;
    std::jthread working_;  // Last, so that it is stopped while the rest still exists.
};

}  // namespace gavel
