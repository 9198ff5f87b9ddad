#pragma once

#include "check/check_level.hpp"

namespace cleave::detail::inline check {

// The renderer tricks.
void check_tricks(const Subject& subject, Findings& findings);

// How the lines are drawn, and which sectors their sides name.
void check_plan(const Subject& subject, Findings& findings);

// What is wrong with one record, or with the map's size.
void check_records(const Subject& subject, Findings& findings);

}  // namespace cleave::detail::inline check
