// What to say about a command line that cannot be understood.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "command_line.hpp"

namespace cleave::detail::cli {

// For a word that stands where a command should.
std::string no_such_command(const std::string& word, const std::vector<Command>& commands);

struct FailedParse {
    std::vector<std::string> words;      // all that follows the command
    std::vector<std::string> left_over;  // those that no flag took
    std::vector<std::string> flags;      // the command's long ones, with their dashes
    std::string missing;                 // the first thing that it needs and lacks, such as "-o DIR"
    bool lacks_output = false;           // it takes -o, and was given none
};

// Nothing if the fault lies in a flag's value.
std::optional<std::string> explain_mistake(const Command& command, const FailedParse& parse);

// "a, b or c".
std::string alternatives(std::span<const std::string> words);

}  // namespace cleave::detail::cli
