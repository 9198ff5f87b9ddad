// What to say about a command line that cannot be understood.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cleave/command.hpp"

namespace cleave::cli {

// For a word that stands where a command should.
std::string no_such_command(const std::string& word, const std::vector<CommandInfo>& commands);

// For a command that takes several: a later input that does not exist, and was meant as a map or as the output.
std::optional<std::string> explain_absent_input(const std::vector<std::string>& inputs, bool is_in_place);

struct FailedParse {
    std::vector<std::string> words;      // all that follows the command
    std::vector<std::string> left_over;  // those that no flag took
    std::vector<std::string> flags;      // the command's long ones, with their dashes
    std::string missing;                 // the first thing that it needs and lacks, such as "-o DIR"
    bool lacks_output = false;           // it takes -o, and was given none
};

// Nothing if the fault lies in a flag's value.
std::optional<std::string> explain_mistake(const CommandInfo& command, const FailedParse& parse);

}  // namespace cleave::cli
