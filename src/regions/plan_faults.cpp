#include "regions/plan_faults.hpp"

namespace cleave {

PlanFaults find_plan_faults(const Level& /*level*/, const Regions& /*regions*/, const Tricks& /*tricks*/) {
    return {};
}

std::optional<SectorId> owner_beside(const Regions& regions, LineSide side) {
    std::optional<SectorId> owner;
    double longest = 0;
    for (const Stretch& stretch : regions.of_line[side.line]) {
        const Edge& edge = regions.edges[stretch.edge];
        const double length = units_between(regions.plan.at(edge.from), regions.plan.at(edge.to));
        if (length <= longest) continue;
        longest = length;
        owner = regions.regions[regions.beside(stretch, side.facing)].drawn;
    }
    return owner;
}

}  // namespace cleave
