#include "tests/support/daemon/site.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>

#include "judge/web/site.hpp"
#include "tests/support/process.hpp"

namespace gavel::test {
namespace {

void copy_database(const fs::path& from, const fs::path& to) {
    const auto open = [](const fs::path& file) {
        sqlite3* database = nullptr;
        sqlite3_open(file.c_str(), &database);
        sqlite3_busy_timeout(database, 60'000);
        sqlite3_exec(database, "PRAGMA synchronous = OFF", nullptr, nullptr, nullptr);
        return std::unique_ptr<sqlite3, decltype(&sqlite3_close)>(database, sqlite3_close);
    };
    const auto source = open(from);
    const auto target = open(to);
    sqlite3_backup* backup = sqlite3_backup_init(target.get(), "main", source.get(), "main");
    const bool is_copied = backup != nullptr && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    sqlite3_backup_finish(backup);
    if (!is_copied) throw std::runtime_error(sqlite3_errmsg(target.get()));
}

}  // namespace

Site::Site(Judging judging, const std::vector<std::string>& more_problems)
    : judge_(1, shared_cache()), folder_(data()) {
    for (const std::string& name : more_problems) workspace.write_all("problems/" + name, sum_problem());
    service_ = std::make_unique<service::Service>(
        folder_, judge_,
        service::Options{.problems = problems(), .workers = {.judges_locally = judging == Judging::for_real}});
    router_ = std::make_unique<web::Router>(web::make_site(*service_));
    tokens["admin"] = folder_.admin_token();
    const auto is_ready = [](const Json& problem) { return problem["preparation"]["state"] == "ready"; };
    const auto listed = [&] {
        return Site::send({"GET", "/v1/problems", {{"authorization", "Bearer " + tokens["admin"]}}}).json()["problems"];
    };
    if (!eventually([&] { return std::ranges::all_of(listed(), is_ready); }))
        throw std::runtime_error("not ready: " + listed().dump());
}

Reply Site::send(web::Request request) {
    if (request.address.empty()) request.address = "127.0.0.1";
    Reply reply{router_->handle(request)};
    if (reply.shared_body) reply.body = *reply.shared_body;
    if (reply.file) reply.body = read_file(fmt::format("/proc/self/fd/{}", reply.file->get()));
    return reply;
}

service::Claim Site::claim() {
    std::optional<service::Claim> claim;
    eventually([&] { return (claim = service_->queue.claim_next("test")).has_value(); }, std::chrono::seconds(20));
    if (!claim) throw std::runtime_error("there is no job");
    return *claim;
}

Id Site::give_verdict(Verdict verdict) {
    const service::Claim job = claim();
    Judgement judgement{.verdict = verdict,
                        .language = job.program.language,
                        .problem_version = get("admin", "/v1/problems/" + job.problem).json()["version"]};
    if (verdict != Verdict::CE) {
        judgement.tests = {{.name = "sample/1", .verdict = Verdict::AC, .is_public = true},
                           {.name = "secret/1-small", .verdict = Verdict::AC},
                           {.name = "secret/2-large", .verdict = verdict, .time = std::chrono::milliseconds(7)}};
    }
    if (verdict != Verdict::CE && verdict != Verdict::AC) {
        judgement.message = "Failed on secret/2-large";
        judgement.tests.back().message = std::string("expected ") + secret_mark;
        judgement.tests.back().excerpts = Excerpts{secret_mark, secret_mark, secret_mark, secret_mark};
    }
    if (!service_->queue.finish(job, judgement)) throw std::runtime_error("the verdict was refused");
    return job.submission;
}

void Site::save() const {
    copy_database(data() / "gavel.db", workspace / "saved.db");
}

void Site::restore() const {
    copy_database(workspace / "saved.db", data() / "gavel.db");
}

}  // namespace gavel::test
