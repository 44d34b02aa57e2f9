#include "judge/cli/daemon/daemon.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <array>
#include <future>

#include "judge/cli/terminal.hpp"
#include "judge/grading/self_test.hpp"
#include "judge/web/server/server.hpp"
#include "judge/web/site.hpp"

namespace gavel::cli {
namespace {

constexpr int usual_port = 8080;

std::unique_ptr<web::Server> bind_server(const std::string& listen) {
    if (listen.empty()) {
        try {
            return std::make_unique<web::Server>("127.0.0.1", usual_port);
        } catch (const InputError&) {
            return std::make_unique<web::Server>("127.0.0.1", 0);
        }
    }
    const std::size_t colon = listen.rfind(':');
    const auto port = service::parse_count(listen.substr(colon + 1));
    if (!port || *port > 65535)
        throw InputError(fmt::format("--listen {}: has no port; write HOST:PORT, such as 0.0.0.0:8080", listen));
    std::string host = colon == std::string::npos ? "" : listen.substr(0, colon);
    std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
    return std::make_unique<web::Server>(host.empty() ? "127.0.0.1" : host, static_cast<int>(*port));
}

/// Each live connection takes a descriptor, and the usual soft limit is 1,024.
void allow_many_connections() {
    constexpr rlim_t enough = 16384;
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= enough) return;
    limit.rlim_cur = std::min(limit.rlim_max, enough);
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

void report_self_test(Judge& judge) {
    try {
        // The self-test's programs start the other languages' prebuilding, which should come second.
        if (const Language* cpp = judge.languages.find("cpp")) judge.builder.warm_up(*cpp);
        for (const Finding& finding : self_test(judge)) {
            const std::string text = fmt::format("self-test: {}: {}", finding.name, finding.detail);
            if (finding.state == Finding::State::broken) service::log_error(text);
            if (finding.state == Finding::State::lacking && finding.topic == Finding::Topic::protection)
                service::log_info(text);
        }
    } catch (const std::exception& error) {
        service::log_error(fmt::format("self-test: {}", error.what()));
    }
}

void tell_network_address(const std::string& listen, const std::string& url) {
    std::array<char, 256> name{};
    if (!listen.starts_with("0.0.0.0:") && !listen.starts_with("[::]:")) return;
    if (::gethostname(name.data(), name.size() - 1) != 0) return;
    print_line(fmt::format("Other machines reach it at http://{}{}, or by this machine's IP address.", name.data(),
                           url.substr(url.rfind(':'))));
}

}  // namespace

std::vector<Option> DaemonArguments::options() {
    return broker.after(
        {{"--data", &data, "The folder for the database (default: " + data + ")", "DIR"},
         {"--problems", &problems, "A folder of packages to serve (default: the bundled problems)", "DIR"},
         {"--listen", &listen,
          "Default: 127.0.0.1:8080, or a free port if that is taken; 0.0.0.0:PORT lets other machines in", "HOST:PORT"},
         {"--slots", &slots,
          "Programs to run at once (default: one for each core); with --nats, 0 leaves all judging to workers", "N"},
         {"--submissions-per-minute", &submissions_per_minute, "For each contestant (default: 20)", "N"},
         {"--worker-timeout", &worker_timeout, "A silent worker's jobs go to others after this long (default: 20)",
          "SECONDS"}});
}

Exit run_daemon(const DaemonArguments& arguments,
                const std::function<void(service::Service&, const std::string&)>& welcome) {
    if (!fs::is_directory(arguments.problems)) {
        throw InputError(
            fmt::format("--problems {}: is not a folder; name the folder that holds the packages", arguments.problems));
    }
    if (arguments.submissions_per_minute < 1) throw InputError("--submissions-per-minute: is below 1; allow some");
    if (arguments.worker_timeout < 1 || arguments.worker_timeout > 3600)
        throw InputError("--worker-timeout: is out of range; choose 1 to 3600 seconds");
    const std::optional<broker::Address> broker = arguments.broker.address();
    const std::stop_token stop = stop_on_interrupt();
    allow_many_connections();
    const service::DataFolder data(arguments.data);
    std::unique_ptr<web::Server> bound = bind_server(arguments.listen);
    // Preparing problems and trial runs take a slot, whoever judges.
    const bool judges_here = !broker || arguments.slots != 0;
    Judge judge(judges_here ? arguments.slots : 1);
    for (const fs::path& secret : {data.path(), fs::path(arguments.problems)}) judge.languages.require_hidden(secret);
    require_working_sandbox(judge);
    service::Service service(data, judge,
                             {fs::absolute(arguments.problems),
                              arguments.submissions_per_minute,
                              {judges_here, broker, std::chrono::seconds(arguments.worker_timeout)}});
    const web::Router site = web::make_site(service);
    // Declared after what its handlers use, so that it stops first.
    const std::unique_ptr<web::Server> server = std::move(bound);
    server->start(site);
    welcome(service, server->url());
    tell_network_address(arguments.listen, server->url());
    data.publish_address(server->url());
    const auto testing = std::async(std::launch::async, report_self_test, std::ref(judge));
    while (service::sleep_for(std::chrono::hours(1), stop)) continue;
    service::log_info("stopping; what is not judged in a few seconds stays in the queue");
    return Exit::in_order;
}

}  // namespace gavel::cli
