#pragma once

// Asio 1.74 uses std::exchange without including its header.
// clang-format off
#include <utility>
// clang-format on

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include <set>

#include "judge/web/server/connection_registry.hpp"
#include "judge/web/server/server.hpp"

// Private to this folder, which is the only one that sees Asio and Beast.
namespace gavel::web {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Clock = std::chrono::steady_clock;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

/// What a server's connections share. Only the Asio thread changes it.
struct ServerContext {
    ServerLimits limits;
    const Router* router = nullptr;
    std::set<HttpConnection*> connections;
    ConnectionRegistry registry;
    Bytes buffered;
    bool draining = false;
    // There are many threads, because writes that wait at the same time share one commit.
    asio::thread_pool quick_handlers{24};
    asio::thread_pool slow_handlers{4};
};

/// One connection: it reads a request, has it handled, writes the response, and starts again.
/// It lives on the Asio thread, for as long as a read, a write or a handler is under way.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
public:
    HttpConnection(ServerContext& server, Socket socket, std::string address);
    ~HttpConnection();

    void read_head();

    /// Closes the connection, unless a response is being made or written.
    void drain();

    /// Closes the connection to make room for another. False if a handler is at work on its request.
    bool evict();

private:
    using Step = std::function<void()>;

    void parse();
    void on_head();
    void read_body();
    void on_body_piece();
    void on_request();
    void refuse(int status, std::string message);
    void run_on_pool(std::function<std::optional<Response>()> work, Step unless_answered = {});
    void respond(Response response);
    void send_file(const std::shared_ptr<const Descriptor>& file, const Step& next);
    void listen_for_hang_up();
    void flush_stream();
    void linger();

    void receive(Step next);
    void send(std::string bytes, Step next, std::shared_ptr<const std::string> body = {});
    void set_timer(Clock::duration delay, Step on_expiry);
    void close_after(Clock::duration delay);
    Clock::duration time_for(std::size_t bytes) const;
    void close();

    ServerContext& server_;
    Socket socket_;
    Timer timer_;
    std::string address_;
    std::string incoming_;
    std::optional<std::string> outgoing_;
    std::optional<boost::beast::http::request_parser<boost::beast::http::string_body>> parser_;
    Request request_;
    RouteOptions options_;
    Bytes body_limit_;
    Bytes spooled_;
    Bytes counted_;  ///< Its share of `server_.buffered`.
    Clock::time_point body_began_;
    bool answering_ = false;
    std::shared_ptr<Stream> stream_;
};

}  // namespace gavel::web
