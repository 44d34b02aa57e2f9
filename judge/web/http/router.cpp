#include "judge/web/http/router.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <set>
#include <utility>

#include "judge/core/text.hpp"
#include "judge/store/database.hpp"
#include "judge/web/http/forms.hpp"
#include "judge/web/http/idempotency.hpp"
#include "judge/web/http/session.hpp"
#include "judge/web/http/upload_spool.hpp"

namespace gavel::web {
namespace {

using Params = std::map<std::string, std::string>;

std::string_view path_of(const Request& request) {
    return std::string_view(request.target).substr(0, request.target.find('?'));
}

/// Removes and gives "b" from "/b/c".
std::string_view take_segment(std::string_view& path) {
    const std::string_view segment = path.substr(1, path.find('/', 1) - 1);
    path.remove_prefix(1 + segment.size());
    return segment;
}

/// Fills in `params`, if they are wanted.
bool matches(std::string_view pattern, std::string_view path, Params* params = nullptr) {
    if (!path.starts_with(pattern.substr(0, pattern.find('{')))) return false;
    while (!pattern.empty() && path.starts_with('/')) {
        const std::string_view wanted = take_segment(pattern);
        const bool takes_rest = wanted.ends_with("...}");
        const std::string_view given = takes_rest ? std::exchange(path, {}).substr(1) : take_segment(path);
        if (!wanted.starts_with('{') || given.empty()) {
            if (wanted != given) return false;
        } else if (params != nullptr) {
            params->emplace(wanted.substr(1, wanted.size() - (takes_rest ? 5 : 2)), url_decode(given));
        }
    }
    return pattern.empty() && (path.empty() || path == "/");
}

bool serves_method(const Route& route, const Request& request) {
    const std::string_view method = request.method;
    return route.method == (method == "HEAD" ? "GET" : method);
}

/// Only the Contest API is for the scripts of other sites, which send their own credentials and never a cookie.
Response options_response(const Request& request, std::set<std::string> methods) {
    if (methods.contains("GET")) methods.insert("HEAD");
    methods.insert("OPTIONS");
    const std::string allowed = fmt::to_string(fmt::join(methods, ", "));
    Response response{200, {{"Allow", allowed}}};
    if (!request.is_for_contest_api()) return response;
    response.headers.insert({{"Access-Control-Allow-Origin", "*"},
                             {"Access-Control-Allow-Methods", allowed},
                             {"Access-Control-Allow-Headers", "Authorization, Content-Type, If-None-Match"},
                             {"Access-Control-Max-Age", "3600"}});
    return response;
}

Response with_safe_defaults(Response response) {
    static const std::pair<std::string, std::string> defaults[] = {
        {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
    };
    for (const auto& header : defaults) {
        if (!response.headers.contains(header.first)) response.headers.insert(header);
    }
    return response;
}

}  // namespace

void Router::get(std::string pattern, Handler handler, RouteOptions options) {
    routes_.push_back({"GET", std::move(pattern), std::move(handler), options});
}

void Router::post(std::string pattern, Handler handler, RouteOptions options) {
    routes_.push_back({"POST", std::move(pattern), std::move(handler), options});
}

void Router::patch(std::string pattern, Handler handler, RouteOptions options) {
    routes_.push_back({"PATCH", std::move(pattern), std::move(handler), options});
}

Response Router::handle(Request& request) const {
    try {
        return with_safe_defaults(dispatch(request));
    } catch (const service::Refusal& refusal) {
        return failure(request, refusal);
    } catch (const service::FieldError& error) {
        return failure(request, {400, error.what()}, error.field);
    } catch (const InputError& error) {
        return failure(request, {400, error.what()});
    } catch (const store::DiskError& error) {
        service::log_error(error.what());
        return failure(request, {507, error.what()});
    } catch (const std::exception& error) {
        service::log_error(request.method + " " + request.path + ": " + error.what());
        const bool sees_cause = request.caller.may(service::Permission::monitor_judging);
        return failure(request, {500, sees_cause ? error.what() : "the judge failed; tell the host"});
    }
}

Response Router::dispatch(Request& request) const {
    request.path = path_of(request);
    identify_caller(service_, request);
    request.query = parse_query(request.target.substr(std::min(request.path.size() + 1, request.target.size())));
    std::set<std::string> methods;
    for (const Route& route : routes_) {
        if (!matches(route.pattern, request.path)) continue;
        methods.insert(route.method);
        if (!serves_method(route, request)) continue;
        request.params.clear();
        matches(route.pattern, request.path, &request.params);
        if (route.method == "GET") return route.handler(request);
        if (route.options.takes_package && request.is_multipart()) {
            if (auto refusal = request.spool ? std::nullopt : admit_package(request)) return std::move(*refusal);
            request.spool->add(request.body);
            request.spool->finish(request);
        } else if (!route.options.takes_json || request.is_multipart()) {
            parse_body(request);
        }
        check_origin(request);
        // A repeat needs no valid token: the first sending may have changed the session.
        const auto carry_out = [&] {
            check_csrf_token(request);
            return route.handler(request);
        };
        return route.options.repeatable ? carry_out() : handle_form_once(service_.sent_forms, request, carry_out);
    }
    if (methods.empty()) throw service::not_found("there is nothing at this address; check its spelling");
    if (request.method == "OPTIONS") return options_response(request, methods);
    throw service::Refusal(405, "this address does not take " + request.method + " requests");
}

RouteOptions Router::options_for(const Request& head) const {
    RouteOptions options;
    const std::string_view path = path_of(head);
    for (const Route& route : routes_) {
        if (!matches(route.pattern, path) || !serves_method(route, head)) continue;
        options = route.options;
        break;
    }
    options.slow = options.slow || has_basic_auth(head);
    options.takes_package = options.takes_package && head.is_multipart();
    return options;
}

std::optional<Response> Router::admit_package(Request& head) const {
    try {
        identify_caller(service_, head);
        head.caller.require_somewhere(service::Permission::manage_problems);
        head.spool = std::make_shared<UploadSpool>(service_.imports.scratch(), head);
        return std::nullopt;
    } catch (const service::Refusal& refusal) {
        head.path = path_of(head);
        return failure(head, refusal);
    } catch (const std::exception& error) {
        return refuse(head, head.caller.signed_in() ? 400 : 401, error.what());
    }
}

Response Router::refuse(Request& head, int status, const std::string& message) const {
    head.path = path_of(head);
    return failure(head, {status, message});
}

Response Router::failure(const Request& request, const service::Refusal& refusal, const std::string& field) const {
    const int status = refusal.status();
    const std::string message = valid_utf8(refusal.what());
    if (error_page_ && !request.path.starts_with("/v1/") && !request.is_for_contest_api()) {
        try {
            return with_safe_defaults(error_page_(request, status, message));
        } catch (const std::exception& error) {
            service::log_error(std::string("the error page failed: ") + error.what());
        }
    }
    nlohmann::json body{{"code", status}, {"message", message}};
    if (!request.is_for_contest_api()) {
        body["kind"] = code(refusal.kind());
        if (!field.empty()) body["field"] = field;
    }
    Response response = content(body.dump() + "\n", "application/json", status);
    if (request.is_for_contest_api())
        response.headers.insert(
            {{"Access-Control-Allow-Origin", "*"}, {"Access-Control-Expose-Headers", "Retry-After"}});
    const char* challenge = request.is_for_contest_api() ? R"(Basic realm="Gavel", charset="UTF-8")" : "Bearer";
    if (status == 401) response.headers.emplace("WWW-Authenticate", challenge);
    if (status == 429) response.headers.emplace("Retry-After", std::to_string(refusal.retry_after.count()));
    return with_safe_defaults(std::move(response));
}

}  // namespace gavel::web
