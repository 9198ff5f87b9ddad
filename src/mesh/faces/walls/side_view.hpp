// One side of a line as the model sees it, and what every kind of wall asks of it.
#pragma once

#include <array>
#include <optional>

#include "level/surfaces/walls.hpp"
#include "mesh/faces/walls/wall_quads.hpp"
#include "mesh/movers/moving_faces.hpp"

namespace cleave::detail::inline mesh {

// A side of a line. There is no line where an edge only closes a gap, and the line need not have a sidedef there.
struct SideRef {
    OptionalId<LineId> line;
    Facing facing{};

    [[nodiscard]] const Line& line_in(const Level& level) const {
        static constexpr Line gap;
        return line ? level.lines[*line] : gap;
    }
    [[nodiscard]] std::optional<SideId> own_sidedef(const Level& level) const { return line_in(level).side(facing); }
    // A wall may be drawn the wrong way round.
    [[nodiscard]] std::optional<SideId> any_sidedef(const Level& level) const {
        return own_sidedef(level) ? own_sidedef(level) : line_in(level).side(opposite(facing));
    }
};

// A side as it is seen between two neighbouring vertical edges.
struct SideView {
    const MeshContext& context;
    std::array<PointId, 2> points{};  // left and right
    SideRef side;
    SectorId sector{};
    OptionalId<SectorId> beyond;
    const ResolvedSector* near = nullptr;
    const ResolvedSector* far = nullptr;  // null for a solid wall
    FixedPoint start;                     // the left end of the side

    [[nodiscard]] bool between_skies() const { return far != nullptr && near->has_sky && far->has_sky; }
    // Between two skies the original engine draws sky down to the far ceiling only where it has to end the near
    // visplane: the light changes, or the opening is closed. Elsewhere the view passes over.
    [[nodiscard]] bool ends_sky() const;
    [[nodiscard]] const Plane& top() const { return context.resolved.top_of(sector, *near); }

    [[nodiscard]] std::array<FixedPoint, 2> ends() const {
        return {context.vertical_edges.position(points[0]), context.vertical_edges.position(points[1])};
    }
    [[nodiscard]] WallEdge edge_of(const Plane& plane) const {
        return {context.vertical_edges.height(points[0], plane), context.vertical_edges.height(points[1], plane)};
    }

    // Without panning: `make_quad` adds the offsets.
    [[nodiscard]] Wall wall() const;
    [[nodiscard]] WallTransform transform(WallPart part) const;
    // `peg` is the height of the texture's top, but for its offset.
    [[nodiscard]] WallQuad make_quad(FaceKind kind, const MaterialRef& material, const WallTransform& transform,
                                     const WallMapping& mapping, double peg) const;
    // How far the plane that a skew names rises for each unit along the side.
    [[nodiscard]] double rise_of(WallSkew skew, const ResolvedSector& front, const ResolvedSector* back) const;

    // Nothing if the side is static.
    [[nodiscard]] std::optional<MovingSide> moving(std::array<FixedPoint, 2> between) const;
    [[nodiscard]] std::optional<MovingSide> moving() const {
        return context.moving == nullptr ? std::nullopt : moving(ends());
    }
};

}  // namespace cleave::detail::inline mesh
