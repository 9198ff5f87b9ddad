#include "render/places.hpp"

#include <algorithm>
#include <cmath>

#include "bsp/locate.hpp"

namespace cleave {

// A subsector is convex, so the middle of its walls is inside the level.
FixedPoint somewhere_inside(const Stage& stage) {
    const auto cell =
        std::ranges::max_element(stage.cells, {}, [](const Stage::Cell& of) { return of.end_edge - of.first_edge; });
    if (cell == stage.cells.end() || cell->first_edge == cell->end_edge) return {};
    double x = 0, y = 0;
    for (std::uint32_t edge = cell->first_edge; edge < cell->end_edge; ++edge) {
        x += stage.edges[edge].x1 + stage.edges[edge].x2;
        y += stage.edges[edge].y1 + stage.edges[edge].y2;
    }
    const double ends = 2.0 * (cell->end_edge - cell->first_edge);
    return {to_fixed(x / ends), to_fixed(y / ends)};
}

// A leaf reaches past its solid walls into the void.
bool is_in_void(const Stage& stage, FixedPoint at) {
    if (stage.cells.empty()) return false;
    const Stage::Cell& cell = stage.cells[leaf_at(*stage.tree, at)];
    for (std::uint32_t index = cell.first_edge; index < cell.end_edge; ++index) {
        const Stage::Edge& edge = stage.edges[index];
        const double east = edge.x2 - edge.x1, north = edge.y2 - edge.y1;
        const double behind = east * (to_units(at.y) - edge.y1) - north * (to_units(at.x) - edge.x1);
        if (edge.solid && behind > std::hypot(east, north)) return true;
    }
    return false;
}

}  // namespace cleave
