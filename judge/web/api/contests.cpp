#include <fmt/core.h>

#include "judge/service/contests/contest_yaml.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/names.hpp"
#include "judge/web/api/json.hpp"

namespace gavel::web::api {

Json json_of(const Team& team) {
    return {{"id", team.id},
            {"name", team.name},
            {"join_code", text_or_null(team.join_code)},
            {"virtual_start", json_of(team.virtual_start)},
            {"own_start", json_of(team.own_start)},
            {"hidden", team.hidden},
            {"hidden_reason", text_or_null(team.hidden_reason)},
            {"disqualified_reason", text_or_null(team.disqualified_reason)},
            {"members", json_of(team.members)}};
}

Json json_of(const Clarification& clarification) {
    return {{"id", clarification.id},
            {"time", json_of(clarification.time)},
            {"problem", text_or_null(clarification.problem)},
            {"label", text_or_null(clarification.label)},
            {"from_team", json_of(clarification.from_team)},
            {"to_team", json_of(clarification.to_team)},
            {"team_name", text_or_null(clarification.team_name)},
            {"reply_to", json_of(clarification.reply_to)},
            {"question", text_or_null(clarification.question)},
            {"answered", clarification.answered},
            {"text", clarification.text}};
}

Json json_of(const ContestProblem& problem) {
    return {{"id", problem.problem},
            {"label", problem.label},
            {"colour", text_or_null(problem.colour)},
            {"weight", in_points(problem.weight)}};
}

Json json_of(const Extension& extension) {
    return {{"user", extension.account.username},
            {"name", extension.account.name},
            {"extra", reltime_text(extension.extra)}};
}

Json json_of(const Contest& contest) {
    const service::Fields settings = service::settings_of(contest);
    Json json{{"end_time", json_of(contest.schedule.end())},
              {"thaw_time", json_of(contest.schedule.thaw)},
              {"penalty_time", contest.penalty.count()},
              {"languages", contest.languages},
              {"group", text_or_null(contest.group)},
              {"public", contest.is_public},
              {"open_entry", contest.open_entry},
              {"team_size", contest.team_size},
              {"join_code", text_or_null(contest.join_code)},
              {"problems", json_of(contest.problems)}};
    for (const char* name :
         {"id", "name", "start_time", "duration", "scoreboard_freeze_duration", "scoreboard_type", "feedback"}) {
        json[name] = settings.get(name);
    }
    for (const char* name : {"late_duration", "late_penalty", "own_duration"})
        json[name] = text_or_null(settings.get(name));
    json["graded"] = contest.is_graded;
    return json;
}

Json json_of(const service::ContestView& view) {
    Json json = json_of(view.contest);
    json.update({{"now", json_of(view.now)},
                 {"phase", code(view.phase)},
                 {"team", json_of(view.team)},
                 {"virtual_team", json_of(view.virtual_team)},
                 {"in_virtual_run", view.in_virtual_run},
                 {"may_enter", view.may_enter},
                 {"may_start_clock", view.may_start_clock},
                 {"deadline", json_of(view.period.deadline)},
                 {"closes_at", json_of(view.period.close)},
                 {"may_start_virtual", view.may_start_virtual}});
    for (std::size_t index = 0; index < view.problems.size(); ++index)
        json["problems"][index].update(json_of(view.problems[index]));
    return json;
}

namespace {

/// Calls `save` with the settings of the uploaded contest.yaml, if there is one, under those of the form.
Response save_contest(service::Service& service, const Request& request, int status,
                      const std::function<Contest(const service::Fields&)>& save) {
    request.caller.require_somewhere(service::Permission::manage_contests);
    service::ContestFile file;
    const std::string file_name = request.uploads.empty() ? "" : request.uploads.front().filename;
    if (!request.uploads.empty())
        file = service::read_contest_yaml(uploaded_file(request, "contest.yaml").content, file_name);
    service::Fields settings = request.form;
    for (const auto& [name, value] : file.settings.entries()) {
        if (!request.form.has(name)) settings.add(name, value);
    }
    try {
        const Contest contest = save(settings);
        auto seen = service.contests.seen_problems(request.caller, contest);
        for (const ContestProblem& entry : contest.problems) {
            if (!seen.contains(entry.problem) || (status == 200 && !settings.has("problems"))) continue;
            file.warnings.push_back(
                fmt::format("its contestants may have seen {} {}", entry.problem, seen[entry.problem]));
        }
        Json json = json_of(contest);
        json["warnings"] = file.warnings;
        return reply(json, status);
    } catch (const service::Refusal&) {
        throw;
    } catch (const InputError& error) {
        if (file_name.empty()) throw;
        throw InputError(file_name + ": " + error.what());
    }
}

service::BoardView board_view(const std::string& name) {
    if (name.empty()) return service::BoardView::automatic;
    if (name == "published") return service::BoardView::published;
    if (name == "virtual") return service::BoardView::virtual_run;
    throw service::FieldError("view", service::in_quotes(name) + " cannot be used; choose published or virtual");
}

void add_hosting_routes(Router& router, service::Service& service) {
    router.post("/v1/contests", [&](const Request& request) {
        return save_contest(service, request, 201,
                            [&](const auto& settings) { return service.contests.create(request.caller, settings); });
    });
    router.post("/v1/contests/{contest}", [&](const Request& request) {
        return save_contest(service, request, 200, [&](const auto& settings) {
            return service.contests.change(request.caller, request.param("contest"), settings);
        });
    });
    router.post("/v1/contests/{contest}/clone", [&](const Request& request) {
        return save_contest(service, request, 201, [&](const auto& settings) {
            return service.contests.clone(request.caller, request.param("contest"), settings);
        });
    });
    router.post("/v1/contests/{contest}/delete", [&](const Request& request) {
        service.contests.remove(request.caller, request.param("contest"));
        return reply(Json::object());
    });
    router.get("/v1/contests/{contest}/teams", [&](const Request& request) {
        return reply_list("teams", service.teams.list(request.caller, request.param("contest")));
    });
    router.post("/v1/contests/{contest}/thaw", [&](const Request& request) {
        std::optional<CellKey> cell;
        if (request.form.flag("step")) {
            cell = service.scoreboards.thaw_step(request.caller, request.param("contest"));
        } else {
            service.scoreboards.thaw(request.caller, request.param("contest"));
        }
        return reply({{"revealed", cell ? Json{{"team", cell->team}, {"column", cell->problem}} : Json()}});
    });
    router.get("/v1/season",
               [&](const Request& request) {
                   return reply_with_season(service.seasons.table(request.caller, request.query.get("group")));
               },
               {.slow = true});
    router.get("/v1/season.csv",
               [&](const Request& request) {
                   return download(service.seasons.csv(request.caller, request.query.get("group")),
                                   "text/csv; charset=utf-8", "season.csv");
               },
               {.slow = true});
    const auto extensions = [&](const Request& request) {
        if (request.method == "POST") service.extensions.set(request.caller, request.param("contest"), request.form);
        return reply_list("extensions", service.extensions.list(request.caller, request.param("contest")));
    };
    router.get("/v1/contests/{contest}/extensions", extensions);
    router.post("/v1/contests/{contest}/extensions", extensions);
}

}  // namespace

void add_contest_routes(Router& router, service::Service& service) {
    add_hosting_routes(router, service);
    router.get("/v1/contests",
               [&](const Request& request) { return reply_list("contests", service.contests.list(request.caller)); });
    router.get("/v1/contests/{contest}", [&](const Request& request) {
        return reply(json_of(service.contests.view(request.caller, request.param("contest"))));
    });
    router.post("/v1/contests/{contest}/enter", [&](const Request& request) {
        return reply(
            json_of(service.enrolment.enter(request.caller, request.param("contest"), request.form.get("team"))));
    });
    router.post("/v1/contests/{contest}/start", [&](const Request& request) {
        return reply(json_of(service.enrolment.start_clock(request.caller, request.param("contest"))));
    });
    router.post("/v1/contests/{contest}/virtual", [&](const Request& request) {
        return reply(json_of(service.enrolment.start_virtual_run(request.caller, request.param("contest"),
                                                                 request.form.get("team"))),
                     201);
    });
    router.get("/v1/contests/{contest}/scoreboard", [&](const Request& request) {
        const auto view = board_view(request.query.get("view"));
        return reply_with_board(*service.scoreboards.view(request.caller, request.param("contest"), view), request);
    });
    router.get("/v1/contests/{contest}/scoreboard.csv", [&](const Request& request) {
        const std::string& contest = request.param("contest");
        return download(service.scoreboards.csv(request.caller, contest, board_view(request.query.get("view"))),
                        "text/csv; charset=utf-8", contest + ".csv");
    });
    router.get("/v1/contests/{contest}/clarifications", [&](const Request& request) {
        return reply_list("clarifications", service.clarifications.list(request.caller, request.param("contest")));
    });
    router.post("/v1/contests/{contest}/clarifications", [&](const Request& request) {
        const service::Fields& form = request.form;
        service::ClarificationRequest sent{request.param("contest"), form.get("problem"),      form.get("text"),
                                           form.count("reply_to"),   form.flag("to_everyone"), form.count("to_team")};
        sent.shows_question = !form.flag("hide_question");
        return reply({{"id", service.clarifications.send(request.caller, sent)}}, 201);
    });
}

}  // namespace gavel::web::api
