#include "command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <set>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include "inputs.hpp"
#include "mistakes.hpp"
#include "report.hpp"
#include "terminal.hpp"

namespace cleave::cli {

namespace {

int flushed(int status) {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw std::runtime_error("cannot write to standard output");
    return status;
}

constexpr const char* first_steps = R"(Examples:
  cleave info castle.wad
  cleave nodes castle.wad -o built.wad
  cleave check castle.wad --report castle.html
  cleave mesh castle.wad --map MAP01 -o castle.glb

`cleave help COMMAND` gives a command's flags and more examples.
The exit status is 0 when done, 1 if check found errors, and 2 for bad usage or input.)";

// The command line with `help X` as `X --help`. It throws unless that begins with a command or a flag of our own.
std::vector<std::string> understood_words(std::span<char*> arguments, const std::vector<CommandInfo>& commands) {
    std::vector<std::string> words(arguments.begin(), arguments.end());
    if (words.empty()) return words;
    if (words[0] == "help") {
        const bool has_topic = words.size() > 1 && words[1] != "help" && !words[1].starts_with('-');
        words = has_topic ? std::vector<std::string>{words[1], "--help"} : std::vector<std::string>{"--help"};
    }
    const std::string& first = words[0];
    if (first != "-h" && first != "--help" && first != "--version" &&
        std::ranges::find(commands, first, &CommandInfo::name) == commands.end()) {
        throw std::runtime_error(no_such_command(first, commands));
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

void add_flag(CLI::App& app, const Option& option) {
    const std::string names =
        option.letter != '\0' ? fmt::format("-{},--{}", option.letter, option.name) : fmt::format("--{}", option.name);
    std::string help(option.help);
    if (!option.initial.empty() && help.find("(default") == std::string::npos)
        help += fmt::format(" (default: {})", option.initial);
    CLI::Option* flag = nullptr;
    if (option.type == Option::Type::flag) {
        flag = app.add_flag_function(
            names, [set = option.set](std::int64_t count) { set(count > 0 ? "true" : "false"); }, help);
    } else {
        const auto take = [set = option.set](const CLI::results_t& values) {
            for (const std::string& value : values) set(value);
            return true;
        };
        flag = app.add_option(names, take, help)->required(option.is_required);
        flag->type_name(option.choices.empty() ? std::string(option.placeholder)
                                               : fmt::to_string(fmt::join(option.choices, "|")));
        if (option.type == Option::Type::list) flag->take_all();
    }
    if (!option.group.empty()) flag->group(std::string(option.group));
}

void add_command(CLI::App& app, Request& request) {
    std::string examples = "Examples:\n  ";
    for (const char letter : request.info.examples) examples += letter == '\n' ? "\n  " : std::string(1, letter);
    CLI::App& command =
        *app.add_subcommand(std::string(request.info.name), std::string(request.info.summary))->footer(examples);
    const std::string input_help(request.info.input);
    const auto take_inputs = [&request](const CLI::results_t& inputs) {
        request.inputs = inputs;
        return true;
    };
    CLI::Option* inputs = command.add_option("INPUT", take_inputs, input_help)->type_name("FILE")->required();
    if (request.info.takes_several_inputs) inputs->expected(1, -1)->allow_extra_args();
    for (const Option& option : list_options(request.command, request.open, request.control)) add_flag(command, option);
    add_flag(command, {.name = "settings",
                       .help = "The project's settings (default: cleave.toml in INPUT's folder or above)",
                       .placeholder = "FILE",
                       .set = [&request](std::string_view file) {
                           if (file.empty()) throw std::runtime_error("--settings: the value is empty");
                           request.settings.file = file;
                       }});
    command.add_flag("--no-settings", request.no_settings, "Read no settings file");
    command.add_flag("--json", request.json, "Print one JSON object a line on stdout");
    command.add_flag("-q,--quiet", request.quiet, "Print only results and failures");
}

std::vector<std::string> given_flags(const CLI::App& command) {
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) {
        if (option->count() > 0) names.insert(names.end(), option->get_lnames().begin(), option->get_lnames().end());
    }
    return names;
}

std::vector<std::string> matching_files(const Request& request) {
    std::vector<std::string> files;
    for (const std::string& word : request.inputs) {
        for (std::string& file : files_named_by(word)) files.push_back(std::move(file));
    }
    if (files.size() > 1 && !request.info.takes_several_inputs) {
        throw std::runtime_error(fmt::format("{} takes one input, but {} files match {}. Run it once for each",
                                             request.info.name, files.size(), request.inputs.front()));
    }
    return files;
}

int parse_and_run(const std::vector<std::string>& words, const std::vector<CommandInfo>& commands,
                  const std::function<int(Request&)>& run) {
    CLI::App app("Compiles Doom-engine levels into BSP nodes, 3D models, pictures and laser-cut models.", "cleave");
    app.allow_windows_style_options(false);  // which would take /maps/castle.wad for a flag
    app.set_version_flag("--version", fmt::format("cleave {}", version()));
    app.require_subcommand(0, 1);
    app.footer(first_steps);
    const auto named = words.empty() ? commands.end() : std::ranges::find(commands, words[0], &CommandInfo::name);
    Request request;
    if (named != commands.end()) {
        request = {.info = *named, .command = named->defaults};
        add_command(app, request);
    } else {
        for (const CommandInfo& command : commands)
            app.add_subcommand(std::string(command.name), std::string(command.summary));
    }
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& help) {
        std::ostringstream text;
        const int status = app.exit(help, text, text);
        write_text(stdout, text.str());
        return status;
    } catch (const CLI::ParseError& mistake) {
        if (named == commands.end()) throw;
        const bool lacks_something = mistake.get_name() == "RequiredError";
        const FailedParse parse =
            failed_parse(*app.get_subcommand(words[0]), std::span(words).subspan(1), lacks_something);
        throw std::runtime_error(explain_mistake(*named, parse)
                                     .value_or(fmt::format("{} (see cleave help {})", mistake.what(), named->name)));
    } catch (const Error&) {
        // A value may be wrong only because the flag before it was mistyped.
        const FailedParse parse = failed_parse(*app.get_subcommand(words[0]), std::span(words).subspan(1), false);
        if (const std::optional<std::string> cause = explain_mistake(*named, parse)) throw std::runtime_error(*cause);
        throw;
    }
    if (named == commands.end()) {
        write_text(stderr, app.help());
        return exit_bad_input;
    }
    request.settings.kept = given_flags(*app.get_subcommand(words[0]));
    const bool is_in_place = std::holds_alternative<NodesCommand>(request.command) &&
                             std::ranges::count(request.settings.kept, "output") == 0;
    request.inputs = matching_files(request);
    if (const std::optional<std::string> mistake = explain_absent_input(request.inputs, is_in_place))
        throw std::runtime_error(*mistake);
    return run(request);
}

}  // namespace

std::vector<Task> tasks_of(const Request& request) {
    std::vector<Task> tasks;
    std::set<Diagnostic> said;
    for (const std::string& input : request.inputs) {
        Task& task = tasks.emplace_back(Task{input, request.open, request.command});
        const std::optional<Diagnostic> note =
            request.no_settings ? std::nullopt : apply_settings(task, request.settings);
        if (note && said.insert(*note).second) print_diagnostic(*note, request.quiet);
    }
    return tasks;
}

int run_command_line(std::span<char*> arguments, const std::vector<CommandInfo>& commands,
                     const std::function<int(Request&)>& run) {
    prepare_streams();
    try {
        return flushed(
            parse_and_run(understood_words(arguments.subspan(arguments.empty() ? 0 : 1), commands), commands, run));
    } catch (...) {
        print_exception();
    }
    return exit_bad_input;
}

}  // namespace cleave::cli
