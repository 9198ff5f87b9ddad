#include "arguments.hpp"

#include <fmt/core.h>
#include <getopt.h>

#include <array>
#include <optional>
#include <stdexcept>
#include <vector>

namespace cleave::zdbsp {
namespace {

// Codes for the flags that have no letter.
constexpr int help_code = 256, processor_code = 257, format_code = 258, reject_code = 259;

struct Flag {
    int code;
    const char* name;
    std::string_view value;  // what the help calls it; empty if the flag takes none
    std::string_view help;   // empty for a flag that the help leaves out
};

constexpr std::string_view ignored = "Accepted, with no effect";
constexpr auto flags = std::to_array<Flag>({
    {'o', "output", "FILE", "Where to write (default: tmp.wad); it may be the input"},
    {'o', "output-file", "FILE", ""},
    {'f', "file", "FILE", "The input"},
    {'m', "map", "NAME", "Build this map only, and copy the others"},
    {'q', "no-prune", "", "Keep unused sidedefs and sectors"},
    {'N', "no-nodes", "", "Keep the old nodes"},
    {'g', "gl", "", "Build a GL tree too"},
    {'G', "gl-matching", "", "Build a GL tree, and make the ordinary tree from it"},
    {'x', "gl-only", "", "Build a GL tree alone"},
    {'5', "gl-v5", "", "Write GL_ lumps in version 5"},
    {'X', "extended", "", "Write XNOD, and any GL tree as XGLN, XGL2 or XGL3"},
    {'z', "compress", "", "The same, compressed"},
    {'Z', "compress-normal", "", "Write ZNOD, and any GL tree in GL_ lumps"},
    {'b', "empty-blockmap", "", "Leave BLOCKMAP empty"},
    {'r', "empty-reject", "", "Leave REJECT empty"},
    {'R', "zero-reject", "", "Fill REJECT with zeros"},
    {'E', "no-reject", "", "Keep REJECT if it fits, even if the map has changed"},
    {'e', "full-reject", "", "The same as -E"},
    {'P', "no-polyobjs", "", "Let partitions cross polyobjects' start cells"},
    {'c', "comments", "", "Number the blocks of a TEXTMAP in comments"},
    {'p', "partition", "N", ignored},
    {'s', "split-cost", "N", ignored},
    {'d', "diagonal-cost", "N", ignored},
    {'w', "warn", "", ignored},
    {'t', "no-timing", "", ignored},
    {'v', "view", "", ignored},
    {processor_code, "no-sse", "", ignored},
    {processor_code, "no-sse2", "", ignored},
    // SLADE gives its zdbsp the options of the builder that the user chose. These are those of editors/slade.cfg.
    {format_code, "format", "xnod", "The same as -X"},
    {reject_code, "reject", "sight", "Build REJECT from lines of sight"},
    {'b', "no-blockmap", "", ""},
    {processor_code, "ignore-tags", "", ""},
    {'V', "version", "", "Print the version"},
    {help_code, "help", "", "Print this text"},
});

// The last value of each flag that was given, and the last of each set of exclusive flags.
struct Choices {
    std::string letters;
    std::string input, map, output;

