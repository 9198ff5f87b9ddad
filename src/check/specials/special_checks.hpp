#pragma once

#include "check/check_level.hpp"

namespace cleave::detail::inline check {

// Specials that no engine knows, that nothing sets off, or that have nothing to act on; and polyobjects.
void check_specials(const Subject& subject, Findings& findings);

}  // namespace cleave::detail::inline check
