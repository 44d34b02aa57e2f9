#include "judge/toolchain/language_table.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>

#include "judge/core/error.hpp"
#include "judge/core/text.hpp"
#include "judge/toolchain/libraries.hpp"

namespace gavel {
namespace {

const std::map<std::string, std::vector<std::string> Language::*> list_fields{
    {"extensions", &Language::extensions},
    {"tries", &Language::tries},
    {"compile", &Language::compile},
    {"debug", &Language::debug},
    {"run", &Language::run},
    {"version", &Language::version},
    {"flags", &Language::flags},
    {"environment", &Language::environment},
    {"folders", &Language::folders},
    {"out_of_memory", &Language::out_of_memory}};
const std::map<std::string, std::string Language::*> text_fields{
    {"name", &Language::name},   {"code", &Language::code},        {"header", &Language::header},
    {"entry", &Language::entry}, {"package", &Language::package},  {"hello", &Language::hello},
    {"needs", &Language::needs}, {"prebuild", &Language::prebuild}};
const std::map<std::string, bool Language::*> switch_fields{{"standalone", &Language::standalone},
                                                            {"any_encoding", &Language::any_encoding}};

[[noreturn]] void refuse_at(const YAML::Node& node, const std::string& cause) {
    throw YAML::Exception(node.Mark(), cause);
}

std::string scalar_of(const YAML::Node& value, const std::string& field) {
    if (!value.IsScalar() && !value.IsNull()) refuse_at(value, fmt::format("'{}' must be plain text", field));
    return value.IsNull() ? "" : value.Scalar();
}

std::vector<std::string> list_of(const YAML::Node& value, const std::string& field) {
    if (!value.IsSequence()) return words(scalar_of(value, field));
    std::vector<std::string> items;
    for (const YAML::Node& item : value) {
        // In a list in brackets, YAML reads {sources} as a map.
        const bool is_placeholder = item.IsMap() && item.size() == 1 && item.begin()->second.IsNull();
        items.push_back(is_placeholder ? "{" + item.begin()->first.Scalar() + "}" : scalar_of(item, field));
    }
    return items;
}

bool switch_of(const YAML::Node& value, const std::string& field) {
    bool on = false;
    if (!YAML::convert<bool>::decode(value, on)) refuse_at(value, fmt::format("'{}' must be true or false", field));
    return on;
}

void set_field(Language& language, const YAML::Node& key, const YAML::Node& value) {
    const std::string field = lower_case(key.Scalar());
    if (list_fields.contains(field)) {
        language.*list_fields.at(field) = list_of(value, field);
        if (field == "compile") language.tries.clear();
    } else if (text_fields.contains(field)) {
        language.*text_fields.at(field) = scalar_of(value, field);
    } else if (switch_fields.contains(field)) {
        language.*switch_fields.at(field) = switch_of(value, field);
    } else if (field == "runtime_memory") {
        const auto size = parse_number(scalar_of(value, field));
        if (!size || *size < 0 || *size > 65536) refuse_at(value, "'runtime_memory' must be a number of MiB");
        language.runtime_memory = mebibytes(static_cast<std::int64_t>(*size));
    } else if (field == "syntax") {
        const std::string name = lower_case(scalar_of(value, field));
        language.syntax = syntax_named(name);
        if (!language.syntax && !name.empty())
            refuse_at(value, "'syntax' must be cpp, go, java, javascript, kotlin, python or rust");
    } else if (field == "enabled") {
        language.missing = switch_of(value, field) ? "" : "the host has turned it off";
    } else if (field != "like") {
        refuse_at(key, fmt::format("'{}' is not a field of a language", field));
    }
}

void check_row(Language& language, const YAML::Node& row, const std::vector<Language>& languages) {
    for (std::string& extension : language.extensions) {
        if (extension.starts_with('.')) extension.erase(0, 1);
    }
    if (language.extensions.empty()) refuse_at(row, fmt::format("'{}' needs 'extensions'", language.id));
    if (language.tries.empty() && language.compile.empty() && language.run.empty()) {
        refuse_at(row, fmt::format("'{}' needs 'compile', 'run' or 'tries'", language.id));
    }
    if (!language.syntax) language.syntax = syntax_named(language.code == "c" ? "cpp" : language.code);
    if (language.entry != "file" && language.entry != "class") refuse_at(row, "'entry' must be file or class");
    if (!language.needs.empty() && find_library(language.needs) == nullptr)
        refuse_at(row, "'needs' must be atcoder, gmp or numpy");
    for (const std::string& id : language.tries) {
        const auto tried = std::ranges::find(languages, id, &Language::id);
        if (tried == languages.end() || !tried->tries.empty()) {
            refuse_at(row, fmt::format("'{}' tries '{}', which is not a language with commands", language.id, id));
        }
    }
}

void apply_row(std::vector<Language>& languages, const YAML::Node& key, const YAML::Node& row) {
    const std::string id = lower_case(key.Scalar());
    if (id.empty() || id.size() > 32 || id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != id.npos) {
        refuse_at(key, fmt::format("'{}' cannot be a language id, which has up to 32 letters and digits", id));
    }
    if (!row.IsMap()) refuse_at(key, fmt::format("'{}' must be followed by its fields, indented", id));
    auto language = std::ranges::find(languages, id, &Language::id);
    if (language == languages.end()) language = languages.insert(language, {.id = id, .name = id, .code = id});
    if (const YAML::Node like = row["like"]) {
        const auto model = std::ranges::find(languages, scalar_of(like, "like"), &Language::id);
        if (model == languages.end()) refuse_at(like, fmt::format("there is no language '{}'", like.Scalar()));
        *language = Language(*model);
        language->id = language->name = id;
    }
    for (const auto& field : row) set_field(*language, field.first, field.second);
}

}  // namespace

void apply_language_table(std::vector<Language>& languages, const std::string& yaml, const std::string& origin) {
    try {
        const YAML::Node table = YAML::Load(yaml);
        if (!table.IsMap() && !table.IsNull()) refuse_at(table, "the file must map language ids to their fields");
        for (const auto& row : table) apply_row(languages, row.first, row.second);
        for (const auto& row : table) {
            check_row(*std::ranges::find(languages, lower_case(row.first.Scalar()), &Language::id), row.first,
                      languages);
        }
    } catch (const YAML::Exception& error) {
        throw InputError(fmt::format("{}:{}: {}; correct it as docs/reference/languages.md shows", origin,
                                     error.mark.line + 1, error.msg));
    }
}

}  // namespace gavel
