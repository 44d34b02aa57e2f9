#include "judge/web/server/http_connection.hpp"

#include <boost/asio/write.hpp>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "judge/cache/files.hpp"
#include "judge/core/text.hpp"
#include "judge/web/http/upload_spool.hpp"
#include "judge/web/server/proxy.hpp"

namespace gavel::web {
namespace {

namespace http = boost::beast::http;

constexpr auto heartbeat_interval = std::chrono::seconds(15);
constexpr auto linger_time = std::chrono::seconds(2);
constexpr Bytes small_body = kibibytes(64);
constexpr Bytes piece_of_file = mebibytes(1);

std::string head_of(const Response& response, bool keep_alive) {
    const auto reason = http::obsolete_reason(http::int_to_status(response.status));
    std::string head = fmt::format("HTTP/1.1 {} {}\r\n", response.status, std::string(reason));
    for (auto [name, value] : response.headers) {
        std::erase_if(value, [](char letter) { return letter == '\r' || letter == '\n'; });
        head += fmt::format("{}: {}\r\n", name, value);
    }
    const bool has_length = !response.stream && response.status != 204 && response.status != 304;
    struct stat file {};
    if (response.file) ::fstat(response.file->get(), &file);
    if (has_length) head += fmt::format("Content-Length: {}\r\n", std::ssize(*response.shared_body) + file.st_size);
    return head + (keep_alive ? "Connection: keep-alive\r\n\r\n" : "Connection: close\r\n\r\n");
}

std::string too_large(Bytes limit) {
    return fmt::format("the request is over the limit of {}; send a smaller file", describe(limit));
}

}  // namespace

HttpConnection::HttpConnection(ServerContext& server, Socket socket, std::string address)
    : server_(server), socket_(std::move(socket)), timer_(socket_.get_executor()), address_(std::move(address)) {
    ErrorCode gone;  // The first read reports it.
    socket_.set_option(asio::ip::tcp::no_delay(true), gone);
    socket_.non_blocking(true, gone);
    server_.connections.insert(this);
    server_.registry.add(this, client_address(address_, ""));
}

HttpConnection::~HttpConnection() {
    if (stream_) stream_->attach({});
    server_.buffered = server_.buffered - counted_;
    server_.connections.erase(this);
    server_.registry.remove(this);
}

void HttpConnection::drain() {
    if (!answering_ || stream_) return close();
    if (outgoing_) close_after(linger_time);
}

bool HttpConnection::evict() {
    if (answering_ && !stream_ && !outgoing_) return false;
    close();
    return true;
}

void HttpConnection::read_head() {
    if (server_.draining) return close();
    answering_ = false;
    request_ = {.address = address_};
    options_ = {};
    spooled_ = {};
    parser_.emplace();
    parser_->header_limit(server_.limits.head.count);
    parser_->body_limit(std::numeric_limits<std::int64_t>::max());  // The route's own limit is checked instead.
    close_after(server_.limits.idle_timeout);
    parse();
}

void HttpConnection::parse() {
    const bool had_head = parser_->is_header_done();
    ErrorCode error;
    while (!error && !incoming_.empty() && !parser_->is_done() && parser_->is_header_done() == had_head) {
        incoming_.erase(0, parser_->put(asio::buffer(incoming_), error));
    }
    const bool is_stuck = error == http::error::need_more && std::ssize(incoming_) > server_.limits.head.count;
    if (error == http::error::header_limit || is_stuck) return refuse(431, "the request's headers are too long");
    if (error && error != http::error::need_more) return refuse(400, "this is not an HTTP request: " + error.message());
    if (had_head) return on_body_piece();
    parser_->is_header_done() ? on_head() : receive([this] { parse(); });
}

void HttpConnection::on_head() {
    const auto& head = parser_->get();
    request_.method = std::string(head.method_string());
    request_.target = std::string(head.target());
    for (const auto& field : head) {
        request_.headers[lower_case(std::string(field.name_string()))] = std::string(field.value());
    }
    request_.address = client_address(address_, request_.header("x-forwarded-for"));
    if (socket_.is_open()) server_.registry.add(this, request_.address);
    options_ = server_.router->options_for(request_);
    body_limit_ = options_.takes_package ? largest_package_body : largest_ordinary_body;
    if (parser_->content_length().value_or(0) > static_cast<std::uint64_t>(body_limit_.count)) {
        return refuse(413, too_large(body_limit_));
    }
    if (!options_.takes_package) return read_body();
    run_on_pool([this] { return server_.router->admit_package(request_); }, [this] { read_body(); });
}

void HttpConnection::read_body() {
    answering_ = false;
    if (server_.draining) return close();
    body_began_ = Clock::now();
    if (parser_->is_done() || lower_case(request_.header("expect")) != "100-continue") return parse();
    send("HTTP/1.1 100 Continue\r\n\r\n", [this] { parse(); });
}

void HttpConnection::on_body_piece() {
    std::string& body = parser_->get().body();
    const Bytes size{spooled_.count + std::ssize(body)};
    if (size > body_limit_) return refuse(413, too_large(body_limit_));
    if (!options_.takes_package) {
        server_.buffered += size - std::exchange(counted_, size);
        if (size > small_body && server_.buffered > server_.limits.buffered_bodies) {
            return refuse(503, "too many large requests are arriving at once; try again in a moment");
        }
    }
    if (parser_->is_done()) return on_request();
    if (request_.spool && std::ssize(body) >= piece_of_file.count) {
        spooled_ = size;
        const auto write = [this, piece = std::make_shared<std::string>(std::exchange(body, {}))] {
            request_.spool->add(*piece);
            return std::optional<Response>();
        };
        return run_on_pool(write, [this] {
            answering_ = false;
            server_.draining ? close() : on_body_piece();
        });
    }
    close_after(
        std::min<Clock::duration>(server_.limits.idle_timeout, body_began_ + time_for(size.count) - Clock::now()));
    receive([this] { parse(); });
}

void HttpConnection::on_request() {
    request_.body = std::move(parser_->get().body());
    run_on_pool([this] {
        Response response = server_.router->handle(request_);
        request_.spool.reset();  // Removing large files may wait for the disk.
        return response;
    });
}

void HttpConnection::refuse(int status, std::string message) {
    run_on_pool(
        [this, status, message = std::move(message)] { return server_.router->refuse(request_, status, message); });
}

void HttpConnection::run_on_pool(std::function<std::optional<Response>()> work, Step unless_answered) {
    answering_ = true;
    timer_.expires_at(Clock::time_point::max());
    // The guard keeps a draining server's thread alive until the answer is back.
    auto task = [self = shared_from_this(), guard = asio::make_work_guard(socket_.get_executor()),
                 work = std::move(work), next = std::move(unless_answered)]() mutable {
        std::optional<Response> response = work();
        asio::post(guard.get_executor(), [self = std::move(self), response = std::move(response), next]() mutable {
            response ? self->respond(std::move(*response)) : next();
        });
    };
    asio::post(options_.slow ? server_.slow_handlers : server_.quick_handlers, std::move(task));
}

void HttpConnection::respond(Response response) {
    const bool wants_body = request_.method != "HEAD";
    const bool keep_alive = parser_->is_done() && parser_->keep_alive() && !response.stream && !server_.draining;
    if (!response.shared_body) response.shared_body = std::make_shared<const std::string>(std::move(response.body));
    std::string head = head_of(response, keep_alive);
    if (wants_body && !server_.draining) stream_ = response.stream;
    request_ = {};
    parser_.reset();
    server_.buffered = server_.buffered - std::exchange(counted_, {});
    const auto go_on = [this, keep_alive, file = wants_body ? response.file : nullptr] {
        if (!stream_) return send_file(file, [this, keep_alive] { keep_alive ? read_head() : linger(); });
        stream_->attach([weak = weak_from_this(), executor = socket_.get_executor()] {
            asio::post(executor, [weak] {
                if (const auto self = weak.lock()) self->flush_stream();
            });
        });
        listen_for_hang_up();
        flush_stream();
    };
    send(std::move(head), go_on, wants_body ? response.shared_body : nullptr);
}

void HttpConnection::send_file(const std::shared_ptr<const Descriptor>& file, const Step& next) {
    if (!file) return next();
    std::string piece(piece_of_file.count / 4, '\0');
    const ssize_t size = ::read(file->get(), piece.data(), piece.size());
    if (size <= 0) return size == 0 ? next() : close();
    piece.resize(size);
    send(std::move(piece), [this, file, next] { send_file(file, next); });
}

void HttpConnection::listen_for_hang_up() {
    incoming_ = {};
    receive([this] { listen_for_hang_up(); });
}

void HttpConnection::flush_stream() {
    if (outgoing_ || !socket_.is_open()) return;
    std::optional<std::string> bytes = stream_->take();
    if (!bytes) return close();
    if (!bytes->empty()) return send(std::move(*bytes), [this] { flush_stream(); });
    set_timer(heartbeat_interval, [this] { stream_->send(stream_->heartbeat()); });
}

// Closing with unread input would reset the connection, and the client might never see the response.
void HttpConnection::linger() {
    ErrorCode gone;
    socket_.shutdown(Socket::shutdown_send, gone);
    close_after(linger_time);
    listen_for_hang_up();
}

// Waits before it reads, so that an idle connection holds no buffer.
void HttpConnection::receive(Step next) {
    socket_.async_wait(Socket::wait_read, [this, self = shared_from_this(), next = std::move(next)](ErrorCode error) {
        std::array<char, 64 << 10> block;
        const std::size_t count = error ? 0 : socket_.read_some(asio::buffer(block), error);
        if (error == asio::error::would_block) return receive(next);
        if (error) return close();
        incoming_.append(block.data(), count);
        next();
    });
}

void HttpConnection::send(std::string bytes, Step next, std::shared_ptr<const std::string> body) {
    const std::array<asio::const_buffer, 2> buffers{asio::buffer(outgoing_.emplace(std::move(bytes))),
                                                    body ? asio::buffer(*body) : asio::const_buffer()};
    close_after(server_.draining ? linger_time : time_for(asio::buffer_size(buffers)));
    asio::async_write(socket_, buffers,
                      [this, self = shared_from_this(), body = std::move(body), next = std::move(next)](ErrorCode error,
                                                                                                        std::size_t) {
                          outgoing_.reset();
                          error ? close() : next();
                      });
}

void HttpConnection::set_timer(Clock::duration delay, Step on_expiry) {
    timer_.expires_after(delay);
    timer_.async_wait([weak = weak_from_this(), on_expiry = std::move(on_expiry)](ErrorCode cancelled) {
        const auto self = weak.lock();
        // The timer may have been reset between its expiry and this call.
        if (!cancelled && self && self->timer_.expiry() <= Clock::now()) on_expiry();
    });
}

void HttpConnection::close_after(Clock::duration delay) {
    set_timer(delay, [this] { close(); });
}

Clock::duration HttpConnection::time_for(std::size_t bytes) const {
    return server_.limits.idle_timeout + std::chrono::seconds(bytes / server_.limits.least_per_second.count);
}

void HttpConnection::close() {
    ErrorCode gone;
    socket_.close(gone);
    timer_.cancel();
    server_.registry.remove(this);
}

}  // namespace gavel::web
