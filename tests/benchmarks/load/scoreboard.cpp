#include <fmt/core.h>

#include <csignal>
#include <future>
#include <random>
#include <thread>

#include "tests/benchmarks/load/client.hpp"
#include "tests/benchmarks/load/loads.hpp"
#include "tests/benchmarks/timing.hpp"

namespace gavel::benchmark {
namespace {

/// Serves one file as /board, from a configuration of its own.
class Nginx {
public:
    explicit Nginx(const std::string& bytes) {
        // Started by root, its workers are nobody.
        fs::permissions(folder_.path(), fs::perms(0755));
        folder_.write("board", bytes);
        std::string scratch;
        for (const char* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
            scratch += fmt::format("{}_temp_path scratch; ", kind);
        folder_.write("nginx.conf", fmt::format(R"(daemon off; worker_processes auto; pid nginx.pid; events {{}}
            http {{ access_log off; sendfile on; tcp_nopush on; keepalive_requests 1000000; {}
                    server {{ listen 127.0.0.1:{}; root .; add_header Content-Encoding gzip; }} }})",
                                                scratch, port_.number()));
        process_ = std::make_unique<test::Process>(std::vector<std::string>{
            "/usr/sbin/nginx", "-e", "stderr", "-p", folder_.path(), "-c", folder_ / "nginx.conf"});
        test::eventually([&] { return fs::exists(folder_ / "nginx.pid") || !process_->running(); });
        if (!process_->running()) throw std::runtime_error("nginx did not start: " + process_->errors());
    }

    // SIGKILL would leave its workers behind.
    ~Nginx() {
        process_->signal(SIGTERM);
        process_->wait();
    }

    std::string url() const { return "http://127.0.0.1:" + port_.number() + "/board"; }

private:
    test::Workspace folder_;
    test::ReservedPort port_;
    std::unique_ptr<test::Process> process_;
};

/// Has wrk send each request with the next team's token.
fs::path write_reader_script(const test::Workspace& folder) {
    std::string script = "tokens = {";
    for (int team = 0; team < team_count; ++team) script += fmt::format("'{}',", Stage::token_of(team));
    return folder.write("readers.lua", script + R"(}
        requests, sent = {}, 0
        function init()
            wrk.headers['Accept-Encoding'] = 'gzip'
            for index, token in ipairs(tokens) do
                wrk.headers['Authorization'] = 'Bearer ' .. token
                requests[index] = wrk.format()
            end
        end
        function request()
            sent = sent + 1
            return requests[sent % #requests + 1]
        end)");
}

/// Ten submissions a second, of random teams to random problems, of which one in five is accepted. There are only two
/// programs, so that compiling does not take the cores.
void keep_submitting(const Stage& stage, const std::stop_token& stop) {
    static std::mt19937 random(1);
    Client client(stage.daemon.url());
    for (auto next = std::chrono::steady_clock::now(); !stop.stop_requested();) {
        const test::Solution& sent = random() % 5 == 0 ? test::right_in_c : test::wrong_in_c;
        const int team = static_cast<int>(random() % team_count);
        client.fetch(submission(team, sent.source, static_cast<int>(random() % problem_count)));
        std::this_thread::sleep_until(next += std::chrono::milliseconds(100));
    }
}

double requests_a_second(const std::string& url, const fs::path& script) {
    constexpr std::string_view label = "Requests/sec:";
    const test::Finished wrk = test::Process({"wrk", "-t1", "-c32", "-d2s", "-s", script, url}).wait();
    const auto says = [&](std::string_view text) { return wrk.output.find(text) != std::string::npos; };
    if (!says(label) || says("Non-2xx") || says("Socket errors")) throw std::runtime_error(wrk.output + wrk.errors);
    return std::stod(wrk.output.substr(wrk.output.find(label) + label.size()));
}

bool route_against_nginx(Stage& stage, const std::string& what, const std::string& target) {
    constexpr int rounds = 5;
    Client client(stage.daemon.url());
    const std::string bytes =
        client.fetch({"GET", target, {{"Accept-Encoding", "gzip"}, {"authorization", "Bearer " + Stage::token_of(0)}}});
    for (const char* header : {"Content-Encoding: gzip", "ETag: "}) {
        if (client.received.find(header) == std::string::npos) throw std::runtime_error(target + " lacks " + header);
    }
    const Nginx nginx(bytes);
    std::vector<double> ours;
    std::vector<double> theirs;
    const fs::path script = write_reader_script(stage.daemon.workspace);
    const auto verdicts = [&] { return std::stod(stage.daemon.query("SELECT count(*) FROM judgements").at(0)); };
    double verdicts_meanwhile = 0;
    double seconds = 0;
    std::stop_source done;
    auto submitting = std::async(std::launch::async, [&] { keep_submitting(stage, done.get_token()); });
    const std::shared_ptr<void> at_the_end(nullptr, [&](void*) { done.request_stop(); });
    for (int round = 0; round < rounds; ++round) {
        verdicts_meanwhile -= verdicts();
        seconds += seconds_for([&] { ours.push_back(requests_a_second(stage.daemon.url() + target, script)); });
        verdicts_meanwhile += verdicts();
        theirs.push_back(requests_a_second(nginx.url(), script));
    }
    done.request_stop();
    submitting.get();
    stage.drain();
    return report_ratio(what + " / nginx",
                        fmt::format("{:.0f} / {:.0f} requests a second, of {}; {:.1f} verdicts a second", median(ours),
                                    median(theirs), describe({std::ssize(bytes)}), verdicts_meanwhile / seconds),
                        median(ours) / median(theirs), 0.5, true);
}

}  // namespace

bool scoreboard_against_nginx(Stage& stage) {
    bool met = route_against_nginx(stage, "live scoreboard in /api", "/api/contests/crowd/scoreboard");
    met &= route_against_nginx(stage, "live scoreboard in /v1", "/v1/contests/crowd/scoreboard");
    met &= route_against_nginx(stage, "live scoreboard's rows for pages", "/contests/crowd/scoreboard/rows");
    const auto set_public = [&](const char* value) {
        stage.daemon.post("admin", "/v1/contests/crowd", {{"public", value}}).json();
    };
    set_public("false");
    met &= route_against_nginx(stage, "the same, of a private contest", "/contests/crowd/scoreboard/rows");
    set_public("true");
    return met;
}

}  // namespace gavel::benchmark
