#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <vector>

#include "sandbox/command.hpp"
#include "sandbox/descriptor.hpp"

// What the init of either mode does to start a program and to account for it.
namespace gavel::sandbox {

/// How many files and folders a program may make.
inline constexpr std::int64_t most_files = 10'000;

/// Of each process.
inline constexpr int most_descriptors_open = 256;

/// All others are at their defaults there.
inline constexpr int signals_ignored_by_helper[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};

/// A file takes whole pages of its folder's limit.
Bytes in_whole_pages(Bytes size);

/// What the init knows once the program and all its descendants are gone.
struct InitReport {
    int status = 0;      ///< As `wait` gives it.
    int exec_error = 0;  ///< The errno, if the program never started.
    std::chrono::microseconds wall_time{};
    std::chrono::microseconds cpu_time{};  ///< Of the processes that somebody waited for.
    Bytes largest_process;
};

/// Fills in the CPU time and the largest process from the children that the caller has waited for.
void add_usage_of_children(InitReport& report);

/// Sets the init apart from the helper and the host, in ways that the program inherits.
void detach_init();

/// Leaves only `kept` and the standard three, which lead nowhere now, so that no stream arrives under their numbers.
void close_all_but(int kept);

/// Puts every signal back to its default, and gives a descriptor that is readable when a child has news.
Descriptor watch_children();

/// Lowers a resource limit of the calling process for good.
void set_limit(int resource, std::int64_t value);
void set_limits(const Limits& limits);

/// Does nothing if `core` is -1.
void pin_to_core(pid_t process, int core);

/// A command, made ready so that starting it allocates nothing.
struct Launch {
    explicit Launch(const Command& command);

    /// Replaces the calling process. Returns only if that fails, with `error` set.
    void execute();

    std::vector<char*> arguments;
    std::vector<char*> environment;
    std::vector<Descriptor> streams;
    int error = 0;
};

}  // namespace gavel::sandbox
