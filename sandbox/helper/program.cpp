#include "sandbox/helper/program.hpp"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>

#include <cerrno>
#include <csignal>

#include "sandbox/common/system.hpp"

namespace gavel::sandbox {
namespace {

// Many templates raise their stack limit, so the hard one stays as it is. The memory limit bounds any stack.
void set_stack_size(Bytes size) {
    rlimit limit{};
    ::getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::min(static_cast<rlim_t>(size.count), limit.rlim_max);
    check(::setrlimit(RLIMIT_STACK, &limit), "set the stack's size");
}

std::vector<char*> as_pointers(const std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

Bytes in_whole_pages(Bytes size) {
    const std::int64_t page = ::getpagesize();
    return {(size.count + page - 1) / page * page};
}

void add_usage_of_children(InitReport& report) {
    rusage usage{};
    ::getrusage(RUSAGE_CHILDREN, &usage);
    report.cpu_time += std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    report.largest_process = kibibytes(usage.ru_maxrss);
}

void detach_init() {
    // If the whole machine runs out of memory, the kernel is to kill the program and not the judge.
    try_write_text("/proc/self/oom_score_adj", "1000");
    // Apart from the helper's process group and from any terminal.
    ::setsid();
    // Huge pages would make the memory reported depend on the host's settings.
    ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
}

void close_all_but(int kept) {
    ::close_range(STDERR_FILENO + 1, kept - 1, 0);
    check(::close_range(kept + 1, ~0U, 0), "close descriptors");
    check(::dup2(STDERR_FILENO, STDIN_FILENO), "let go of the judge's socket");
}

Descriptor watch_children() {
    for (const int signal : signals_ignored_by_helper) std::signal(signal, SIG_DFL);
    sigset_t children{};
    ::sigaddset(&children, SIGCHLD);
    ::sigprocmask(SIG_SETMASK, &children, nullptr);
    return Descriptor(check(::signalfd(-1, &children, SFD_CLOEXEC), "watch for signals"));
}

void set_limit(int resource, std::int64_t value) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = std::min(static_cast<rlim_t>(value), limit.rlim_max);
    check(::setrlimit(resource, &limit), "set a resource limit");
}

// There is no limit on address space: it would turn MLE into a puzzling crash, and break the JVM and sanitizers.
void set_limits(const Limits& limits) {
    set_stack_size(limits.memory);
    // Also bounds sparse files, which take no room in the folder.
    set_limit(RLIMIT_FSIZE, limits.folder.count);
    // In case the helper is held up.
    set_limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(limits.cpu_time).count() + 2);
    // Unlike 0, a size of 1 also stops dumps that the host pipes to a crash reporter.
    set_limit(RLIMIT_CORE, 1);
    set_limit(RLIMIT_NOFILE, most_descriptors_open);
    set_limit(RLIMIT_SIGPENDING, 256);
}

void pin_to_core(pid_t process, int core) {
    if (core < 0) return;
    cpu_set_t cores{};
    CPU_SET(core, &cores);
    // A container may not allow this. Times are then noisier, but the limits hold all the same.
    ::sched_setaffinity(process, sizeof cores, &cores);
}

Launch::Launch(const Command& command)
    : arguments(as_pointers(command.arguments)), environment(as_pointers(command.environment)) {}

void Launch::execute() {
    const sigset_t none{};
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    for (int stream = 0; stream < 3; ++stream) ::dup2(streams[stream].get(), stream);
    ::execve(arguments[0], arguments.data(), environment.data());
    error = errno;
}

}  // namespace gavel::sandbox
