// A map's route in the report.
#pragma once

#include <string>

#include "analysis/route/route.hpp"
#include "check/finding.hpp"

namespace cleave::detail::inline check {

// The first skill on which the findings say that the exit is out of reach, or else that a key is missing; or else
// the default of a plan.
int skill_to_show(const Findings& findings);

// The HTML of its verdict, legend and steps, from which report_route.js draws it.
std::string route_panel(const Level& level, const Regions& regions, const Route& route, int skill);

// The same, with the search, on the skill to show.
std::string route_panel(const Level& level, const Findings& findings);

}  // namespace cleave::detail::inline check
