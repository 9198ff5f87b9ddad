#pragma once

#include <string>

#include "level/level.hpp"

namespace cleave::detail::inline check {

// "128,64": a point of the report's plans, in which y grows downwards as it does in SVG.
std::string plan_point(FixedPoint at);

// The JSON from which report_plan.js draws a level and finds its items. It holds only numbers.
std::string plan_data(const Level& level);

}  // namespace cleave::detail::inline check
