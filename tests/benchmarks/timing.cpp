#include "tests/benchmarks/timing.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

namespace gavel::benchmark {

Bytes spawn_and_wait(const std::vector<std::string>& command) {
    static const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](auto& word) { return const_cast<char*>(word.c_str()); });
    posix_spawn_file_actions_t streams;
    ::posix_spawn_file_actions_init(&streams);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        ::posix_spawn_file_actions_adddup2(&streams, nowhere, stream);
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&streams);
    int status = 0;
    rusage usage{};
    if (error != 0 || ::wait4(child, &status, 0, &usage) < 0 || status != 0)
        throw std::runtime_error(command[0] + " failed");
    return kibibytes(usage.ru_maxrss);
}

double seconds_for(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

std::vector<double> interleaved_medians(int rounds, const std::vector<std::function<void()>>& contenders) {
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contenders.size(); ++index)
            times[index].push_back(seconds_for(contenders[index]));
    }
    std::vector<double> medians(times.size());
    std::ranges::transform(times, medians.begin(), median);
    return medians;
}

std::string in_ms(double first, double second) {
    return fmt::format("{:.4g} ms / {:.4g} ms", first * 1000, second * 1000);
}

bool report_ratio(const std::string& what, const std::string& figures, double ratio, std::optional<double> target,
                  bool at_least) {
    const bool met = !target || (at_least ? ratio >= *target : ratio <= *target);
    const std::string outcome =
        target ? fmt::format("{:<6} {} {:g}", met ? "met" : "MISSED", at_least ? ">=" : "<=", *target) : "";
    fmt::print("{:<46} {:>6.2f}x  {:<14}  {}\n", what, ratio, outcome, figures);
    std::fflush(stdout);
    return met;
}

}  // namespace gavel::benchmark
