#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "judge/cache/files.hpp"
#include "judge/service/access/policy.hpp"
#include "judge/service/fields.hpp"

namespace gavel::web {

/// A file of a multipart form.
struct Upload {
    std::string field;
    std::string filename;        ///< As the client sent it: not safe as a path.
    std::string_view content;    ///< Points into the request's body.
    std::filesystem::path file;  ///< In place of `content`, on a route that takes packages.
};

class UploadSpool;

struct Request {
    std::string method;
    std::string target;                          ///< The path and query, as sent.
    std::map<std::string, std::string> headers;  ///< By lower-case name.
    std::string body;
    std::string address;                 ///< The client's.
    std::shared_ptr<UploadSpool> spool;  ///< Has taken the body of a route that takes packages.

    // The router fills in the rest.
    std::string path;                           ///< Still percent-encoded.
    std::map<std::string, std::string> params;  ///< The route's {names}, decoded.
    service::Fields query;
    service::Fields form;         ///< From a URL-encoded, multipart or JSON body.
    std::vector<Upload> uploads;  ///< Without the file fields that were left empty.
    service::Caller caller;
    std::string session;     ///< The token that `caller` came with.
    std::string csrf_token;  ///< What a signed-in browser's POST must carry, as the field `csrf` or as X-CSRF-Token.

    /// These give an empty text for what is absent.
    std::string header(const std::string& name) const;
    std::string cookie(std::string_view name) const;

    bool is_multipart() const;
    bool is_for_contest_api() const;

    /// A {name} of the route. One that is not a number is "not found".
    const std::string& param(const std::string& name) const { return params.at(name); }
    std::string param_or_empty(const std::string& name) const { return params.contains(name) ? param(name) : ""; }
    std::int64_t number(const std::string& name) const;
};

/// The rest of a response that goes on for as long as the client listens. It costs no thread.
/// Safe to use from many threads.
class Stream {
public:
    /// `heartbeat` is sent after a silence, so that proxies keep the connection.
    explicit Stream(std::string heartbeat) : heartbeat_(std::move(heartbeat)) {}

    /// Never waits. A client that falls more than 1 MiB behind is cut off.
    void send(std::string_view bytes);
    void close();

    /// Keeps `source`, such as a subscription, until the client has gone. It should hold this stream weakly.
    void keep(std::shared_ptr<void> source) { source_ = std::move(source); }

    /// For a sender that keeps pace with the client: `more`, which must not wait, is called whenever the server has
    /// taken what was sent, a heartbeat included. Set it before the response is returned.
    void when_taken(std::function<void()> more) { more_ = std::move(more); }
    bool has_backlog();

    // For the server: `wake` is called when there is something to take, or the stream has been closed.
    void attach(std::function<void()> wake);
    std::optional<std::string> take();  ///< Nothing once it is closed and empty.
    const std::string& heartbeat() const { return heartbeat_; }

private:
    std::string heartbeat_;
    std::mutex mutex_;
    std::string pending_;
    bool closed_ = false;
    std::function<void()> wake_;
    std::function<void()> more_;
    std::shared_ptr<void> source_;
};

/// The router adds a strict Content-Security-Policy and `Cache-Control: no-store`, unless these are set.
struct Response {
    int status = 200;
    std::multimap<std::string, std::string> headers;
    std::string body;
    std::shared_ptr<Stream> stream;                  ///< Follows `body`, if set.
    std::shared_ptr<const Descriptor> file;          ///< Sent in place of `body`, if set.
    std::shared_ptr<const std::string> shared_body;  ///< The same, for one that many responses have.
};

Response content(std::string body, std::string content_type, int status = 200);

/// To be saved under `filename`, which may be any text.
Response download(std::string body, std::string content_type, std::string_view filename);

/// The same for a file of any size. It may be deleted at once.
Response download_file(const std::filesystem::path& file, std::string content_type, std::string_view filename);

/// 303. Anything but a path on this server becomes "/".
Response redirect(std::string_view path);

}  // namespace gavel::web
