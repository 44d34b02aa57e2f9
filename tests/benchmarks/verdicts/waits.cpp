#include <thread>

#include "tests/benchmarks/sum_package.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/benchmarks/verdicts/verdicts.hpp"
#include "tests/support/daemon/daemon.hpp"

namespace gavel::benchmark {
namespace {

using namespace std::chrono_literals;

constexpr int slots = 2;

/// A daemon with two slots that has only C, so that nothing is prebuilt meanwhile.
void start_for_c(test::Daemon& daemon) {
    std::string table;
    for (const char* id : {"cpp", "java", "kotlin", "go"}) table += fmt::format("{}: {{enabled: false}}\n", id);
    daemon.start({"--slots", std::to_string(slots), "--submissions-per-minute", "1000"}, "serve",
                 {{{"GAVEL_LANGUAGES", daemon.workspace.write("languages.yaml", table)}}});
}

std::string send(test::Daemon& daemon, const std::string& who, const std::string& route, const service::Fields& fields,
                 std::string_view source) {
    static int edits = 0;
    const SourceFile file{"sum.c", fmt::format("{}// {}\n", source, ++edits)};
    return route + "/" + daemon.post(who, route, fields, {file}).json()["id"].dump();
}

/// Asks often, so that the wait adds little to what is timed.
test::Json accepted(test::Daemon& daemon, const std::string& who, const std::string& target) {
    for (;; std::this_thread::sleep_for(4ms)) {
        test::Json result = daemon.get(who, target).json();
        if (result["verdict"] == "AC") return result;
        if (!result["verdict"].is_null()) throw std::runtime_error(result.dump());
    }
}

}  // namespace

bool waits_behind_long_jobs() {
    test::Daemon daemon;
    sum_package(daemon.workspace, "problems/long", 100);
    start_for_c(daemon);
    daemon.add_user("team");
    daemon.add_contest("round", {{"open_entry", "true"}});
    daemon.post("team", "/v1/contests/round/enter").json();
    const auto queue_length = [&] { return daemon.query("SELECT id FROM jobs").size(); };
    const auto contest_verdicts = [&] {
        std::vector<double> times(11);
        for (double& time : times) {
            std::this_thread::sleep_for(170ms);
            time = seconds_for([&] {
                accepted(daemon, "team",
                         send(daemon, "team", "/v1/submissions", {{"contest", "round"}, {"problem", "sum"}},
                              plain_solution));
            });
        }
        return median(times);
    };
    const std::string first = send(daemon, "admin", "/v1/submissions", {{"problem", "long"}}, busy_solution);
    const test::Json judged = accepted(daemon, "admin", first);
    std::vector<double> test_times;
    for (const test::Json& test : judged["tests"]) test_times.push_back(test["time_ms"].get<double>() / 1000);
    const double one_test = median(test_times);
    const double alone = contest_verdicts();
    const auto behind = [&](const std::string& what) {
        const double time = contest_verdicts();
        if (queue_length() < slots) throw std::runtime_error("the long jobs ended too soon");
        test::eventually([&] { return queue_length() == 0; }, 5min);
        return report_ratio(fmt::format("a contest's wait behind {} / one test", what),
                            fmt::format("{}; {:.0f} ms alone", in_ms(time - alone, one_test), alone * 1000),
                            (time - alone) / one_test, 1);
    };
    for (int job = 0; job < slots; ++job)
        send(daemon, "admin", "/v1/submissions", {{"problem", "long"}}, busy_solution);
    const bool met = behind("practice");
    daemon.post("admin", "/v1/rejudges", {{"problem", "long"}}).json();
    return behind("a rejudge") && met;
}

bool sample_runs_at_once() {
    test::Daemon daemon;
    start_for_c(daemon);
    daemon.add_contest("round", {{"open_entry", "true"}});
    std::vector<std::string> people;
    for (int index = 0; index < 6; ++index) {
        daemon.add_user(people.emplace_back(fmt::format("person{}", index)));
        daemon.post(people.back(), "/v1/contests/round/enter").json();
    }
    const auto start = [&](const std::string& who) {
        return send(daemon, who, "/v1/trials", {{"contest", "round"}, {"problem", "sum"}}, busy_solution);
    };
    const auto in_turn = [&] {
        for (const std::string& who : people) accepted(daemon, who, start(who));
    };
    const auto at_once = [&] {
        std::map<std::string, std::string> runs;
        for (const std::string& who : people) runs[who] = start(who);
        for (const auto& [who, run] : runs) accepted(daemon, who, run);
    };
    const auto times = interleaved_medians(7, {in_turn, at_once});
    return report_ratio("six sample runs, in turn / at once", in_ms(times[0], times[1]), times[0] / times[1], 1.6,
                        true);
}

}  // namespace gavel::benchmark
