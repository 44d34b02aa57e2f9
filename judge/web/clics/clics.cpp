#include "judge/web/clics/clics.hpp"

#include <algorithm>
#include <atomic>

#include "judge/web/clics/feed.hpp"
#include "judge/web/clics/packages.hpp"
#include "judge/web/clics/scoreboard.hpp"
#include "judge/web/clics/write_endpoints.hpp"
#include "judge/web/http/forms.hpp"

namespace gavel::web {
namespace clics {
namespace {

using Endpoint = std::function<Response(const ApiContext&, const Request&)>;

Handler handler_for(service::Service& service, Endpoint endpoint) {
    return [&service, endpoint = std::move(endpoint)](const Request& request) {
        const std::string contest = request.params.contains("contest") ? request.param("contest") : "";
        Response response = endpoint({service, request.caller, contest, request.query.flag("strict")}, request);
        response.headers.emplace("Access-Control-Allow-Origin", "*");
        return response;
    };
}

Response get_contests(const ApiContext& context, const Request&) {
    Json all = Json::array();
    for (const ClicsContest& contest : context.service.clics_contests.list(context.caller))
        all.push_back(contest_json(contest, context.strict));
    return json_reply(all);
}

Response get_contest(const ApiContext& context, const Request&) {
    return json_reply(
        contest_json(context.service.clics_contests.find(context.caller, context.contest), context.strict));
}

Response get_state(const ApiContext& context, const Request&) {
    return json_reply(state_json(context.service.clics_contests.overview(context.caller, context.contest).state));
}

Response get_own_account(const ApiContext& context, const Request&) {
    const std::string team = context.service.clics_contests.overview(context.caller, context.contest).own_team;
    if (!context.caller.signed_in())
        throw service::not_found("you have not signed in; send your username and password");
    return json_reply(account_json({context.caller.account, team}));
}

Response get_element(const ApiContext& context, const Request& request) {
    return json_reply(element(context, collection_named(request.param("endpoint")), request.param("id")));
}

Response get_files(const ApiContext& context, const Request& request) {
    return download(source_zip(context, request.param("id")), "application/zip", "files.zip");
}

Response stream_feed(ResponseStreamer& streamer, const ApiContext& context, const Request& request) {
    const auto is_dismissed = std::make_shared<std::atomic<bool>>(false);
    const ChunkSource source = [is_dismissed, feed = feed_source(context, request.query)] {
        return *is_dismissed ? Chunk{} : feed();
    };
    return streamer.respond(source, "application/x-ndjson", [&](std::function<void()> wake) {
        auto listener = [wake = std::move(wake), is_dismissed,
                         gets_all =
                             context.caller.may(service::Permission::oversee_contests)](const service::Event& event) {
            if (event.is_last()) *is_dismissed = true;
            // Staff get an event for every test of every submission. Each verdict also comes as a "scoreboard" event.
            if (!gets_all || event.type != "submission") wake();
        };
        return context.service.events.subscribe(context.caller, context.contest, std::move(listener));
    });
}

/// The address that DOMjudge's client prints. In an imported contest, the number has a prefix.
Response follow_client_link(const Request& request) {
    const std::string& id = request.param("id");
    return redirect("/submissions/" + url_encode(id.substr(id.rfind('-') + 1)));
}

void add_reading_routes(Router& router, service::Service& service) {
    const auto get = [&](const std::string& path, Endpoint endpoint) {
        router.get("/api" + path, handler_for(service, std::move(endpoint)));
    };
    const auto streamer = std::make_shared<ResponseStreamer>();
    get("", [](const ApiContext&, const Request&) { return json_reply(api_json()); });
    get("/contests", get_contests);
    get("/contests/{contest}", get_contest);
    get("/contests/{contest}/scoreboard", answer_with_scoreboard);
    get("/contests/{contest}/access",
        [](const ApiContext& context, const Request&) { return json_reply(access_json(context)); });
    get("/contests/{contest}/state", get_state);
    get("/contests/{contest}/account", get_own_account);
    get("/contests/{contest}/event-feed", [streamer](const ApiContext& context, const Request& request) {
        return stream_feed(*streamer, context, request);
    });
    get("/contests/{contest}/{endpoint}", [streamer](const ApiContext& context, const Request& request) {
        return streamer->respond(collection_source(context, collection_named(request.param("endpoint")), request.query),
                                 "application/json");
    });
    get("/contests/{contest}/{endpoint}/{id}", get_element);
    get("/contests/{contest}/submissions/{id}/files", get_files);
}

}  // namespace
}  // namespace clics

void add_contest_api(Router& router, service::Service& service) {
    using namespace clics;
    add_reading_routes(router, service);
    const RouteOptions json{.takes_json = true};
    router.post("/api/contests/{contest}/submissions", handler_for(service, post_submission), json);
    router.post("/api/contests/{contest}/clarifications", handler_for(service, post_clarification), json);
    router.patch("/api/contests/{contest}", handler_for(service, patch_contest), json);
    router.get("/team/submission/{id}", follow_client_link);
    add_package_routes(router, service);
}

}  // namespace gavel::web
