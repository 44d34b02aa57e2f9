#include "sandbox/helper/filter.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <memory>

#include "sandbox/common/system.hpp"
#include "sandbox/helper/program.hpp"

namespace gavel::sandbox {
namespace {

// These act on what the program holds already, or only ask.
constexpr std::string_view allowed_calls =
    // Descriptors
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range splice "
    "dup dup2 dup3 pipe pipe2 flock fadvise64 ftruncate getdents getdents64 fchdir umask "
    // Memory
    "brk munmap mremap mprotect madvise msync mincore membarrier "
    // Processes and threads
    "exit exit_group wait4 waitid futex set_tid_address set_robust_list rseq arch_prctl "
    "setsid setpgid getpgrp sched_yield "
    // Signals
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait "
    "sigaltstack signalfd4 pause restart_syscall "
    // Waiting and time
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2 "
    "nanosleep gettimeofday time times alarm getitimer setitimer "
    "timer_settime timer_gettime timer_delete timerfd_create timerfd_settime timerfd_gettime "
    // Both ends of a socket pair
    "sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt "
    // Questions
    "getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups uname sysinfo getrusage "
    "getrlimit getrandom getcpu "
    "sched_get_priority_max sched_get_priority_min";

// These reach only what the namespaces and the read-only mounts leave in sight. Without those, the tracer decides.
constexpr std::string_view naming_calls =
    "open openat creat truncate stat fstat lstat newfstatat statfs access faccessat faccessat2 getcwd chdir mkdir "
    "mkdirat rmdir rename renameat renameat2 link linkat unlink unlinkat symlink symlinkat readlink readlinkat mknod "
    "mknodat chmod fchmod fchmodat utimensat execve execveat close_range fork vfork kill tkill tgkill "
    "fstatfs getpriority";

// Their first argument is a process, or a clock that may be a process's.
constexpr std::string_view process_questions = "getsid getpgid sched_getaffinity sched_getparam sched_getscheduler";
constexpr std::string_view clock_calls = "clock_gettime clock_getres clock_nanosleep timer_create";

// A program owns its files already, and nothing that it writes is kept. Without namespaces these do nothing.
constexpr std::string_view needless_calls = "chown fchown lchown fchownat fsync fdatasync";

constexpr std::string_view killing_calls =
    "ptrace process_vm_readv process_vm_writev kcmp pidfd_getfd unshare setns mount umount2 pivot_root chroot "
    "open_tree move_mount fsopen fsconfig fsmount fspick mount_setattr open_by_handle_at bpf perf_event_open "
    "userfaultfd add_key request_key keyctl init_module finit_module delete_module kexec_load kexec_file_load reboot "
    "swapon swapoff acct quotactl syslog iopl ioperm sethostname setdomainname settimeofday clock_settime";

// Runtimes try these and carry on when refused: glibc asks for a name service, and programs change their priority.
constexpr std::string_view refused_calls =
    "socket sched_setaffinity sched_setscheduler sched_setparam setpriority setuid setgid setreuid setregid setresuid "
    "setresgid setgroups";

// What the helper and an init need with namespaces, and a program gets only in part or not at all.
constexpr std::string_view set_up_calls =
    "clone clone3 unshare setns open_tree move_mount fsopen fsconfig fsmount fspick mount_setattr pivot_root umount2 "
    "prctl prlimit64 setrlimit setgroups setresgid setresuid capset sched_setaffinity";

constexpr std::initializer_list<scmp_datum_t> namespace_flags = {
    CLONE_NEWNS, CLONE_NEWCGROUP, CLONE_NEWUTS, CLONE_NEWIPC, CLONE_NEWUSER, CLONE_NEWPID, CLONE_NEWNET};

scmp_arg_cmp equals(unsigned argument, scmp_datum_t value) {
    return {argument, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Rules {
public:
    /// If there are `only` some calls, rules for others are dropped.
    explicit Rules(std::string_view only)
        : context_(::seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), ::seccomp_release), only_(fields(only)) {
        require(context_ ? 0 : -ENOMEM);
        require(::seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
        constexpr unsigned as_binary_tree = 2;
        require(::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, as_binary_tree));
    }

    void add(std::uint32_t action, std::string_view calls, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        for (const std::string& name : fields(calls)) {
            const int number = ::seccomp_syscall_resolve_name(name.c_str());
            if (number < 0) continue;  // This architecture lacks it.
            if (!only_.empty() && std::ranges::count(only_, name) == 0) continue;
            require(::seccomp_rule_add_array(context_.get(), action, number, conditions.size(), conditions.begin()));
        }
    }

    void allow(std::string_view calls, std::initializer_list<scmp_arg_cmp> conditions = {}) {
        add(SCMP_ACT_ALLOW, calls, conditions);
    }

    std::vector<sock_filter> compile() const {
        const Descriptor file(check(::memfd_create("filter", MFD_CLOEXEC), "compile the system call filter"));
        require(::seccomp_export_bpf(context_.get(), file.get()));
        std::vector<sock_filter> instructions(::lseek(file.get(), 0, SEEK_CUR) / sizeof(sock_filter));
        check(::pread(file.get(), instructions.data(), instructions.size() * sizeof(sock_filter), 0),
              "read the filter");
        return instructions;
    }

private:
    static void require(int result) {
        errno = -result;
        check(result, "compile the system call filter");
    }

    std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
    std::vector<std::string> only_;
};

// clone3 stays at ENOSYS, because a filter cannot read its flags.
void add_clone_rules(Rules& rules, bool traced) {
    // A child that escaped the tracer would be neither counted nor ended.
    scmp_datum_t refused = CLONE_UNTRACED;
    for (const scmp_datum_t flag : namespace_flags) {
        rules.add(SCMP_ACT_KILL_PROCESS, "clone", {masked(0, flag, flag)});
        refused |= flag;
    }
    rules.add(traced ? SCMP_ACT_TRACE(0) : SCMP_ACT_ALLOW, "clone", {masked(0, refused, 0)});
}

// A program may change its own limits, within the hard ones, but not its init's. The core limit stays as it is,
// since it keeps the host's crash reporter from being started.
void add_limit_rules(Rules& rules) {
    rules.allow("prlimit64", {equals(0, 0), equals(2, 0)});
    for (const scmp_datum_t resource : {RLIMIT_STACK, RLIMIT_NOFILE, RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU}) {
        rules.allow("prlimit64", {equals(0, 0), equals(1, resource)});
        rules.allow("setrlimit", {equals(0, resource)});
    }
}

void add_memory_rules(Rules& rules, bool has_cgroup) {
    if (has_cgroup) return rules.allow("mmap memfd_create");
    rules.allow("mmap", {masked(3, MAP_SHARED, 0)});
    rules.allow("mmap", {masked(3, MAP_ANONYMOUS, 0)});
}

void add_namespace_rules(Rules& rules) {
    for (const std::string_view calls : {naming_calls, needless_calls, process_questions, clock_calls})
        rules.allow(calls);
    rules.allow("capget close fcntl fallocate statx utime utimes");
    rules.allow("socketpair", {equals(0, AF_UNIX)});
}

void add_tracing_rules(Rules& rules) {
    rules.add(SCMP_ACT_TRACE(0), naming_calls);
    rules.add(SCMP_ACT_ERRNO(0), needless_calls);
    rules.allow(process_questions, {equals(0, 0)});
    rules.add(SCMP_ACT_TRACE(0), process_questions, {{0, SCMP_CMP_NE, 0, 0}});
    // Not another process's CPU clock. Allowed are the system's clocks, its own threads' and that of "process 0".
    constexpr scmp_datum_t negative = 0x8000'0000, of_thread = 4, of_itself = 0xFFFF'FFF8;
    for (const scmp_arg_cmp& clock :
         {masked(0, negative, 0), masked(0, of_thread, of_thread), masked(0, of_itself, of_itself)}) {
        rules.allow(clock_calls, {clock});
    }
    // It can reserve room on the disk at once, and beyond the limit on a file's size.
    rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
    // The descriptors above the program's own are its view of the files.
    rules.allow("close", {{0, SCMP_CMP_LT, most_descriptors_open, 0}});
    rules.add(SCMP_ACT_ERRNO(EBADF), "close", {{0, SCMP_CMP_GE, most_descriptors_open, 0}});
    // Not F_SETOWN or O_ASYNC, which signal other processes, nor leases, which hold them up.
    for (const scmp_datum_t request : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_GETLK, F_SETLK, F_SETLKW,
                                       F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, F_GETPIPE_SZ, F_SETPIPE_SZ}) {
        rules.allow("fcntl", {equals(1, request)});
    }
    rules.allow("fcntl", {equals(1, F_SETFL), masked(2, O_ASYNC, 0)});
    // Not a pair of datagram sockets, which can send to any address.
    constexpr scmp_datum_t type_bits = 0xF;
    for (const scmp_datum_t type : {SOCK_STREAM, SOCK_SEQPACKET}) {
        rules.allow("socketpair", {equals(0, AF_UNIX), masked(1, type_bits, type)});
    }
}

std::vector<sock_filter> compile_rules(Filter::Options options, std::string_view only = {}) {
    Rules rules(only);
    rules.allow(allowed_calls);
    rules.add(SCMP_ACT_KILL_PROCESS, killing_calls);
    rules.add(SCMP_ACT_ERRNO(EPERM), refused_calls);
    rules.add(SCMP_ACT_ERRNO(ENOTSUP), "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr");
    options.traced ? add_tracing_rules(rules) : add_namespace_rules(rules);
    add_clone_rules(rules, options.traced);
    add_limit_rules(rules);
    add_memory_rules(rules, options.has_cgroup);
    // Not TIOCSTI, which would type into the terminal that `gavel sandbox` may pass on.
    for (const scmp_datum_t request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
        rules.allow("ioctl", {equals(1, request)});
    }
    for (const scmp_datum_t option : {PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG})
        rules.allow("prctl", {equals(0, option)});
    // Sanitizers ask for the personality, and start anew without address randomisation.
    for (const scmp_datum_t persona : {0xFFFFFFFFU, static_cast<unsigned>(ADDR_NO_RANDOMIZE)}) {
        rules.allow("personality", {equals(0, persona)});
    }
    return rules.compile();
}

/// `rules` for the set-up calls alone, or for all but those. Other calls are allowed. Whatever a call's number and ABI,
/// exactly one of the two halves applies its rules to it, and the kernel takes the stricter answer.
std::vector<sock_filter> half_of(const std::vector<sock_filter>& rules, bool for_set_up_calls) {
    std::vector<sock_filter> half{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
    const std::vector<std::string> names = fields(set_up_calls);
    for (const std::string& name : names) {
        const auto number = static_cast<std::uint32_t>(::seccomp_syscall_resolve_name(name.c_str()));
        const auto past_the_next_step = static_cast<std::uint8_t>(names.size() - half.size() + 1);
        half.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, past_the_next_step, 0));
    }
    if (!for_set_up_calls) half.push_back(BPF_STMT(BPF_JMP | BPF_JA, 1));
    half.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
    half.insert(half.end(), rules.begin(), rules.end());
    return half;
}

void install_instructions(const std::vector<sock_filter>& instructions) {
    const sock_fprog program{static_cast<unsigned short>(instructions.size()),
                             const_cast<sock_filter*>(instructions.data())};
    check(::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program), "install the system call filter");
}

}  // namespace

Filter::Filter(Options options) : options_(options), instructions_(compile_rules(options)) {}

void Filter::install_shared_part() {
    std::vector<sock_filter> rest = half_of(compile_rules(options_, set_up_calls), /*for_set_up_calls=*/true);
    install_instructions(half_of(instructions_, /*for_set_up_calls=*/false));
    instructions_ = std::move(rest);
}

void Filter::install() const {
    install_instructions(instructions_);
}

}  // namespace gavel::sandbox
