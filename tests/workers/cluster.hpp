#pragma once

#include <gmock/gmock.h>

#include "judge/service/workers/protocol.hpp"
#include "tests/support/daemon/daemon.hpp"

namespace gavel::test {

/// A loopback port that the kernel gives to nobody else, so that a server of ours can come back to it.
class ReservedPort {
public:
    ReservedPort();

    const std::string& number() const { return number_; }

private:
    Descriptor socket_;
    std::string number_;
};

/// C sources for the problem "sum".
struct Solution {
    std::string source;
    std::string verdict;
};
Solution sum_in_c(const std::string& statement, const std::string& verdict);
inline const Solution right_in_c = sum_in_c("", "AC");
inline const Solution wrong_in_c = sum_in_c("sum %= 1000;", "WA");

/// A real broker, daemon and workers, all on loopback.
class Cluster : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// Each of these ends the one that ran before with SIGKILL, and returns once the new one is ready.
    void start_broker(const std::vector<std::string>& arguments = {"--jetstream"});
    void start_daemon(std::vector<std::string> arguments = {"--slots", "0"});
    Process& start_worker(const std::string& name, const std::vector<std::string>& languages = {"c"});

    /// For a Gavel that has only these languages.
    Launch with_languages(const std::vector<std::string>& languages) const;

    std::string submit(const Solution& solution, const std::string& problem = "sum", const std::string& who = "admin");
    Json judged(const std::string& submission) { return daemon.judged("admin", submission); }
    Json workers_view() { return daemon.get("admin", "/v1/workers").json(); }
    bool comes_to_warn_of(const std::string& text);

    ReservedPort broker_port;
    ReservedPort daemon_port;
    std::string broker_url = "nats://127.0.0.1:" + broker_port.number();
    std::vector<std::string> broker_options;  ///< For the daemon and the workers.
    std::vector<std::string> daemon_languages{"c", "python3"};
    int timeout_seconds = 20;
    fs::path worker_cache = shared_cache();
    Daemon daemon;
    std::unique_ptr<Process> broker;
    std::map<std::string, std::unique_ptr<Process>> workers;
};

/// A worker that the test plays itself, step by step. It has one slot, for C.
class FakeWorker {
public:
    FakeWorker(Daemon& daemon, std::string broker_url, const std::string& name);

    Reply send(web::Request request) const;
    Reply post(const std::string& path, const Json& message) const;
    void check_in();

    /// Waits for the broker's next delivery, and checks in meanwhile.
    broker::Delivery receive(Priority priority = Priority::judging);

    std::optional<service::JobSpec> take(std::int64_t job) const;
    service::BatchReceipt advance(const service::JobSpec& spec, service::ResultBatch batch) const;

    service::WorkerReport report;

private:
    Daemon& daemon_;
    std::string broker_url_;
    service::CheckInReply reply_;
    std::vector<std::unique_ptr<broker::Broker>> connections_;  ///< Deliveries need the old ones.
};

}  // namespace gavel::test
