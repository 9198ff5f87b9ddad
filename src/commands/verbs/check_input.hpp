// The findings of one input of `cleave check`, before any is ignored or reported.
#pragma once

#include <vector>

#include "check/checked_map.hpp"
#include "commands/run/map_loop.hpp"
#include "commands/run/run.hpp"
#include "project/load_art.hpp"

namespace cleave::detail::inline commands {

ProjectArt art_to_check(const Project& project, const CheckOptions& options);

// One for each map that could be read, after one named `whole_file` if there are findings about no one map.
std::vector<CheckedMap> check_input(Run& run, const CheckCommand& command, const Input& input, const ProjectArt& arts);

// Reports the loop's failures, and returns the maps that it finished.
std::vector<CheckedMap> those_done(Run& run, const MapLoop& loop, std::vector<CheckedMap> maps);

}  // namespace cleave::detail::inline commands
