#pragma once

#include <linux/filter.h>

#include <vector>

namespace gavel::sandbox {

/// The system call filter, compiled once and installed in each run.
///
/// Calls that ordinary programs make are allowed. Calls that serve only to attack the sandbox, and the calls of other
/// ABIs, kill the program. All others fail with ENOSYS, on which libraries fall back to an older way.
class Filter {
public:
    struct Options {
        /// Without one, memory that belongs to no process cannot be counted, so it cannot be had either.
        bool has_cgroup = false;
        /// There are no namespaces: a call that names a file or a process stops for the tracer, or fails.
        bool traced = false;
    };

    explicit Filter(Options options);

    /// Puts the calling process, and all that it starts, under the rules for every call that setting up a run does not
    /// need. `install` then adds only the rest, and the kernel has a quarter as much to compile for each run.
    void install_shared_part();

    void install() const;

private:
    Options options_;
    std::vector<sock_filter> instructions_;
};

}  // namespace gavel::sandbox
