#include "command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <span>
#include <string_view>

#include "base/error.hpp"
#include "base/progress.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "mistakes.hpp"
#include "report.hpp"
#include "terminal.hpp"

namespace cleave::detail::cli {

namespace {

// An unset shell variable must not pass for "use the default": for -o that is the input itself.
std::string refuse_empty(const std::string& value) {
    return value.empty() ? "the value is empty" : "";
}

int flushed(int status) {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write to standard output");
    return status;
}

// The build for Windows has only some of the commands.
std::string first_steps(const std::vector<Command>& commands) {
    std::string text = "Examples:\n";
    for (const std::string example :
         {"info castle.wad", "nodes castle.wad -o built.wad", "check castle.wad --report castle.html",
          "mesh castle.wad --map MAP01 -o castle.glb"}) {
        if (std::ranges::count(commands, example.substr(0, example.find(' ')), &Command::name) > 0)
            text += fmt::format("  cleave {}\n", example);
    }
    return text + R"(
`cleave help COMMAND` gives a command's flags and more examples.
The exit status is 0 when done, 1 if check found errors, and 2 for bad usage or input.)";
}

// The command line with `help X` as `X --help`. It throws unless that begins with a command or a flag of our own.
std::vector<std::string> understood_words(std::span<char*> arguments, const std::vector<Command>& commands) {
    std::vector<std::string> words(arguments.begin(), arguments.end());
    if (words.empty()) return words;
    if (words[0] == "help") {
        const bool has_topic = words.size() > 1 && words[1] != "help" && !words[1].starts_with('-');
        words = has_topic ? std::vector<std::string>{words[1], "--help"} : std::vector<std::string>{"--help"};
    }
    const std::string& first = words[0];
    if (first != "-h" && first != "--help" && first != "--version" &&
        std::ranges::find(commands, first, &Command::name) == commands.end()) {
        throw Error(no_such_command(first, commands));
    }
    return words;
}

FailedParse failed_parse(const CLI::App& app, std::span<const std::string> words, bool lacks_something) {
    FailedParse parse{.words = {words.begin(), words.end()}, .left_over = app.remaining()};
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) parse.flags.push_back(fmt::format("--{}", name));
        if (option->count() > 0) continue;
        const bool is_output = option->check_lname("output");
        parse.lacks_output |= is_output;
        if (!lacks_something || !option->get_required() || !parse.missing.empty()) continue;
        parse.missing = is_output ? fmt::format("-o {}", option->get_type_name()) : "an input file";
    }
    return parse;
}

int parse_and_run(const std::vector<std::string>& words, const std::vector<Command>& commands) {
    CLI::App app("Compiles Doom-engine levels into BSP nodes, 3D models, pictures and laser-cut models.", "cleave");
    app.set_version_flag("--version", "cleave " CLEAVE_VERSION);
    app.require_subcommand(0, 1);
    app.footer(first_steps(commands));
    // Declaring the flags of every command takes longer than building a small map.
    const auto named = words.empty() ? commands.end() : std::ranges::find(commands, words[0], &Command::name);
    for (const Command& command : commands) {
        if (named != commands.end() && &command != &*named) continue;
        Flags flags(*app.add_subcommand(command.name, command.summary)->footer("Examples:\n" + command.examples));
        command.declare(flags);
    }
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& mistake) {
        if (named == commands.end()) throw;
        const bool lacks_something = mistake.get_name() == "RequiredError";
        const FailedParse parse =
            failed_parse(*app.get_subcommand(named->name), std::span(words).subspan(1), lacks_something);
        const std::string problem = mistake.what();
        throw Error(explain_mistake(*named, parse)
                        .value_or(problem.ends_with('?')
                                      ? problem
                                      : fmt::format("{} (see cleave help {})", problem, named->name)));
    }
    if (named != commands.end()) return named->run();
    std::cerr << app.help();
    return exit_bad_input;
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
    const auto refuse_outside = [least, most](const std::string& word) {
        unsigned given = 0;
        const bool fits = CLI::detail::lexical_cast(word, given) && given >= least && given <= most;
        return fits ? std::string() : fmt::format("\"{}\" is no whole number from {} to {}", word, least, most);
    };
    app_->add_option(names, value, help)->type_name("N")->check(refuse_outside);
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

std::vector<std::string> Flags::group(const std::string& heading, const std::function<void()>& declare) {
    const std::size_t first = app_->get_options().size();
    declare();
    const std::vector<CLI::Option*> options = app_->get_options();
    std::vector<std::string> names;
    for (CLI::Option* option : std::span(options).subspan(first)) names.push_back(option->group(heading)->get_name());
    return names;
}

void Flags::note_given(std::set<std::string>& given) {
    app_->final_callback([app = app_, &given] {
        for (const CLI::Option* option : app->parse_order()) given.insert(option->get_name());
    });
}

void Flags::one_of(const std::string& names, const std::vector<std::string>& words, const std::string& initial,
                   const std::function<void(std::size_t)>& chosen, const std::string& help) {
    const auto take = [names, words, chosen](const std::string& word) {
        const auto found =
            std::ranges::find(words, upper_case(word), [](const std::string& one) { return upper_case(one); });
        if (found == words.end()) {
            throw CLI::ValidationError(
                names, fmt::format("\"{}\" is not {}{}", word, alternatives(words), did_you_mean(word, words)));
        }
        chosen(static_cast<std::size_t>(found - words.begin()));
    };
    app_->add_option_function<std::string>(names, take, initial.empty() ? help : help + " (default: " + initial + ")")
        ->type_name(CLI::detail::join(words, "|"));
}

int run_command_line(int argc, char** argv, const std::vector<Command>& commands) {
    prepare_streams();

    try {
        return flushed(parse_and_run(understood_words({argv + std::min(argc, 1), argv + argc}, commands), commands));
    } catch (const Cancelled&) {
        // The signal that ends the program is on its way.
    } catch (const std::bad_alloc&) {
        print_error("out of memory");
    } catch (const std::exception& problem) {
        print_error(problem.what());
    }
    return exit_bad_input;
}

}  // namespace cleave::detail::cli
