#pragma once

#include <span>
#include <string>

#include "check/checked_map.hpp"

namespace cleave::detail::inline check {

// One page that needs no other file: for each map, a plan with its findings marked and listed. `maps` is not empty.
std::string html_report(std::span<const CheckedMap> maps);

}  // namespace cleave::detail::inline check
