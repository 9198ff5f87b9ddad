#pragma once

#include <string>
#include <vector>

#include "commands/run/run.hpp"
#include "commands/verbs/check_text.hpp"
#include "project/load_art.hpp"
#include "project/write_input.hpp"

namespace cleave::detail::inline commands {

struct Fixes {
    std::vector<NewLumps> lumps;  // for each map
    std::string summary;
};

// Mends the maps, writes the output and reports the repairs. The input's maps then point at their mended lumps in the
// result, ready to be checked.
Fixes fix_input(Run& run, const CheckCommand& command, Input& input, const ProjectArt& arts,
                const Destination& destination, const FindingStyle& style);

}  // namespace cleave::detail::inline commands
