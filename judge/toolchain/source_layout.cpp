#include "judge/toolchain/source_layout.hpp"

#include <algorithm>

#include "judge/cache/files.hpp"
#include "judge/core/lexer.hpp"
#include "judge/core/text.hpp"
#include "judge/toolchain/java_source.hpp"
#include "judge/toolchain/placeholders.hpp"

namespace gavel {
namespace {

bool is_header(const std::string& name) {
    return name.ends_with(".h") || name.ends_with(".hpp") || name.ends_with(".hh");
}

std::string stem_of(const std::string& name) {
    return fs::path(name).stem();
}

/// The modules that a Python statement loads, without the names that it takes from them or gives to them.
std::vector<std::string> imported_modules(const std::string& statement) {
    const std::vector<std::string> parts = words(replace_all(statement, ",", " , "));
    std::vector<std::string> modules;
    if (parts.size() < 2) return modules;
    if (parts[0] == "from") modules.push_back(parts[1]);
    for (std::size_t at = 1; parts[0] == "import" && at < parts.size(); ++at) {
        if (at == 1 || parts[at - 1] == ",") modules.push_back(parts[at]);
    }
    return modules;
}

/// Whether a Python source imports one of the program's own files.
bool imports_own_file(const SourceFile& file, const SourceLayout& layout, const std::vector<SourceFile>& included) {
    const auto is_own = [&](const std::string& module) {
        const std::string name = module + ".py";
        return std::ranges::count(layout.sources, name) > 0 &&
               std::ranges::count(included, name, &SourceFile::name) == 0;
    };
    const std::string code = replace_all(without_comments(file.content, Syntax::python), ";", "\n");
    return std::ranges::any_of(split(code, '\n'), [&](const std::string& statement) {
        return std::ranges::any_of(imported_modules(statement), is_own);
    });
}

/// The entry point that a package names, else a driver that it includes, else the program's own `__main__`, `main` or
/// first file. An included file is a driver if it has one of those names or imports the program, and else a library.
std::string entry_file(const SourceLayout& layout, const std::string& named, const std::vector<SourceFile>& included) {
    const auto rank = [&](const std::string& name) {
        const std::string stem = lower_case(stem_of(name));
        const bool is_main = is_main_file(name);
        const auto given = std::ranges::find(included, name, &SourceFile::name);
        const bool is_own = given == included.end();
        const bool is_driver = !is_own && (is_main || imports_own_file(*given, layout, included));
        return std::tuple(name == named, is_driver, is_own, stem == "__main__", is_main, name.find('/') == name.npos,
                          stem != "__init__");
    };
    return layout.sources.empty() ? named : *std::ranges::max_element(layout.sources, {}, rank);
}

void name_after_public_type(SourceFile& file) {
    const std::string type = outline_java(file.content).public_type;
    if (!type.empty() && type.size() < 200) file.name = fs::path(file.name).replace_filename(type + ".java");
}

std::string entry_class(const SourceLayout& layout, const std::string& named, const std::vector<SourceFile>& included) {
    if (!named.empty()) return named;
    const std::string first_choice = entry_file(layout, "", included);
    std::string best = stem_of(first_choice);
    std::tuple<bool, bool> best_rank;
    bool found = false;
    for (const SourceFile& file : layout.files) {
        for (const std::string& name : outline_java(file.content).main_classes) {
            const std::tuple rank(file.name == first_choice, ("." + name).ends_with("." + stem_of(file.name)));
            if (found && rank <= best_rank) continue;
            std::tie(best, best_rank, found) = std::tuple(name, rank, true);
        }
    }
    return best;
}

}  // namespace

bool is_main_file(const std::string& name) {
    const std::string stem = lower_case(stem_of(name));
    return stem == "main" || stem == "__main__";
}

SourceLayout lay_out(const Language& language, const Program& program, const std::vector<SourceFile>& included) {
    SourceLayout layout{.files = program.files};
    const bool by_class = language.entry == "class";
    // Its own name could be that of a library module (queue.py), start with a dash, or lack the extension.
    if (layout.files.size() == 1 && (included.empty() || !language.claims(layout.files[0].name))) {
        std::string& name = layout.files[0].name;
        layout.original_name = name;
        const std::string extension =
            language.claims(name, true) ? fs::path(name).extension().string() : "." + language.extensions.front();
        name = (by_class ? "Main" : "main") + extension;
    }
    const auto tidied = [&](SourceFile file) {
        if (language.claims(file.name) || is_header(file.name)) {
            const bool is_included = std::ranges::count(included, file) > 0;
            const std::string& name = is_included || layout.original_name.empty() ? file.name : layout.original_name;
            auto [text, issue] = compiler_input(language, name, file.content);
            file.content = std::move(text);
            const bool counts = !is_included || issue.severity == EncodingIssue::Severity::error;
            if (counts && issue.severity > layout.encoding.severity) layout.encoding = std::move(issue);
        }
        if (by_class && language.claims(file.name)) name_after_public_type(file);
        return file;
    };
    std::ranges::transform(layout.files, layout.files.begin(), tidied);
    for (const SourceFile& file : included) {
        layout.files.push_back(tidied(file));
        const auto clash = std::ranges::find(layout.files, layout.files.back().name, &SourceFile::name);
        if (clash != layout.files.end() - 1) layout.files.erase(clash);
    }
    std::ranges::sort(layout.files, {}, &SourceFile::name);
    // A program may open its other sources, unless they are compiled away: a grader's source is secret.
    const bool shows_sources = layout.files.size() > 1 && !language.run.empty();
    for (const SourceFile& file : layout.files) {
        if (language.claims(file.name)) layout.sources.push_back(file.name);
        const bool is_code = language.claims(file.name) || is_header(file.name);
        if ((shows_sources || !is_code) && !file.content.starts_with("\177ELF")) layout.data.push_back(file);
    }
    const bool renamed = !layout.original_name.empty() && !by_class;
    layout.entry = (by_class ? entry_class : entry_file)(layout, renamed ? "" : program.entry_point, included);
    return layout;
}

std::vector<Language> mixed_languages(const Languages& languages, const Program& program) {
    const Language* cpp = languages.find("cpp20");
    std::vector<std::string> c_files;
    bool has_cpp = false;
    for (const SourceFile& file : program.files) {
        if (file.name.ends_with(".c")) c_files.push_back("./" + file.name);
        has_cpp = has_cpp || cpp->claims(file.name, /*exactly=*/true);
    }
    if (c_files.empty() || !has_cpp || !cpp->available() || !program.language.empty()) return {};
    std::vector<Language> ways;
    for (const char* c_as : {"c", "c++"}) {
        std::vector<std::string> sources{"{sources}"};
        // g++ takes a .c file for C++ unless its language stands right before it.
        for (const std::string& file : c_files) sources.insert(sources.end(), {"-x", c_as, file});
        ways.emplace_back(*cpp).compile = fill_in(cpp->compile, "{sources}", sources);
    }
    return ways;
}

}  // namespace gavel
