#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Sides of 3D floors that would be drawn, and have no texture: one finding for each control line.
void check_floor_3d_sides(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
