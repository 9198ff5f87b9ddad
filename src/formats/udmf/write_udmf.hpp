#pragma once

#include <string>

#include "level/level.hpp"

namespace cleave::detail::inline formats {

// The TEXTMAP of a level, properties included. A level with no namespace gets that of choose_namespace.
std::string write_udmf(const Level& level);

}  // namespace cleave::detail::inline formats
