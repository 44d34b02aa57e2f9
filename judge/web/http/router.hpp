#pragma once

#include <optional>

#include "judge/service/service.hpp"
#include "judge/web/http/message.hpp"
#include "sandbox/bytes.hpp"

namespace gavel::web {

/// Runs on a thread that may wait. It may throw: a service::Refusal gives its own status, any other InputError 400,
/// and anything else 500.
using Handler = std::function<Response(const Request&)>;

inline constexpr Bytes largest_ordinary_body = mebibytes(4);
inline constexpr Bytes largest_package_body = mebibytes(8192);

struct RouteOptions {
    bool slow = false;           ///< Hashes passwords or waits for long, so it is kept from the other routes' threads.
    bool takes_package = false;  ///< Staff may send a form of `largest_package_body`, whose files go to the disk.
    bool takes_json = false;     ///< The handler reads any body but a multipart form itself, as nested JSON.
    bool repeatable = false;     ///< A form that is sent twice is carried out twice, which does no harm.
};

struct Route {
    std::string method;   ///< "GET", which serves HEAD too, "POST" or "PATCH".
    std::string pattern;  ///< "/contests/{contest}/files/{name...}"; `...` takes the rest of the path.
    Handler handler;
    RouteOptions options;
};

/// Finds a request's route and caller, refuses forged requests, and turns exceptions into responses.
/// Routes are added before the server starts, and the first that matches is taken.
class Router {
public:
    explicit Router(service::Service& service) : service_(service) {}

    void get(std::string pattern, Handler handler, RouteOptions options = {});
    void post(std::string pattern, Handler handler, RouteOptions options = {});
    void patch(std::string pattern, Handler handler, RouteOptions options = {});
    const std::vector<Route>& routes() const { return routes_; }

    /// How a failure is shown outside /v1/ and /api/. Without it, and there, the body is JSON.
    using ErrorPage = std::function<Response(const Request&, int status, const std::string& message)>;
    void set_error_page(ErrorPage page) { error_page_ = std::move(page); }

    /// Never throws.
    Response handle(Request& request) const;

    // For the server, before it has read the body. Only `options_for` never waits.
    RouteOptions options_for(const Request& head) const;
    /// Gives the request its spool, or else returns the refusal.
    std::optional<Response> admit_package(Request& head) const;
    Response refuse(Request& head, int status, const std::string& message) const;

private:
    Response dispatch(Request& request) const;
    Response failure(const Request& request, const service::Refusal& refusal, const std::string& field = {}) const;

    service::Service& service_;
    std::vector<Route> routes_;
    ErrorPage error_page_;
};

}  // namespace gavel::web
