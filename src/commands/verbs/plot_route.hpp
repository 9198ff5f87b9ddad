#pragma once

#include "analysis/route/route.hpp"
#include "commands/run/reporter.hpp"

namespace cleave::detail::inline commands {

// The verdict and the stop as text; and those and the steps as fields of `line`.
void report_route(Reporter& run, JsonLine& line, const Route& route, int skill);

}  // namespace cleave::detail::inline commands
