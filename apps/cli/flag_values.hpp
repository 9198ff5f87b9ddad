// Values of flags that several subcommands take. Each throws an Error that names the flag.
#pragma once

#include <string_view>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::cli {

// Finite numbers with `separator` between them.
std::vector<double> numbers_in(std::string_view flag, std::string_view text, char separator = ',');

// X0,Y0,X1,Y1: any two opposite corners, at least one unit apart both ways.
Bounds area_in(std::string_view flag, std::string_view text);

}  // namespace cleave::detail::cli
