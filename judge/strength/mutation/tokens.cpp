#include "judge/strength/mutation/tokens.hpp"

#include "judge/core/text.hpp"

namespace gavel::mutation {
namespace {

constexpr std::size_t longest_template_arguments = 200;

/// The index of the `>` that closes the `<` at `opening`, or 0 if that is a comparison.
std::size_t template_end(const std::vector<Token>& tokens, std::size_t opening) {
    int angles = 0;
    int brackets = 0;
    for (std::size_t at = opening; at < std::min(tokens.size(), opening + longest_template_arguments); ++at) {
        const Token& token = tokens[at];
        brackets += token.is({"(", "["}) ? 1 : token.is({")", "]"}) ? -1 : 0;
        if (brackets < 0 || token.is({";", "{", "}", "\n"})) return 0;
        if (brackets > 0) continue;
        const bool is_reference = at + 1 < tokens.size() && tokens[at + 1].is({">", ">>", ",", "..."});
        if (token.is({"||", "?", "and", "or", "<=", ">=", "==", "!="}) || (token.is({"&&"}) && !is_reference)) return 0;
        angles += token.is({"<"}) ? 1 : token.is({">"}) ? -1 : token.is({">>"}) ? -2 : 0;
        if (angles <= 0) return angles == 0 ? at : 0;
    }
    return 0;
}

void mark_templates(std::vector<Token>& tokens) {
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (!tokens[at].is({"<"}) || tokens[at].in_template || tokens[at - 1].kind != Token::Kind::word) continue;
        const std::size_t end = template_end(tokens, at);
        for (std::size_t inside = at; inside <= end; ++inside) tokens[inside].in_template = true;
    }
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
    enum class Line { code, directive_start, macro, other_directive } line = Line::code;
    std::vector<Token> tokens;
    for (const gavel::Token& lexed : lex(source, Syntax::cpp)) {
        if (lexed.kind == Token::Kind::comment) continue;
        const Token token{lexed, line == Line::macro};
        if (token.kind == Token::Kind::line_end) {
            if (token.in_macro) tokens.push_back(token);
            line = Line::code;
        } else if (line == Line::code && token.is({"#"})) {
            line = Line::directive_start;
        } else if (line == Line::directive_start) {
            line = token.is({"define"}) ? Line::macro : Line::other_directive;
        } else if (line != Line::other_directive) {
            tokens.push_back(token);
        }
    }
    mark_templates(tokens);
    return tokens;
}

}  // namespace gavel::mutation
