#include "judge/service/workers/protocol.hpp"

#include <nlohmann/json.hpp>

#include "judge/core/judgement_json.hpp"

namespace gavel::service {

void to_json(nlohmann::json& json, const WorkerReport& report) {
    json = {{"protocol", report.protocol},   {"id", report.id},
            {"name", report.name},           {"slots", report.slots},
            {"languages", report.languages}, {"calibration_us", report.calibration.count()},
            {"faults", report.faults}};
}

void from_json(const nlohmann::json& json, WorkerReport& report) {
    // In another version of the protocol, the other fields may mean something else.
    if (json.at("protocol").get_to(report.protocol) != worker_protocol) return;
    json.at("id").get_to(report.id);
    json.at("name").get_to(report.name);
    json.at("slots").get_to(report.slots);
    json.at("languages").get_to(report.languages);
    report.calibration = std::chrono::microseconds(json.at("calibration_us").get<std::int64_t>());
    json.at("faults").get_to(report.faults);
}

void to_json(nlohmann::json& json, const CheckInReply& reply) {
    json = {{"queue", reply.pool.queue}, {"pool", reply.pool.name}, {"pulse_ms", reply.heartbeat.count()}};
}

void from_json(const nlohmann::json& json, CheckInReply& reply) {
    json.at("queue").get_to(reply.pool.queue);
    json.at("pool").get_to(reply.pool.name);
    reply.heartbeat = std::chrono::milliseconds(json.at("pulse_ms").get<std::int64_t>());
}

void to_json(nlohmann::json& json, const JobSpec& spec) {
    json = {{"job", spec.job},
            {"attempt", spec.attempt},
            {"submission", spec.submission},
            {"problem", spec.problem},
            {"package", spec.package},
            {"version", spec.version},
            {"time_limit_ms", spec.time_limit.count()},
            {"language", spec.language},
            {"entry_point", spec.entry_point},
            {"sources", spec.sources},
            {"time_factors", spec.time_factors},
            {"trial", spec.is_trial},
            {"trial_input", spec.trial_input}};
}

void from_json(const nlohmann::json& json, JobSpec& spec) {
    json.at("job").get_to(spec.job);
    json.at("attempt").get_to(spec.attempt);
    json.at("submission").get_to(spec.submission);
    json.at("problem").get_to(spec.problem);
    json.at("package").get_to(spec.package);
    json.at("version").get_to(spec.version);
    spec.time_limit = std::chrono::milliseconds(json.at("time_limit_ms").get<std::int64_t>());
    json.at("language").get_to(spec.language);
    json.at("entry_point").get_to(spec.entry_point);
    json.at("sources").get_to(spec.sources);
    json.at("time_factors").get_to(spec.time_factors);
    json.at("trial").get_to(spec.is_trial);
    json.at("trial_input").get_to(spec.trial_input);
}

void to_json(nlohmann::json& json, const ResultBatch& batch) {
    json = {{"attempt", batch.attempt}, {"first", batch.first}, {"tests", batch.tests}};
    if (batch.judgement) json["judgement"] = *batch.judgement;
}

void from_json(const nlohmann::json& json, ResultBatch& batch) {
    json.at("attempt").get_to(batch.attempt);
    json.at("first").get_to(batch.first);
    json.at("tests").get_to(batch.tests);
    if (json.contains("judgement")) batch.judgement = json.at("judgement").get<Judgement>();
}

void to_json(nlohmann::json& json, const BatchReceipt& receipt) {
    json = {{"held", receipt.is_held}, {"known", receipt.known}};
}

void from_json(const nlohmann::json& json, BatchReceipt& receipt) {
    json.at("held").get_to(receipt.is_held);
    json.at("known").get_to(receipt.known);
}

}  // namespace gavel::service
