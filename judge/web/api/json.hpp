#pragma once

#include <nlohmann/json.hpp>

#include "judge/web/http/router.hpp"

// Private to this folder: the service values as the API spells them.
namespace gavel::web::api {

using Json = nlohmann::json;

Json json_of(const Account& account);
Json json_of(const service::Session& session);
Json json_of(const service::Login& login);
Json json_of(const service::RosterLine& line);
Json json_of(const Team& team);
Json json_of(const Clarification& clarification);
Json json_of(const AuditEntry& entry);

Json json_of(const ContestProblem& problem);
Json json_of(const Contest& contest);
Json json_of(const service::ContestView& view);
Json json_of(const Extension& extension);
Json json_of(const Group& group);
Json json_of(const service::GroupView& view);
Json json_of(const GroupMember& member);
Json json_of(const service::CommentView& view);

Json json_of(const service::LanguageChoice& language);
Json json_of(const service::Preparation& preparation);
Json json_of(const service::ProblemSummary& summary);
Json json_of(const service::ProblemView& view);
Json json_of(const service::ProblemStatus& status);

Json json_of(const service::VersionView& view);
Json json_of(const Submission& submission);
Json json_of(const StoredJudgement& stored);
Json json_of(const service::SubmissionView& view);
Json json_of(const service::Trial& trial);
Json json_of(const service::QueueView& queue);
Json json_of(const Rejudge& rejudge);
Json json_of(const service::RejudgeView& view);

inline Json json_of(Instant time) {
    return time_text(time);
}
inline Json json_of(Verdict verdict) {
    return code(verdict);
}
inline Json json_of(Id id) {
    return id;
}
inline Json json_of(double number) {
    return number;
}
inline Json json_of(std::chrono::milliseconds time) {
    return time.count();
}

template <class T>
Json json_of(const std::optional<T>& value) {
    return value ? json_of(*value) : Json();
}

template <class T>
Json json_of(const std::vector<T>& values) {
    Json list = Json::array();
    for (const T& value : values) list.push_back(json_of(value));
    return list;
}

inline Json json_of_progress(const service::Pending& pending) {
    return {{"activity", pending.activity}, {"done", pending.done}, {"total", pending.total}};
}

inline double in_points(Centipoints points) {
    return static_cast<double>(points) / 100;
}

/// It is written row by row, as a tree of a large season would take ten times the memory.
Response reply_with_season(const service::Season& season);

inline Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Response reply(const Json& body, int status = 200);

Response reply_with_board(const service::Scoreboard& board, const Request& request);

/// {"name": values}
template <class T>
Response reply_list(const char* name, const std::vector<T>& values) {
    return reply(Json::object({{name, json_of(values)}}));
}

/// The upload in the field `file`. Throws InputError, asking for `what`, if there is none.
const Upload& uploaded_file(const Request& request, std::string_view what);

/// A route's {number}.
inline int version_number(const Request& request) {
    return static_cast<int>(std::min<std::int64_t>(request.number("number"), INT32_MAX));
}

/// The zip of the sources of the route's group or contest.
Response download_sources(service::Service& service, const Request& request);

/// The zip of the version that the route names.
Response download_version(service::Service& service, const Request& request);

void add_account_routes(Router& router, service::Service& service);
void add_problem_routes(Router& router, service::Service& service);
void add_version_routes(Router& router, service::Service& service);
void add_group_routes(Router& router, service::Service& service);
void add_review_routes(Router& router, service::Service& service);
void add_contest_routes(Router& router, service::Service& service);
void add_override_routes(Router& router, service::Service& service);
void add_explanation_routes(Router& router, service::Service& service);
void add_submission_routes(Router& router, service::Service& service);

}  // namespace gavel::web::api
