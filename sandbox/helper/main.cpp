// gavel-sandbox: runs programs for one Sandbox object, one at a time. Four processes take part.
//
//   The judge    sends a command and three descriptors over the socket that is this process's standard input.
//   The helper   (this process) lives long, has one thread, and runs no untrusted code. It prepares each run, copies
//                the program's output, and watches the limits from outside.
//   The init     is a copy of the helper, made for one run. It confines itself ahead of time. On the word it starts
//                the program; afterwards it kills whatever is left and reports.
//   The program  is the init's child, has no privilege, and is under the system call filter.
//
// With namespaces, the helper owns the user, network, ipc and uts namespaces, the read-only roots and the cgroups. The
// init is process 1 of a new pid namespace, joins the run's cgroup and builds its own mount namespace. Without them,
// the init traces the program: landlock/landlock_mode.hpp says how.
//
// Each of them ends when the socket to the one above closes, and the kernel kills a run's processes with its init. So
// nothing outlives the judge, however that ends.

#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdio>
#include <list>

#include "sandbox/common/system.hpp"
#include "sandbox/helper/landlock/landlock_mode.hpp"
#include "sandbox/helper/namespace_mode.hpp"
#include "sandbox/helper/program.hpp"
#include "sandbox/helper/supervise.hpp"

namespace gavel::sandbox {
namespace {

using Boxes = std::list<std::unique_ptr<Box>>;

class Helper {
public:
    Helper(const Channel& judge, std::unique_ptr<Mode> mode) : judge_(judge), mode_(std::move(mode)) {}

    void serve() {
        judge_.send(Kind::ready, bytes_of(mode_->report()));
        while (auto message = next_message()) {
            if (message->kind == Kind::cancel) continue;  // It came too late.
            const Command command = decode_command(message->body);
            if (message->kind == Kind::open_folder) {
                // Files that were meant for a run that never came must not reach another.
                if (!next_.empty() && next_.front()->folder_opened()) retire(next_);
                judge_.send(Kind::ready, {}, {box_for(command).open_folder()});
            } else {
                run(command, *message);
            }
        }
    }

private:
    std::optional<Message> next_message() {
        constexpr int tidy_after_ms = 20;
        pollfd request{judge_.descriptor(), POLLIN, 0};
        while (!retired_.empty() && ::poll(&request, 1, tidy_after_ms) == 0) {
            tidy();
            mode_->clean_up();
        }
        return judge_.receive();
    }

    Box& box_for(const Command& command) {
        if (!next_.empty() && !next_.front()->was_made_for(command)) retire(next_);
        if (next_.empty()) next_.push_back(mode_->make_box(command));
        return *next_.front();
    }

    void run(const Command& command, Message& request) {
        const bool was_foreseen = !next_.empty() && next_.front()->was_made_for(command);
        if (!was_foreseen) {
            box_for(command);
            tidy();
        }
        mode_->clean_up();
        Boxes running;
        running.splice(running.end(), next_, next_.begin());
        // A box takes longer to set up than a short program to run, so a series of runs has two under way.
        const std::size_t ahead = !command.repeats ? 0 : was_foreseen && !running.front()->folder_opened() ? 2 : 1;
        const auto meanwhile = [&] {
            while (next_.size() < ahead) next_.push_back(mode_->make_box(command));
            tidy();
        };
        const Result result = supervise(*running.front(), std::move(request), judge_, meanwhile);
        judge_.send(Kind::ended, bytes_of(result));
        retire(running);
    }

    // Tearing down namespaces takes the kernel a while, which the next run need not wait for.
    void retire(Boxes& boxes) {
        for (const auto& box : boxes) box->dismiss();
        retired_.splice(retired_.end(), boxes);
    }

    void tidy() {
        constexpr std::size_t most_retired = 3;
        retired_.remove_if([](const auto& box) { return box->is_gone(); });
        while (retired_.size() > most_retired) retired_.pop_front();
    }

    const Channel& judge_;
    std::unique_ptr<Mode> mode_;
    Boxes next_;  // All for one command.
    Boxes retired_;
};

/// The arguments are `--landlock FOLDER`, or the cgroups to use with namespaces.
std::unique_ptr<Mode> enter_mode(const std::vector<std::string>& arguments) {
    if (arguments.size() != 2 || arguments[0] != "--landlock") return enter_namespace_mode(arguments);
#ifdef GAVEL_WITHOUT_LANDLOCK
    throw SetupError("programs can be confined only on x86-64 and arm64");
#else
    return enter_landlock_mode(arguments[1]);
#endif
}

}  // namespace
}  // namespace gavel::sandbox

int main(int argc, char** argv) {
    using namespace gavel::sandbox;
    const Channel judge{gavel::Descriptor(STDIN_FILENO)};
    if (::isatty(STDIN_FILENO) != 0 || ::lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0) {
        std::fputs("gavel-sandbox is started by gavel. To run a program under limits, use `gavel sandbox`.\n", stderr);
        return 2;
    }
    // The judge alone decides when this process ends, so that it always gets to clean up.
    ::setsid();
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    for (const int signal : signals_ignored_by_helper) std::signal(signal, SIG_IGN);
    // A shell's `ulimit -s` lowers the hard limit too, and only root can undo that.
    const rlimit any_stack{8 << 20, RLIM_INFINITY};
    ::setrlimit(RLIMIT_STACK, &any_stack);
    ::umask(022);
    try {
        check(::close_range(STDERR_FILENO + 1, ~0U, 0), "close descriptors (Linux 5.14 or later is needed)");
        Helper(judge, enter_mode({argv + 1, argv + argc})).serve();
        return 0;
    } catch (const std::exception& error) {
        judge.send(Kind::failure, error.what());
        return 1;
    }
}
