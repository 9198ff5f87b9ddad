#pragma once

#include "check/check_context.hpp"

namespace cleave::detail::inline check {

// Textures that are missing or unknown, or that the engine draws badly.
void check_textures(const CheckContext& context, Findings& findings);

}  // namespace cleave::detail::inline check
