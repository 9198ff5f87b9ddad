// The flags that mean the same in every subcommand.
#pragma once

#include <string>
#include <vector>

#include "command_line.hpp"
#include "formats/input.hpp"

namespace cleave::cli {

struct CommonOptions {
    std::string input;
    std::vector<std::string> maps;
    std::optional<Game> game;
    unsigned threads = 0;
    bool json = false;
    bool quiet = false;
};

void declare_common(Flags& flags, CommonOptions& options);

// INPUT and its selected maps. It prints the input's failures; a command that finds any ends with exit_bad_input.
Input open_input(const CommonOptions& options);

}  // namespace cleave::cli
