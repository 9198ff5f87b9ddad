// The flags that mean the same in every subcommand.
#pragma once

#include <string>
#include <vector>

#include "command_line.hpp"
#include "tiles/any_input.hpp"

namespace cleave::cli {

struct CommonOptions {
    std::string input;
    std::vector<std::string> maps;
    std::optional<Game> game;
    TileOptions tiles;
    unsigned threads = 0;
    bool json = false;
    bool quiet = false;
};

void declare_common(Flags& flags, CommonOptions& options);
// The part of those that says nothing of the input: --threads, --json and --quiet.
void declare_running(Flags& flags, CommonOptions& options);

// INPUT and its selected maps. It prints the input's failures; a command that finds any ends with exit_bad_input.
AnyInput open_input(const CommonOptions& options);

// For an output, such as "a plan", that holds one map. If several are selected, it throws an Error that lists them.
const MapLumps& only_map(const Input& input, std::string_view output);

}  // namespace cleave::cli
