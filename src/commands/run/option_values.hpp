// The text of options' values. Each throws an Error that says what is wrong with it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/options.hpp"

namespace cleave::detail::inline commands {

// Finite numbers with `separator` between them.
std::vector<double> parse_numbers(std::string_view text, char separator = ',');

// The same, if there are `count`. `form` ends the message "... is not ".
std::vector<double> parse_numbers(std::string_view text, std::size_t count, std::string_view form);

// WxH, each from 1 to `most`.
std::array<double, 2> parse_size(std::string_view text, double most);

// X0,Y0,X1,Y1: any two opposite corners, at least one unit apart both ways.
Area parse_area(std::string_view text);

// RRGGBB.
std::uint32_t parse_colour(std::string_view text);

}  // namespace cleave::detail::inline commands
