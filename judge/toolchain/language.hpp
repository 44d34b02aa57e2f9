#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "judge/core/error.hpp"
#include "judge/core/lexer.hpp"
#include "judge/core/program.hpp"
#include "sandbox/bytes.hpp"

namespace gavel {

/// One row of the language table. docs/reference/languages.md explains the fields.
struct Language {
    std::string id;                       ///< "cpp17"
    std::string name;                     ///< "C++17"
    std::string code;                     ///< The package format's name for it: "cpp".
    std::vector<std::string> extensions;  ///< Without the dot.
    std::vector<std::string> tries;       ///< Languages to try in turn, in place of commands of its own.
    std::vector<std::string> compile;
    std::vector<std::string> debug;  ///< Compiles with run-time checks, to explain a failure. May be empty.
    std::vector<std::string> run;    ///< Empty to run the file `.program` that the compiler made.
    std::vector<std::string> version;
    std::vector<std::string> flags;
    std::vector<std::string> environment;
    std::vector<std::string> folders;  ///< Once the table is loaded: all that the sandbox shows of the host.
    std::vector<std::string> out_of_memory;
    std::string header;          ///< Includes the whole library. If it is set, sources' openings are precompiled.
    std::string prebuild;        ///< A shell script that makes the files of `{prebuilt}`.
    std::string entry = "file";  ///< What `{entry}` is: "file" or "class".
    std::string package;         ///< The Debian package that provides it.
    std::string needs;           ///< The id of a library without which it is not offered.
    std::string hello;           ///< A program that prints "hello", for the self-test.
    std::optional<Syntax> syntax;
    Bytes runtime_memory;
    bool standalone = false;    ///< Its programs run without the toolchain.
    bool any_encoding = false;  ///< Its compiler passes the bytes of literals through, whatever their encoding.
    std::string missing;        ///< Why this machine cannot offer it, with the fix; empty if it can.

    bool available() const { return missing.empty(); }

    /// Whether the file's extension is one of this language's, in any letter case unless `exactly`.
    bool claims(const std::string& file_name, bool exactly = false) const;
};

/// No language is named, and a program's extensions tell none. The text gives the fix for a submission.
class UnclearLanguage : public InputError {
public:
    using InputError::InputError;
};

/// The built-in languages, with the host's additions.
class Languages {
public:
    /// $GAVEL_LANGUAGES, else gavel/languages.yaml in $XDG_CONFIG_HOME or ~/.config, else in /etc. Empty if none.
    static std::filesystem::path default_config();

    /// Throws InputError for a broken config file.
    explicit Languages(const std::filesystem::path& config = default_config());

    /// Offered or not, in the table's order.
    const std::vector<Language>& all() const { return languages_; }

    const Language* find(std::string_view id) const;
    /// By a file's extension, whether or not its language is installed.
    std::optional<Syntax> syntax_of(const std::string& file) const;

    /// The offered language that `program` names or that its extensions imply. Throws InputError otherwise.
    const Language& of(const Program& program) const;

    /// All that the sandbox shows for any offered language.
    std::vector<std::string> all_folders() const;

    /// Throws InputError if `secret` lies in one of those folders, where submissions could read it.
    void require_hidden(const std::filesystem::path& secret) const;

private:
    const Language* detect(const Program& program) const;
    std::string offered_ids() const;

    std::vector<Language> languages_;
};

}  // namespace gavel
