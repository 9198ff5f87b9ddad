#pragma once

#include "check/check_level.hpp"

namespace cleave::detail::inline check {

// Looks from everywhere that a player can stand for views that overflow the original engine or show a hall of mirrors.
void check_views(const Subject& subject, Findings& findings);

}  // namespace cleave::detail::inline check
