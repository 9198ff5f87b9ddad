#pragma once

#include <string>

#include "level/level.hpp"

namespace cleave {

// The TEXTMAP of a level, properties included. A level with no namespace gets the one of its game and specials.
std::string write_udmf(const Level& level);

}  // namespace cleave
