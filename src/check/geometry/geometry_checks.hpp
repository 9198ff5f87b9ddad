#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// The renderer tricks.
void check_tricks(const CheckContext& context, Findings& findings);

// How the lines are drawn, and which sectors their sides name.
void check_geometry(const CheckContext& context, Findings& findings);

// What is wrong with one record, or with the map's size.
void check_records(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
