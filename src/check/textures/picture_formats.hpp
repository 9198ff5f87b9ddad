#pragma once

#include <span>

#include "analysis/visibility/shown_walls.hpp"
#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// The walls and flats in use that an engine older than ZDoom finds, but cannot draw.
void check_picture_formats(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings);

}  // namespace cleave::detail::inline check
