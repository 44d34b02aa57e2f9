#pragma once

#include <nlohmann/json_fwd.hpp>

#include <map>

#include "judge/broker/broker.hpp"
#include "judge/core/judgement.hpp"
#include "judge/toolchain/slots.hpp"

// What a worker and the daemon tell each other over HTTP.
namespace gavel::service {

/// Increase this whenever these messages change their meaning.
inline constexpr int worker_protocol = 2;
inline constexpr const char* worker_token_header = "gavel-worker-token";
inline constexpr Bytes file_chunk_size = mebibytes(8);

/// What a worker says about itself when it checks in.
struct WorkerReport {
    int protocol = worker_protocol;
    std::string id;  ///< New at each start.
    std::string name;
    int slots = 0;  ///< 0 when it is shutting down.
    std::vector<std::string> languages;
    std::chrono::microseconds calibration{};    ///< 0 if it could not be measured.
    std::map<std::string, std::string> faults;  ///< The problems that it cannot judge, and why.
};

/// Where a worker finds its jobs.
struct CheckInReply {
    broker::Pool pool;
    std::chrono::milliseconds heartbeat{};  ///< How often it is to check in, and to report on each job.
};

/// Each priority has its own line in the broker, so that an urgent job passes those that were offered before it.
inline broker::Pool pool_for(const broker::Pool& pool, Priority priority) {
    return {pool.queue, pool.name + "-" + std::to_string(static_cast<int>(priority))};
}

/// Everything that a worker needs to do one job.
struct JobSpec {
    std::int64_t job = 0;
    int attempt = 0;
    std::int64_t submission = 0;
    std::string problem;
    std::string package;  ///< The digest of its manifest.
    std::string version;
    std::chrono::milliseconds time_limit{};
    std::string language;
    std::string entry_point;
    std::map<std::string, std::string> sources;  ///< Digests by file name.
    std::map<std::string, double> time_factors;  ///< By language, with those that the host has set.
    bool is_trial = false;
    std::string trial_input;  ///< Its digest; empty for a trial run on the samples.
};

/// Results travel in batches, since all of them may be more than a request can hold.
struct ResultBatch {
    int attempt = 0;
    std::size_t first = 0;  ///< How many results come before these.
    std::vector<TestResult> tests;
    std::optional<Judgement> judgement;  ///< With the last batch, and without its tests.
};

struct BatchReceipt {
    bool is_held = false;   ///< False once the judgement is stored, or the job has passed to someone else.
    std::size_t known = 0;  ///< How many results the daemon has. After its restart, that is 0.
};

void to_json(nlohmann::json& json, const WorkerReport& report);
void from_json(const nlohmann::json& json, WorkerReport& report);
void to_json(nlohmann::json& json, const CheckInReply& reply);
void from_json(const nlohmann::json& json, CheckInReply& reply);
void to_json(nlohmann::json& json, const JobSpec& spec);
void from_json(const nlohmann::json& json, JobSpec& spec);
void to_json(nlohmann::json& json, const ResultBatch& batch);
void from_json(const nlohmann::json& json, ResultBatch& batch);
void to_json(nlohmann::json& json, const BatchReceipt& receipt);
void from_json(const nlohmann::json& json, BatchReceipt& receipt);

}  // namespace gavel::service
