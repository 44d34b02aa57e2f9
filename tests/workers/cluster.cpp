#include "tests/workers/cluster.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>

#include "judge/core/text.hpp"
#include "judge/toolchain/language.hpp"
#include "sandbox/common/system.hpp"

namespace gavel::test {
namespace {

/// Debian puts it outside an ordinary user's PATH.
std::string broker_program() {
    return is_installed("nats-server")           ? "nats-server"
           : fs::exists("/usr/sbin/nats-server") ? "/usr/sbin/nats-server"
                                                 : "";
}

void await_log(const Process& process, const std::string& text) {
    const auto has_said_it = [&] { return process.errors().find(text) != std::string::npos; };
    eventually([&] { return has_said_it() || !process.running(); });
    if (!has_said_it()) throw std::runtime_error("it did not start: " + process.errors());
}

}  // namespace

// Servers may listen on a port that is only bound, if both sides set SO_REUSEADDR.
ReservedPort::ReservedPort() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const int on = 1;
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    sandbox::check(::setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), "share a port");
    sandbox::check(::bind(socket_.get(), generic, size), "reserve a port");
    sandbox::check(::getsockname(socket_.get(), generic, &size), "read a port's number");
    number_ = std::to_string(ntohs(address.sin_port));
}

Solution sum_in_c(const std::string& statement, const std::string& verdict) {
    return {R"(#include <stdio.h>
               #include <unistd.h>
               int main(void) { long a, b; scanf("%ld %ld", &a, &b); long sum = a + b; )" +
                statement + R"( printf("%ld\n", sum); })",
            verdict};
}

void Cluster::SetUp() {
    if (broker_program().empty()) GTEST_SKIP() << "nats-server is not installed";
}

void Cluster::TearDown() {
    if (!HasFailure()) return;
    for (const auto& [name, worker] : workers) std::cerr << "The log of " << name << ":\n" << worker->errors();
}

void Cluster::start_broker(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{broker_program(), "--addr", "127.0.0.1", "--port", broker_port.number()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    broker.reset();
    broker = std::make_unique<Process>(command, Launch{{{"TMPDIR", daemon.workspace.path()}}});
    await_log(*broker, "Server is ready");
}

void Cluster::start_daemon(std::vector<std::string> arguments) {
    if (!daemon.url().empty()) daemon.stop(SIGKILL);
    arguments.insert(arguments.end(), {"--nats", broker_url, "--listen", "127.0.0.1:" + daemon_port.number(),
                                       "--worker-timeout", std::to_string(timeout_seconds)});
    arguments.insert(arguments.end(), broker_options.begin(), broker_options.end());
    daemon.start(arguments, "serve", with_languages(daemon_languages));
}

Process& Cluster::start_worker(const std::string& name, const std::vector<std::string>& languages) {
    std::vector<std::string> command{gavel_path(), "worker",     "--nats",       broker_url,
                                     "--server",   daemon.url(), "--name",       name,
                                     "--slots",    "1",          "--token-file", daemon.data() / "worker.token"};
    command.insert(command.end(), broker_options.begin(), broker_options.end());
    Launch launch = with_languages(languages);
    launch.environment["GAVEL_CACHE"] = worker_cache;
    workers.erase(name);
    Process& worker = *(workers[name] = std::make_unique<Process>(command, launch));
    await_log(worker, "judges for");
    return worker;
}

Launch Cluster::with_languages(const std::vector<std::string>& languages) const {
    static const Languages built_in{fs::path()};
    std::string table;
    for (const Language& language : built_in.all()) {
        if (std::ranges::count(languages, language.id) == 0) table += language.id + ": {enabled: false}\n";
    }
    return {{{"GAVEL_LANGUAGES", daemon.workspace.write(fmt::format("{}.yaml", fmt::join(languages, "-")), table)}}};
}

std::string Cluster::submit(const Solution& solution, const std::string& problem, const std::string& who) {
    const Reply reply = daemon.post(who, "/v1/submissions", {{"problem", problem}}, {{"sum.c", solution.source}});
    return "/v1/submissions/" + reply.json()["id"].dump();
}

bool Cluster::comes_to_warn_of(const std::string& text) {
    return eventually([&] { return workers_view()["warnings"].dump().find(text) != std::string::npos; });
}

FakeWorker::FakeWorker(Daemon& daemon, std::string broker_url, const std::string& name)
    : report{.id = name, .name = name, .slots = 1, .languages = {"c"}},
      daemon_(daemon),
      broker_url_(std::move(broker_url)) {
    check_in();
}

Reply FakeWorker::send(web::Request request) const {
    request.headers[service::worker_token_header] = trim(read_file(daemon_.data() / "worker.token"));
    return daemon_.send(request);
}

Reply FakeWorker::post(const std::string& path, const Json& message) const {
    return send(post_request("/v1/worker/" + path, {}, {{"message.json", message.dump()}}));
}

void FakeWorker::check_in() {
    post("check-in", report).json().get_to(reply_);
}

broker::Delivery FakeWorker::receive(Priority priority) {
    connections_.push_back(std::make_unique<broker::Broker>(broker::Address{broker_url_}));
    std::optional<broker::Delivery> delivery;
    eventually([&] {
        check_in();
        return (delivery = connections_.back()->receive(service::pool_for(reply_.pool, priority),
                                                        std::chrono::milliseconds(300)))
            .has_value();
    });
    return delivery.value();
}

std::optional<service::JobSpec> FakeWorker::take(std::int64_t job) const {
    const Json answer = send(post_request(fmt::format("/v1/worker/jobs/{}/take", job), {{"worker", report.id}})).json();
    return answer["order"].is_null() ? std::nullopt : std::optional(answer["order"].get<service::JobSpec>());
}

service::BatchReceipt FakeWorker::advance(const service::JobSpec& spec, service::ResultBatch batch) const {
    batch.attempt = spec.attempt;
    return post(fmt::format("jobs/{}/progress", spec.job), batch).json();
}

}  // namespace gavel::test
