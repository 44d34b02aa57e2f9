#include "judge/package/dmoj/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/core/error.hpp"
#include "judge/core/text.hpp"
#include "judge/package/dmoj/config.hpp"
#include "judge/package/dmoj/programs.hpp"
#include "judge/package/icpc/reader.hpp"
#include "judge/package/input/archive.hpp"
#include "judge/package/input/documents.hpp"
#include "judge/package/side_files.hpp"

namespace gavel::package {
namespace {

/// DMOJ takes `output-limit-length` for `output_limit_length`.
void respell_dmoj_keys(Yaml& value) {
    for (Yaml& item : value.items) {
        std::ranges::replace(item.key, '-', '_');
        if (item.key != "args" && item.key != "symlinks") respell_dmoj_keys(item);
    }
}

void open_dmoj_archive(DmojReader& reader) {
    if (reader.config["archive"].string().empty()) return;
    const fs::path zip = reader.file(reader.config["archive"]);
    reader.source.account_for(zip);
    Source inner(unpack(zip, reader.source.cache()), reader.source.shown(zip), reader.source.cache());
    reader.archive = inner.files_below("");
    std::ranges::sort(reader.archive, {}, &Entry::name);
}

/// On DMOJ the site has the limits. Some setters note them in init.yml, where its judge does not look for them.
void read_dmoj_limits(DmojReader& reader) {
    Problem& problem = reader.problem;
    problem.limits.memory = mebibytes(256);
    if (const Yaml& time = reader.config["time_limit"]) {
        problem.limits.time = std::chrono::milliseconds(std::llround(1000 * time.number(0.001, 3600)));
        problem.provenance.time_limit = "init.yml";
    }
    if (const Yaml& memory = reader.config["memory_limit"]) {
        // DMOJ counts in KiB, but no program runs in 4096 KiB, so a smaller number can only be meant as MiB.
        const int amount = memory.integer(1, 1 << 30);
        problem.limits.memory = amount <= 4096 ? mebibytes(amount) : kibibytes(amount);
        problem.provenance.memory_limit = "init.yml";
    }
    read_side_settings(reader.source, problem);
    read_side_examples(reader.source, problem);
    if (problem.limits.time || can_derive_time_limit(problem)) return;
    problem.limits.time = usual_time_limit;
    reader.source.warn("init.yml",
                       fmt::format("has no time limit, so it is {} s; to state one, add a problem.yaml with "
                                   "`limits: {{time_limit: SECONDS, memory: MIB}}`",
                                   usual_time_limit.count()));
}

void read_dmoj_streams(DmojReader& reader) {
    Problem& problem = reader.problem;
    const Yaml& output_limit = reader.common("output_limit_length");
    problem.limits.output = output_limit ? Bytes{output_limit.integer(1, 1 << 30)} : mebibytes(24);
    problem.limits.output_fits_answers = false;
    const auto name_file = [&](std::string& file, const Yaml& setting, const std::string& name) {
        if (!file.empty() || !is_legal_name(name) || problem.interactor) {
            setting.fail(
                fmt::format("the file {} is not supported; name one plain file for each stream, and none in an "
                            "interactive problem",
                            yaml_string(name)));
        }
        file = name;
        problem.provenance.streams = "init.yml";
    };
    const Yaml& files = reader.common("file_io");
    refuse_other_keys(files, "input output");
    if (files["input"]) name_file(problem.input_file, files, files["input"].string());
    if (files["output"]) name_file(problem.output_file, files, files["output"].string());
    problem.input_only_in_file = !problem.input_file.empty();
    if (!files.items.empty()) problem.file_names_ignore_case = problem.jury_sees_submission = true;
    for (const Yaml& link : reader.common("symlinks").entries()) {
        const bool is_output = link.string() == "/dev/stdout";
        if (!is_output && link.string() != "/dev/stdin")
            link.expected("/dev/stdin or /dev/stdout: no other link is supported");
        name_file(is_output ? problem.output_file : problem.input_file, link, link.key);
        if (is_output) problem.missing_output = MissingOutput::standard_output;
    }
}

void read_signature_grader(DmojReader& reader) {
    const Yaml& grader = reader.config["signature_grader"];
    if (!grader) return;
    refuse_other_keys(grader, "entry header allow_main");
    if (!grader["entry"] || !is_legal_name(grader["header"].string())) grader.expected("{entry: FILE, header: FILE}");
    const auto text = [&](const char* key) {
        const fs::path file = reader.file(grader[key]);
        reader.source.account_for(file);
        return normalize_text(read_file(file, mebibytes(64)));
    };
    const std::string header = grader["header"].string();
    const std::string defined = "#define SIGNATURE_GRADER 1\n";
    const bool allows_main = grader["allow_main"] && grader["allow_main"].boolean();
    Problem& problem = reader.problem;
    problem.languages = {"c", "cpp"};
    // The entry is compiled in the submission's language, whatever its own extension.
    for (const std::string& code : problem.languages) {
        problem.included[code] = {{"signature_grader." + code, defined + "#line 1\n" + text("entry")},
                                  {header, text("header")}};
        problem.preludes[code] = fmt::format("{}#include \"{}\"\n{}#line 1\n", defined, header,
                                             allows_main ? "" : "#define main main_of_the_submission\n");
    }
}

void read_dmoj_run_options(DmojReader& reader) {
    Problem& problem = reader.problem;
    const Yaml& config = reader.config;
    // Without an interactor, nobody sees when output is written.
    if (config["unbuffered"] && config["unbuffered"].boolean() && problem.interactor) {
        problem.environment.emplace_back("PYTHONUNBUFFERED=1");
        for (const char* code : {"c", "cpp"}) problem.included[code].push_back(unbuffering_source(code));
    }
    for (const std::string& hint : config["hints"].strings()) {
        if (hint == "unicode" || hint == "nobuf") continue;
        if (hint != "nobigmath") config["hints"].expected("only unicode, nobuf and nobigmath");
        if (problem.languages.empty()) problem.languages = words("c cpp python3 python2 rust javascript go");
        reader.source.warnings.push_back(config["hints"].located(
            "`nobigmath` cannot be enforced, so Java and Kotlin are not allowed; remove the hint to allow them"));
    }
    for (const DmojCase& one : reader.cases) {
        if (!one["wall_time_factor"]) continue;
        reader.source.warnings.push_back(one["wall_time_factor"].located(
            "`wall_time_factor` is not used: a program may wait for twice its time limit and a second; remove it"));
    }
}

void read_dmoj_documents(Source& source, Problem& problem) {
    for (const char* stem : {"problem", "statement"}) find_documents(source, "", stem, problem.statements);
    find_documents(source, "", "editorial", problem.editorials);
    sort_documents(problem.statements);
    // DMOJ's own test suite keeps its submissions there.
    for (const Entry& entry : source.list("tests")) {
        if (source.has_file(entry.path.path() / "test.yml")) source.account_for(entry.path);
    }
}

}  // namespace

fs::path DmojReader::file(const Yaml& setting) const {
    const std::string name = setting.string();
    if (fs::path path = source.resolve(name, "init.yml"); source.has_file(path)) return path;
    if (fs::path path = entry_called(archive, name); !path.empty()) return path;
    setting.fail(fmt::format("the file {} is missing{}; add it or correct the name", yaml_string(name),
                             archive.empty() ? "" : " from the folder and the archive"));
}

const Yaml& DmojReader::common(std::string_view key) const {
    const Yaml& first = cases.front()[key];
    for (const DmojCase& one : cases) {
        if (&one[key] == &first || python_literal(one[key]) == python_literal(first)) continue;
        (one[key] ? one[key] : first)
            .fail(fmt::format("`{}` differs from case to case, which is not supported; give it once, at the top", key));
    }
    return first;
}

bool is_dmoj_package(const fs::path& folder) {
    if (!has_any_of(folder, {"init.yml"})) return false;
    // `gavel generate` gives a DMOJ package a data/secret too.
    const bool was_generated =
        has_any_of(folder, {"data/.gavel-written"}) && !has_any_of(folder, {"generators/generators.yaml"});
    return was_generated || !has_any_of(folder, {"problem.yaml"}) || !has_icpc_data(folder);
}

void read_dmoj(Source& source, Problem& problem) {
    DmojReader reader{source, problem, source.yaml("init.yml")};
    Yaml& config = reader.config;
    if (!config) source.fail("init.yml", "is empty; add `test_cases`");
    respell_dmoj_keys(config);
    const std::pair<const char*, const char*> unsupported[]{
        {"custom_judge",
         "is Python that runs inside DMOJ; rewrite it as a `checker`, or as a program under `interactive`"},
        {"communication", "is not supported; rewrite its manager as a program under `interactive`"},
        {"output_only", "is not supported, as contestants submit programs; remove it"}};
    for (const auto& [key, fix] : unsupported) {
        if (config[key] && lower_case(config[key].text) != "false") config[key].fail(fmt::format("`{}` {}", key, fix));
    }
    check_dmoj_keys(config,
                    "archive test_cases pretest_test_cases interactive signature_grader unbuffered hints "
                    "time_limit memory_limit output_only dependencies");
    if (config["interactive"] && config["signature_grader"]) {
        config["interactive"].fail("`signature_grader` would take the place of `interactive`; keep one of the two");
    }
    problem.provenance.format = "DMOJ";
    open_dmoj_archive(reader);
    read_dmoj_limits(reader);
    read_dmoj_cases(reader);
    read_dmoj_data(reader);
    read_dmoj_checker(reader);
    read_dmoj_streams(reader);
    read_signature_grader(reader);
    read_dmoj_run_options(reader);
    read_dmoj_documents(source, problem);
}

}  // namespace gavel::package
