#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/groups.hpp"
#include "geom/polygon.hpp"
#include "geom/triangulation.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline analysis {

// `outside` is all that no lines enclose.
enum class RegionId : std::uint32_t { outside = 0 };
enum class EdgeId : std::uint32_t {};

// An area of the map that no line divides. Both sectors are absent in the void.
struct Region {
    // Where things stand.
    std::optional<SectorId> physical;
    // Whose floor and ceiling the engine shows: the owner of the face that the region is part of once the lines with
    // one sector on both sides are left out. It differs from `physical` inside a self-referencing loop.
    std::optional<SectorId> drawn;
    RegionId face{};  // the lowest region of that face
};

// A straight border that nothing meets between its ends. Its front is on its right, like a line's.
struct Edge {
    HalfEdgeId half{};  // in the triangulation, running the same way
    PointId from{}, to{};
    RegionId front{}, back{};

    [[nodiscard]] RegionId region(Facing facing) const { return facing == Facing::front ? front : back; }
};

// The part of a line that lies along an edge.
struct LineSpan {
    LineId line{};
    EdgeId edge{};
    bool reversed = false;

    // Turns a side of the edge into the same side of the line, and back.
    [[nodiscard]] Facing matching(Facing facing) const { return reversed ? opposite(facing) : facing; }
};

// What a level's lines enclose, whatever its sidedefs claim.
struct Regions {
    Triangulation triangulation;  // its constrained edges are `edges`
    Table<RegionId, Region> regions;
    Table<EdgeId, Edge> edges;  // in the order of their lines
    Table<HalfEdgeId, RegionId> left_of;
    Groups<RegionId, HalfEdgeId> triangles;  // one half of each; none for `outside`
    Groups<EdgeId, LineSpan> along_edge;     // by line number; none where the edge closes a gap
    Groups<LineId, LineSpan> of_line;        // none for a line with no length or no sides

    // The region that is really on this side of the line.
    [[nodiscard]] RegionId beside(const LineSpan& line_span, Facing line_side) const {
        return edges[line_span.edge].region(line_span.matching(line_side));
    }
    [[nodiscard]] double length(EdgeId edge) const {
        return units_between(triangulation.at(edges[edge].from), triangulation.at(edges[edge].to));
    }
    // A point on a border gets one of the regions that meet there.
    [[nodiscard]] RegionId at(FixedPoint point) const { return left_of[triangulation.locate(point).half]; }
};

// Takes any level, however broken. Throws Error only past the limit of crossings that Arrangement states.
Regions find_regions(const Level& level);

// A region's borders as closed walks with the region on their left, leaving out lines that have it on both sides.
// Not for `outside`.
struct RegionRings {
    std::vector<HalfEdgeId> outline;
    std::vector<std::vector<HalfEdgeId>> holes;
};
RegionRings rings_of(const Regions& regions, RegionId region);
Polygon polygon_of(const Regions& regions, RegionId region);

// The sector that a line has on both sides, if it has one so.
inline const std::optional<SectorId>& sector_on_both_sides(const Level& level, const Line& line) {
    const std::optional<SectorId>& front = level.sector(line, Facing::front);
    return front == level.sector(line, Facing::back) ? front : absent_sector;
}

}  // namespace cleave::detail::inline analysis
