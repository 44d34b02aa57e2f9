#pragma once

#include "judge/core/lexer.hpp"

namespace gavel::mutation {

/// A token of C++, and where it stands.
struct Token : gavel::Token {
    bool in_macro = false;     ///< Part of a #define, from its name to the end of its line, which is a token too.
    bool in_template = false;  ///< A template's angle bracket, or between two.
};

/// The tokens of any text, without comments and without directives other than #define. Nothing is parsed, so a `<`
/// counts as a template's if it follows a name and what comes before its `>` could be template arguments.
std::vector<Token> tokenize(std::string_view source);

}  // namespace gavel::mutation
