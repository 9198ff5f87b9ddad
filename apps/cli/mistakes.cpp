#include "mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "inputs.hpp"
#include "report.hpp"

namespace cleave::cli {
namespace {

bool looks_like_flag(const std::string& word) {
    return word.size() > 1 && word[0] == '-' && word != "--" && (word[1] < '0' || word[1] > '9');
}

bool looks_like_path(const std::string& word) {
    return !looks_like_flag(word) && word.find_first_of("./\\") != std::string::npos;
}

std::string_view first_example(const CommandInfo& command) {
    return command.examples.substr(0, command.examples.find('\n'));
}

std::string no_such_flag(const CommandInfo& command, const std::string& word, const FailedParse& parse) {
    const std::string flag = word.substr(0, word.find('='));
    const std::string hint = suggestion(flag, parse.flags);
    return fmt::format("{} has no flag {}{}", command.name, flag,
                       hint.empty() ? fmt::format(" (see cleave help {})", command.name) : hint);
}

bool looks_like_map(const std::string& word) {
    const std::string capitals = in_capitals(word);
    const bool is_episode = word.size() == 4 && capitals[0] == 'E' && capitals[2] == 'M';
    return (capitals.starts_with("MAP") || is_episode) && !looks_like_path(word);
}

std::string one_too_many(const CommandInfo& command, const std::string& word, const FailedParse& parse) {
    std::string hint = fmt::format(" (see cleave help {})", command.name);
    if (looks_like_map(word)) hint = fmt::format(". Did you mean --map {}?", word);
    if (is_on_disk(word)) {
        hint = ". Run it once for each";  // as an output, it would be replaced
    } else if (parse.lacks_output && looks_like_path(word)) {
        hint = fmt::format(". Did you mean -o {}?", word);
    }
    return fmt::format("{} takes one input, so \"{}\" is one too many{}", command.name, word, hint);
}

}  // namespace

std::string no_such_command(const std::string& word, const std::vector<CommandInfo>& commands) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const CommandInfo& command : commands) names.emplace_back(command.name);
    std::vector<std::string> known = names;
    known.insert(known.end(), {looks_like_flag(word) ? "--help" : "help", "--version"});

    const bool has_path_marks = looks_like_path(word);
    std::string hint = has_path_marks ? "" : suggestion(word, known);
    if (hint.empty() && (has_path_marks || is_on_disk(word))) {
        const std::string file = word.find(' ') == std::string::npos ? word : fmt::format("\"{}\"", word);
        return fmt::format("a command must come before {0}. Did you mean cleave info {0}? Choose from {1}", file,
                           fmt::join(names, ", "));
    }
    if (hint.empty() && looks_like_flag(word)) {
        return fmt::format("{} is out of place: flags go after the command (see cleave --help)", word);
    }
    if (hint.empty()) hint = fmt::format(". Begin with one of {} (see cleave --help)", fmt::join(names, ", "));
    return fmt::format("unknown command \"{}\"{}", word, hint);
}

std::optional<std::string> explain_absent_input(const std::vector<std::string>& inputs, bool is_in_place) {
    if (inputs.size() != 2 || is_on_disk(inputs[1])) return std::nullopt;
    if (looks_like_map(inputs[1])) return fmt::format("there is no file {0}. Did you mean --map {0}?", inputs[1]);
    // To go on would replace the first, which its user meant to keep.
    if (is_in_place)
        return fmt::format("there is no file {0}, so nothing was rebuilt. Did you mean -o {0}?", inputs[1]);
    return std::nullopt;
}

std::optional<std::string> explain_mistake(const CommandInfo& command, const FailedParse& parse) {
    // The parser takes -output for -o utput, and then fails on something else.
    for (const std::string& word : parse.words) {
        const std::string doubled = fmt::format("-{}", word.substr(0, word.find('=')));
        if (std::ranges::find(parse.flags, doubled) != parse.flags.end()) return no_such_flag(command, word, parse);
    }
    if (const auto flag = std::ranges::find_if(parse.left_over, looks_like_flag); flag != parse.left_over.end()) {
        return no_such_flag(command, *flag, parse);
    }
    const auto extra = std::ranges::find_if(parse.left_over, [](const std::string& word) { return word != "--"; });
    if (extra != parse.left_over.end()) return one_too_many(command, *extra, parse);
    if (parse.missing.empty()) return std::nullopt;
    return fmt::format("{} needs {}, as in: {}", command.name, parse.missing, first_example(command));
}

}  // namespace cleave::cli
