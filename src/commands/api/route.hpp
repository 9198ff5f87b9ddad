#pragma once

#include "analysis/route/route.hpp"
#include "cleave/route.hpp"

namespace cleave::inline v1 {

Route public_route(const detail::Route& route, int skill);

}  // namespace cleave::inline v1
