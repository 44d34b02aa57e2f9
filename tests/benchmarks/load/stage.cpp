#include "tests/benchmarks/load/stage.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <future>
#include <random>

#include "judge/cache/digest.hpp"
#include "judge/core/text.hpp"
#include "judge/store/tables/accounts.hpp"
#include "judge/store/tables/contests.hpp"
#include "judge/store/tables/judgements.hpp"
#include "judge/store/tables/submissions.hpp"
#include "judge/store/tables/teams.hpp"
#include "judge/toolchain/slots.hpp"

namespace gavel::benchmark {
namespace {

using namespace std::chrono_literals;

std::string problem_name(int index) {
    return index == 0 ? "sum" : fmt::format("sum{}", index);
}

std::vector<Team> store_teams(store::Connection& db, Instant time) {
    std::vector<Team> teams;
    for (int index = 0; index < team_count; ++index) {
        Account account{.username = fmt::format("team{}", index), .name = fmt::format("Team number {}", index)};
        account.id = store::add_account(db, account, "");
        store::add_session(db, sha256(Stage::token_of(index)), account.id, time, time + 1h);
        Team team{.contest = "crowd", .name = account.name, .join_code = account.username, .members = {account}};
        team.id = store::add_team(db, team);
        teams.push_back(team);
    }
    return teams;
}

/// The number that follows `label` at the start of a line.
double number_after(const std::string& text, const std::string& label) {
    const std::size_t found = text.find("\n" + label);
    if (found == std::string::npos) throw std::runtime_error("there is no " + label);
    return std::stod(text.substr(found + 1 + label.size()));
}

}  // namespace

Stage::Stage(int stored, int remote_workers) {
    std::string problems = problem_name(0);
    for (int index = 1; index < problem_count; ++index) {
        daemon.workspace.write_all("problems/" + problem_name(index), test::sum_problem());
        problems += "," + problem_name(index);
    }
    if (remote_workers > 0) {
        start_broker();
        start_daemon();
    } else {
        daemon.start({"--slots", std::to_string(Slots::available_cores())}, "serve", with_languages(daemon_languages));
    }
    test::eventually([&] { return metric("gavel_preparing_problems") == 0; });
    for (int index = 0; index < remote_workers; ++index) {
        in_parallel(1, [&](int) {
            keep_to_core(index);
            start_worker(fmt::format("worker{}", index));
        });
    }
    daemon.add_contest("crowd", {{"problems", problems}, {"start_time", "-4h"}, {"duration", "10h"}});
    store_the_past(stored);
}

void Stage::store_the_past(int submissions) {
    store::Connection db(daemon.data() / "gavel.db", store::Connection::Mode::write);
    db.run("BEGIN IMMEDIATE");
    const Instant start = store::find_contest(db, "crowd").value_or(Contest{}).schedule.start;
    const std::vector<Team> teams = store_teams(db, start + 4h);
    std::mt19937 random(1);
    for (int index = 0; index < submissions; ++index) {
        const Team& team = teams[index % teams.size()];
        const Submission past{.account = team.members.front().id,
                              .contest = "crowd",
                              .team = team.id,
                              .problem = problem_name(static_cast<int>(random() % problem_count)),
                              .language = "c",
                              .kind = SubmissionKind::contest,
                              .time = start + ContestTime(3h) * index / submissions};
        const Verdict verdict = random() % 5 == 0 ? Verdict::AC : Verdict::WA;
        const Id id = store::add_submission(db, past, {{"sum.c", solution(index)}}, "");
        store::add_judgement(db, id, std::nullopt, {.verdict = verdict, .tests = {{"sample/1", verdict}}}, past.time);
    }
    store::count_board_change(db, "crowd");
    db.run("COMMIT");
    db.run("PRAGMA wal_checkpoint(TRUNCATE)");
}

std::string Stage::token_of(int team) {
    return sha256(std::to_string(team));
}

void Stage::drain() {
    store::Connection db(daemon.data() / "gavel.db", store::Connection::Mode::read);
    if (!test::eventually([&] { return !db.scalar<bool>("SELECT 1 FROM jobs LIMIT 1"); }, 10min))
        throw std::runtime_error("the queue did not empty");
}

double Stage::metric(const std::string& name) {
    return number_after(daemon.get("admin", "/metrics").body, name + " ");
}

double Stage::cpu_seconds() {
    return metric("process_cpu_seconds_total");
}

Bytes peak_memory_of(const test::Daemon& daemon) {
    const std::string status = read_beginning(fmt::format("/proc/{}/status", daemon.process().id()), kibibytes(64));
    return kibibytes(static_cast<std::int64_t>(number_after(status, "VmHWM:")));
}

std::string solution(int edit) {
    return fmt::format("{}\nint edit_{};\n", test::sum_in_c("", "AC").source, edit);
}

web::Request submission(int team, const std::string& source, int problem) {
    web::Request request = test::post_request(
        "/v1/submissions", {{"contest", "crowd"}, {"problem", problem_name(problem)}}, {{"sum.c", source}});
    request.headers["authorization"] = "Bearer " + Stage::token_of(team % team_count);
    return request;
}

void in_parallel(int count, const std::function<void(int)>& work) {
    std::vector<std::future<void>> threads(count);
    for (int index = 0; index < count; ++index) threads[index] = std::async(std::launch::async, work, index);
    for (auto& thread : threads) thread.get();
}

void keep_to_core(int index) {
    cpu_set_t cores{};
    ::sched_getaffinity(0, sizeof cores, &cores);
    index %= CPU_COUNT(&cores);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &cores) && index-- != 0) CPU_CLR(core, &cores);
    }
    ::sched_setaffinity(0, sizeof cores, &cores);
}

}  // namespace gavel::benchmark
