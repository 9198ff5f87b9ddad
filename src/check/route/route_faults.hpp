// What the route search leaves out, and on which skills.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/route/nav_mesh.hpp"
#include "analysis/route/route.hpp"
#include "check/finding.hpp"

namespace cleave::detail::inline check {

constexpr int last_skill = 5;

// One item that is out of reach, or one lock, or the exit.
struct RouteFault {
    Code code;
    std::int64_t item = 0;  // a thing, a sector or a lock; for the exit, the line or sector at which the way stops
    RouteStop stop;
    std::vector<int> skills;
};

struct RouteFaults {
    std::vector<RouteFault> faults;
    std::optional<std::string> doubt;  // why some skill has no verdict, as a clause
};

RouteFaults find_route_faults(const NavMesh& nav);

}  // namespace cleave::detail::inline check
