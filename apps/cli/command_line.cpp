#include "command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <span>
#include <string_view>

#include "base/error.hpp"
#include "report.hpp"

namespace cleave::cli {

namespace {

// An unset shell variable must not pass for "use the default": for -o that is the input itself.
std::string refuse_empty(const std::string& value) {
    return value.empty() ? "the value is empty" : "";
}

int flushed(int status) {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write to standard output");
    return status;
}

}  // namespace

void Flags::text(const std::string& names, const std::string& placeholder, std::string& value,
                 const std::string& help) {
    app_->add_option(names, value, help)->type_name(placeholder)->check(refuse_empty);
}

void Flags::required_text(const std::string& names, const std::string& placeholder, std::string& value,
                          const std::string& help) {
    app_->add_option(names, value, help)->type_name(placeholder)->required();
}

void Flags::repeated_text(const std::string& names, const std::string& placeholder, std::vector<std::string>& values,
                          const std::string& help) {
    app_->add_option(names, values, help)->type_name(placeholder)->allow_extra_args(false);
}

void Flags::count(const std::string& names, unsigned& value, unsigned least, unsigned most, const std::string& help) {
    app_->add_option(names, value, help)->type_name("N")->check(CLI::Range(least, most).description(""));
}

void Flags::length(const std::string& names, double& value, double least, double most, const std::string& help) {
    const auto refuse_outside = [least, most](const std::string& word) {
        double given = 0;
        const bool fits = CLI::detail::lexical_cast(word, given) && given >= least && given <= most;
        return fits ? std::string()
                    : fmt::format("\"{}\" is no number of millimetres from {} to {}", word, least, most);
    };
    app_->add_option(names, value, value < least ? help : fmt::format("{} (default: {})", help, value))
        ->type_name("MM")
        ->check(refuse_outside);
}

void Flags::toggle(const std::string& names, bool& value, const std::string& help) {
    app_->add_flag(names, value, help);
}

void Flags::group(const std::string& heading, std::set<std::string>& given, const std::function<void()>& declare) {
    const std::size_t first = app_->get_options().size();
    declare();
    const std::vector<CLI::Option*> options = app_->get_options();
    for (CLI::Option* option : std::span(options).subspan(first)) {
        option->group(heading)->each([&given, name = option->get_name()](const std::string&) { given.insert(name); });
    }
}

void Flags::one_of(const std::string& names, const std::vector<std::string>& words, const std::string& initial,
                   const std::function<void(std::size_t)>& chosen, const std::string& help) {
    const auto take = [words, chosen](const std::string& word) {
        chosen(static_cast<std::size_t>(std::ranges::find(words, word) - words.begin()));
    };
    app_->add_option_function<std::string>(names, take, initial.empty() ? help : help + " (default: " + initial + ")")
        ->type_name(CLI::detail::join(words, "|"))
        ->transform(CLI::IsMember(words, CLI::ignore_case).description(""));
}

int run_command_line(int argc, char** argv, const std::vector<Command>& commands) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // so that a write past a quota fails like any other, and is cleaned up
#endif
    CLI::App app("Compiles Doom-engine levels into BSP nodes and textured 3D models.", "cleave");
    app.set_version_flag("--version", "cleave " CLEAVE_VERSION);
    app.require_subcommand(0, 1);
    // Declaring the flags of every command takes longer than building a small map.
    const auto named = std::ranges::find_if(
        commands, [&](const Command& command) { return argc > 1 && command.name == std::string_view(argv[1]); });
    for (const Command& command : commands) {
        Flags flags(*app.add_subcommand(command.name, command.summary)->footer("Examples:\n" + command.examples));
        if (named == commands.end() || &command == &*named) command.declare(flags);
    }
    try {
        app.parse(argc, argv);
        for (const Command& command : commands) {
            if (app.got_subcommand(command.name)) return flushed(command.run());
        }
        std::cerr << app.help();
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& mistake) {
        print_error(std::string(mistake.what()) + " (see --help)");
    } catch (const std::bad_alloc&) {
        print_error("out of memory");
    } catch (const std::exception& problem) {
        print_error(problem.what());
    }
    return exit_bad_input;
}

}  // namespace cleave::cli
