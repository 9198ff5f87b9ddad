// Where the new version of an input goes, for the commands that take several.
#pragma once

#include <string>

#include "commands/run/input_loop.hpp"

namespace cleave::detail::inline commands {

// Comes before the loop. Throws unless `output` gives each input a place of its own.
void require_place_for_each(const InputLoop& inputs, const std::string& output);

// With no `output` it is the input itself, or its name in a sink that has a folder or is memory.
Destination rewrite_destination(const InputLoop& inputs, const Project& project, const std::string& output);

}  // namespace cleave::detail::inline commands
