#include "judge/package/input/documents.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/cache/digest.hpp"
#include "judge/core/text.hpp"
#include "judge/package/hydro/config.hpp"
#include "judge/package/input/pattern.hpp"
#include "judge/package/input/programs.hpp"
#include "judge/package/side_files.hpp"

namespace gavel::package {
namespace {

/// Hydro's Markdown marks samples by their fences, as in ```input1.
std::string with_sample_headings(const std::string& text) {
    static const Pattern fence(R"(```+ *(?P<kind>input|output)(?P<number>\d+)\s*$)");
    std::string plain;
    for (const std::string& line : split(normalize_text(text), '\n')) {
        const auto sample = fence.match(line);
        if (sample) {
            plain += fmt::format("\n**{} {}**\n\n", sample->at("kind") == "input" ? "Input" : "Output",
                                 sample->at("number"));
        }
        plain += (sample ? line.substr(0, line.find_first_not_of('`')) : line) + "\n";
    }
    return plain;
}

/// A copy in plain Markdown, beside the files of additional_file/ that it names as file://NAME.
fs::path plain_hydro_statement(Source& source, const std::string& text) {
    std::vector<fs::path> named;
    Key key;
    for (const Entry& entry : source.list("additional_file")) {
        if (entry.is_folder || text.find("file://" + entry.name) == std::string::npos) continue;
        named.push_back(entry.path);
        key.add(entry.name);
    }
    key.add(text).add(source.cache().digests("pictures of " + source.root().string(), named));
    const auto fill = [&](const fs::path& folder) {
        for (const fs::path& file : named) fs::copy_file(file, folder / file.filename());
        write_file(folder / "problem.md", replace_all(with_sample_headings(text), "file://", ""));
    };
    return source.cache().obtain("statement", key.digest(), fill) / "problem.md";
}

void read_hydro_statements(Source& source, Problem& problem, const std::string& inline_text) {
    static const Pattern statement_name(R"(problem(?:[_.](?P<language>[a-zA-Z_]+))?\.(?:md|pdf)$)");
    for (const Entry& entry : source.list("")) {
        auto name = statement_name.match(entry.name);
        if (entry.is_folder || !name) continue;
        const bool is_pdf = entry.name.ends_with(".pdf");
        problem.statements.push_back(
            {.language = name->empty() ? "en" : replace_all(name->at("language"), "_", "-"),
             .kind = is_pdf ? DocumentKind::pdf : DocumentKind::markdown,
             .path = is_pdf ? entry.path.path() : plain_hydro_statement(source, source.text(entry.path)),
             .shows_samples = true});
    }
    if (problem.statements.empty() && !inline_text.empty()) {
        problem.statements.push_back(
            {.language = "en", .path = plain_hydro_statement(source, inline_text), .shows_samples = true});
    }
    sort_documents(problem.statements);
}

}  // namespace

void read_hydro_documents(HydroReader& reader) {
    Source& source = reader.source;
    Problem& problem = reader.problem;
    const Yaml description = read_side_settings(source, problem, "pid owner content hidden nSubmit nAccept");
    read_hydro_statements(source, problem, description["content"].string());
    for (const Entry& entry : source.files_below("additional_file")) {
        problem.attachments.push_back({entry.name, entry.path});
    }
    for (const Entry& entry : source.files_below("solution")) {
        if (const auto kind = document_kind(entry.name)) problem.editorials.push_back({"en", *kind, entry.path});
    }
    read_side_examples(source, problem);
    for (const Entry& entry : programs_in(source, "std")) {
        // Hydro submits them when it imports the problem, and does not look at their verdicts.
        problem.examples.push_back(
            {read_program(source, entry.path), {{.origin = "its folder", .overall = {Verdict::AC}, .advisory = true}}});
    }
}

}  // namespace gavel::package
