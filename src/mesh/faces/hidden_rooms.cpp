#include "mesh/faces/hidden_rooms.hpp"

#include "analysis/route/reach.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline mesh {

void drop_rooms_beyond_horizons(MeshSectors& resolved, const Level& level, const Regions& regions) {
    if (resolved.horizons.empty()) return;
    const auto count = regions.regions.size();
    UnionFind<RegionId> parts(count);
    for (const Edge& edge : regions.edges) {
        if (resolved.seen_in[edge.front] && resolved.seen_in[edge.back]) parts.join(edge.front, edge.back);
    }

    std::vector<bool> is_sea(count), is_kept(count), is_in_sea(count);
    const auto keep = [&](RegionId region) { is_kept[number(parts.root(region))] = true; };
    for (const HalfEdgeId half : resolved.horizons) {
        is_sea[number(regions.left_of[half])] = true;
        keep(regions.left_of[twin(half)]);
    }
    const Reach reach = find_reach(level, regions);
    for (const RegionId region : regions.regions.ids()) {
        if (reach.regions[region] != Access::none) keep(region);
    }
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        if (type == nullptr || type->category != ThingCategory::marker) keep(regions.at(thing.at));
    }
    for (const Edge& edge : regions.edges) {
        for (const Facing facing : both_facings) {
            if (is_sea[number(edge.region(facing))])
                is_in_sea[number(parts.root(edge.region(opposite(facing))))] = true;
        }
    }
    for (const RegionId region : regions.regions.ids()) {
        const std::size_t part = number(parts.root(region));
        if (is_in_sea[part] && !is_kept[part]) resolved.seen_in[region] = {};
    }
}

}  // namespace cleave::detail::inline mesh