    [[nodiscard]] bool has(char letter) const { return last_of({&letter, 1}) != '\0'; }
    [[nodiscard]] char last_of(std::string_view exclusive) const {
        const std::size_t at = letters.find_last_of(exclusive);
        return at == std::string::npos ? '\0' : letters[at];
    }
};

ZdbspCommand command_of(const Choices& choices) {
    using enum ZdbspCommand::Packing;
    using Gl = ZdbspCommand::Gl;
    const char gl = choices.last_of("gG"), packing = choices.last_of("XzZ"), reject = choices.last_of("rREeS");
    ZdbspCommand command{.output = choices.output,
                         .map = choices.map,
                         .gl_only = choices.has('x'),
                         .gl_v5 = choices.has('5'),
                         .nodes = !choices.has('N'),
                         .blockmap = !choices.has('b'),
                         .prune = !choices.has('q'),
                         .polyobjects = !choices.has('P'),
                         .comments = choices.has('c')};
    if (gl != '\0') command.gl = gl == 'G' ? Gl::matching : Gl::beside;
    if (packing != '\0') command.packing = packing == 'X' ? extended : packing == 'z' ? compress : compress_normal;
    if (reject == 'E' || reject == 'e') command.reject = Reject::keep;
    if (reject == 'r') command.reject = Reject::empty;
    if (reject == 'R') command.reject = Reject::zero;
    if (reject == 'S') command.reject = Reject::sight;
    return command;
}

// What a flag means, in zdbsp's own letters and S for sight. Nothing if its value means nothing.
std::optional<std::string> letters_for(int code, std::string_view value) {
    if (code == format_code) return value == "xnod" ? std::optional("X") : std::nullopt;
    if (code == reject_code) return value == "sight" ? std::optional("S") : std::nullopt;
    if (code == 'g' && !value.empty())
        return value == "v2" ? std::optional("g") : value == "v5" ? std::optional("g5") : std::nullopt;
    return code < help_code ? std::string(1, static_cast<char>(code)) : "";
}

Arguments mistake(std::string what) {
    return {.action = Arguments::Action::mistake, .mistake = std::move(what)};
}

Arguments unknown_flag(const std::string& word) {
    std::vector<std::string> names;
    names.reserve(flags.size());
    for (const Flag& flag : flags) names.push_back(fmt::format("--{}", flag.name));
    return mistake(fmt::format("unknown flag {}{}", word, suggestion(word.substr(0, word.find('=')), names)));
}

int next_flag(std::span<char*> words) {
    std::string letters = ":";  // so that getopt prints nothing itself
    std::vector<option> names;
    for (const Flag& flag : flags) {
        const int if_no_value = flag.code == 'g' ? optional_argument : no_argument;  // --gl=v2
        names.push_back({flag.name, flag.value.empty() ? if_no_value : required_argument, nullptr, flag.code});
        if (flag.code >= help_code) continue;
        letters += static_cast<char>(flag.code);
        if (!flag.value.empty()) letters += ':';
    }
    names.push_back({});
    return getopt_long(static_cast<int>(words.size()), words.data(), letters.c_str(), names.data(), nullptr);
}

}  // namespace

Arguments parse_arguments(std::span<char*> words) {
    Choices choices;
    for (int code = next_flag(words); code != -1; code = next_flag(words)) {
        const std::string word = words[static_cast<std::size_t>(optind) - 1];
        if (code == ':') return mistake(word + " needs a value");
        if (code == '?') {
            const bool is_letter = optopt != 0 && !word.starts_with("--");
            return unknown_flag(is_letter ? std::string{'-', static_cast<char>(optopt)} : word);
        }
        if (code == help_code) return {.action = Arguments::Action::help};
        if (code == 'V') return {.action = Arguments::Action::version};
        if (code == 'f') choices.input = optarg;
        if (code == 'o' && *optarg == '\0') throw std::runtime_error("the output's name is empty");
        if (code == 'o') choices.output = optarg;
        if (code == 'm') choices.map = optarg;
        const std::optional<std::string> letters = letters_for(code, optarg != nullptr ? optarg : "");
        if (!letters) return mistake("invalid value in " + word);
        choices.letters += *letters;
    }
    const std::span<char*> files = words.subspan(static_cast<std::size_t>(optind));
    if (!choices.has('f')) {
        if (files.size() != 1) return mistake("name one input file");
        choices.input = files.front();
    }
    return {.input = choices.input, .command = command_of(choices)};
}

std::string usage() {
    std::string text = "Builds nodes as cleave does, with the flags of zdbsp.\n\nUsage: cleave-zdbsp [FLAG...] INPUT\n";
    for (const Flag& flag : flags) {
        if (flag.help.empty()) continue;
        const std::string letter = flag.code < help_code ? fmt::format("-{:c},", flag.code) : "";
        text += fmt::format("  {:3} --{:18} {}\n", letter, fmt::format("{} {}", flag.name, flag.value), flag.help);
    }
    return text +
           "\nExamples:\n  cleave-zdbsp castle.wad -o built.wad\n  cleave-zdbsp --map MAP07 --extended castle.wad -o "
           "built.wad\n";
}

}  // namespace cleave::zdbsp
