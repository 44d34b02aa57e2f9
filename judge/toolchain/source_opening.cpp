#include "judge/toolchain/source_opening.hpp"

#include <fmt/core.h>

#include <span>
#include <utility>

#include "judge/core/lexer.hpp"
#include "judge/core/text.hpp"

namespace gavel {
namespace {

constexpr std::size_t most_opening_lines = 200;

// Each gives the same code whether or not the opening is precompiled. "O0" does not.
constexpr std::string_view usual_optimizations =
    "1 2 3 O1 O2 O3 Ofast unroll-loops fast-math inline no-stack-protector omit-frame-pointer trapv";

// g++ 12 does not take these back at `pop_options`.
constexpr std::string_view optimization_macros =
    "__OPTIMIZE__ __FAST_MATH__ __FINITE_MATH_ONLY__ __NO_MATH_ERRNO__ __RECIPROCAL_MATH__ __NO_SIGNED_ZEROS__ "
    "__NO_TRAPPING_MATH__ __ASSOCIATIVE_MATH__";

struct Directive {
    enum class Kind { include, macro, compiler_option, ignored_pragma };

    Kind kind;
    std::string text;
    std::string_view place;  ///< In the source.
};

std::string_view text_between(const Token& first, const Token& last) {
    return {first.text.data(), last.text.data() + last.text.size()};
}

/// Not a path that could lead to the submission's own files.
bool is_library_header(std::string_view name) {
    const auto is_usual = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_+-./").find(static_cast<char>(letter)) != std::string::npos;
    };
    return std::ranges::all_of(name, is_usual) && !name.starts_with('/') && name.find("..") == std::string::npos;
}

bool are_usual_optimizations(std::span<const Token> arguments) {
    std::string text(text_between(arguments.front(), arguments.back()));
    for (const char* mark : {"(", ")", ",", "\""}) text = replace_all(text, mark, " ");
    return std::ranges::all_of(
        words(replace_all(replace_all(text, " -f", " "), " -O", " O")),
        [](const std::string& word) { return std::ranges::count(words(usual_optimizations), word) > 0; });
}

std::optional<Directive> read_directive(std::span<const Token> line, std::string_view whole_library) {
    if (line.size() < 3 || !line[0].is({"#"})) return std::nullopt;
    const std::string_view place = text_between(line.front(), line.back());
    if (place.find('\n') != std::string::npos) return std::nullopt;
    const std::string_view operand = text_between(line[2], line.back());
    const auto as = [&](Directive::Kind kind) {
        return Directive{kind, fmt::format("#{} {}", line[1].text, operand), place};
    };
    if (line[1].is({"define", "undef"})) return as(Directive::Kind::macro);
    if (line[1].is({"pragma"})) {
        if (line[2].is({"warning", "comment"})) return as(Directive::Kind::ignored_pragma);
        if (line.size() < 5 || !line[2].is({"GCC"})) return std::nullopt;
        if (line[3].is({"target"}) || (line[3].is({"optimize"}) && are_usual_optimizations(line.subspan(4))))
            return as(Directive::Kind::compiler_option);
        return std::nullopt;
    }
    if (!line[1].is({"include"}) || operand.size() < 3) return std::nullopt;
    const std::string_view name = operand.substr(1, operand.size() - 2);
    const bool is_in_brackets = operand.starts_with('<') && operand.ends_with('>');
    if (!(is_in_brackets && is_library_header(name)) && operand != fmt::format("\"{}\"", whole_library))
        return std::nullopt;
    return Directive{Directive::Kind::include, fmt::format("#include <{}>", name), place};
}

/// Up to the first line that is joined to the next, by a backslash or its trigraph. The lexer knows of neither.
std::string_view before_joined_lines(std::string_view source) {
    for (std::size_t start = 0; start < source.size();) {
        const std::size_t end = std::min(source.find('\n', start), source.size());
        const std::string_view line = trim(source.substr(start, end - start));
        if (line.ends_with('\\') || line.ends_with("?\?/")) return source.substr(0, start);
        start = end + 1;
    }
    return source;
}

bool may_include_itself(std::string_view source) {
    const std::vector<Token> tokens = code_tokens(source, Syntax::cpp);
    return std::ranges::adjacent_find(tokens, [](const Token& word, const Token& operand) {
               return word.is({"include"}) &&
                      (operand.kind == Token::Kind::word || operand.text.starts_with("\"main."));
           }) != tokens.end();
}

std::vector<Directive> first_directives(std::string_view source, std::string_view whole_library) {
    std::vector<Directive> directives;
    std::vector<Token> line;
    for (const Token& token : lex(before_joined_lines(source), Syntax::cpp)) {
        if (token.kind != Token::Kind::line_end) {
            if (token.kind != Token::Kind::comment) line.push_back(token);
            continue;
        }
        if (line.empty()) continue;
        auto directive = read_directive(std::exchange(line, {}), whole_library);
        if (!directive || directives.size() == most_opening_lines) break;
        directives.push_back(std::move(*directive));
        if (directives.back().text == fmt::format("#include <{}>", whole_library)) break;
    }
    while (!directives.empty() && directives.back().kind != Directive::Kind::include) directives.pop_back();
    return directives;
}

}  // namespace

SourceOpening split_opening(std::string_view source, std::string_view whole_library) {
    SourceOpening opening{.rest = std::string(source)};
    if (may_include_itself(source)) return opening;
    const auto add = [&](std::string_view text, std::size_t offset) {
        opening.header.append(text) += '\n';
        opening.lines.push_back(1 + static_cast<int>(std::ranges::count(source.substr(0, offset), '\n')));
    };
    // These pragmas define macros such as __AVX2__, which g++ 12 hides from the rest of a source but not from what
    // follows a precompiled header. So the header undoes them, and they stay in the source.
    bool sets_options = false;
    for (const Directive& directive : first_directives(source, whole_library)) {
        const std::size_t offset = directive.place.data() - source.data();
        if (directive.kind == Directive::Kind::ignored_pragma) continue;
        if (directive.kind != Directive::Kind::compiler_option) {
            opening.rest.replace(offset, directive.place.size(), directive.place.size(), ' ');
        } else if (!std::exchange(sets_options, true)) {
            add("#pragma GCC push_options", offset);
        }
        add(directive.text, offset);
    }
    if (!sets_options) return opening;
    add("#pragma GCC pop_options", 0);
    for (const std::string& name : words(optimization_macros)) add(fmt::format("#pragma push_macro(\"{}\")", name), 0);
    return opening;
}

std::string after_opening() {
    std::string text;
    for (const std::string& name : words(optimization_macros)) text += fmt::format("#pragma pop_macro(\"{}\")\n", name);
    return text;
}

std::string with_source_lines(std::string_view message, const SourceOpening& opening, const std::string& source_name) {
    std::string text(message);
    for (std::size_t line = opening.lines.size(); line > 0; --line) {
        text = replace_all(text, fmt::format(" {}:{}", opening_file, line),
                           fmt::format(" {}:{}", source_name, opening.lines[line - 1]));
        text = replace_all(text, fmt::format("\n{}:{}", opening_file, line),
                           fmt::format("\n{}:{}", source_name, opening.lines[line - 1]));
    }
    return text;
}

}  // namespace gavel
