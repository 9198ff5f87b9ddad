// The flags that mean the same in every subcommand.
#pragma once

#include <string>
#include <vector>

#include "command_line.hpp"
#include "project/any_input.hpp"

namespace cleave::detail::cli {

struct CommonOptions {
    std::string input;
    std::vector<std::string> maps;
    std::optional<Game> game;
    TileOptions tiles;
    unsigned threads = 0;
    bool json = false;
    bool quiet = false;
    std::set<std::string> given;  // the names of the flags on the command line
};

void declare_common(Flags& flags, CommonOptions& options);
// The part of those that says nothing of the input: --threads, --json and --quiet.
void declare_running(Flags& flags, CommonOptions& options);

// INPUT and its selected maps. It prints the input's failures; a command that finds any ends with exit_bad_input.
AnyInput open_input(const CommonOptions& options);

// The same for a command that writes one file for each name: a map that a later one replaces is skipped, with a
// warning.
AnyInput open_played_maps(const CommonOptions& options);

// For an output, such as "a plan", that holds one map. If several are selected, it throws an Error that lists them.
const MapLumps& only_map(const Input& input, std::string_view output);

// Where the user asked for output, in a run that has read `input`.
Destination destination_for(const std::string& path, const Input& input);
// What was kept, moved or left out in writing.
void report_output(const Destination& destination, const CommonOptions& options);

// Warns of those of `flags` that were given. `when` ends "--rim does nothing ", as in "without --hollow".
void warn_of_idle(const CommonOptions& options, const std::vector<std::string>& flags, std::string_view when);

}  // namespace cleave::detail::cli
