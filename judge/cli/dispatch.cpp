#include <CLI/CLI.hpp>

#include "judge/cli/command.hpp"
#include "judge/cli/terminal.hpp"
#include "judge/core/error.hpp"

namespace gavel::cli {
namespace {

void declare(CLI::App& parent, const Command& command, const Command*& chosen) {
    CLI::App* app = parent.add_subcommand(command.name, command.summary);
    for (const Option& option : command.options) {
        CLI::Option* declared = std::visit(
            [&](auto* value) {
                if constexpr (std::is_same_v<decltype(value), bool*>) {
                    return app->add_flag(option.name, *value, option.help);
                } else {
                    return app->add_option(option.name, *value, option.help)->type_name(option.value_name);
                }
            },
            option.value);
        declared->required(option.required);
        if (option.name.starts_with('-')) declared->allow_extra_args(false);
    }
    for (const Command& subcommand : command.subcommands) declare(*app, subcommand, chosen);
    if (command.subcommands.empty()) {
        app->callback([&] { chosen = &command; });
    } else {
        app->require_subcommand(1);
    }
}

/// "gavel contest create", as far as the command line was understood.
std::string words_understood(const CLI::App& app) {
    const auto next = app.get_subcommands();
    return next.empty() ? app.get_name() : app.get_name() + " " + words_understood(*next.front());
}

}  // namespace

Exit dispatch(const std::vector<Command>& commands, int argc, char** argv) {
    CLI::App app("Gavel, an online judge", "gavel");
    app.set_version_flag("--version", "gavel " GAVEL_VERSION);
    app.require_subcommand(0, 1);
    const Command* chosen = nullptr;
    // Declaring every command's options takes a fifth of a short command's time.
    const auto named = std::ranges::find(commands, std::string(argc > 1 ? argv[1] : ""), &Command::name);
    for (const Command& command : commands) {
        if (named == commands.end() || &command == &*named) declare(app, command, chosen);
    }
    try {
        app.parse(argc, argv);
        if (chosen != nullptr) return chosen->run();
        std::cerr << app.help();
        return Exit::bad_input;
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Exit::in_order;
    } catch (const CLI::ParseError& error) {
        print_error(std::string(error.what()) + "; see '" + words_understood(app) + " --help'");
        return Exit::bad_input;
    } catch (const InputError& error) {
        print_error(error.what());
        return Exit::bad_input;
    } catch (const std::exception& error) {
        print_error(error.what());
        return Exit::judge_error;
    }
}

}  // namespace gavel::cli
