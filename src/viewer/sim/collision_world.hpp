// Spatial queries on a running level's lines and planes, in their current positions.
#pragma once

#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "analysis/sectors/resolved_sectors.hpp"
#include "game/measures.hpp"
#include "level/surfaces/wall_mapping.hpp"
#include "level/surfaces/walls.hpp"
#include "nodes/blockmap/blockmap.hpp"
#include "nodes/tree.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail::inline viewer {

// A line of non-zero length, in its current position.
struct PlacedLine {
    LineId id{};
    Vec2 from, to;
    bool is_polyobject = false;

    // Of length 1, toward the front.
    [[nodiscard]] Vec2 normal() const { return (to - from).right() * (1 / (to - from).length()); }
    [[nodiscard]] Facing facing(Vec2 point) const {
        return dot(point - from, (to - from).right()) > 0 ? Facing::front : Facing::back;
    }
    [[nodiscard]] Vec2 nearest_to(Vec2 point) const;
};

struct LineCrossing {
    PlacedLine line;
    double distance = 0;
    Facing facing{};  // the side that the ray hits
};

// The world and the tree must outlive it.
class CollisionWorld {
public:
    CollisionWorld(const World& world, const Tree& tree, const Art& art);

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const Tree& tree() const { return *tree_; }

    // As the engine finds it, so even the void has one.
    [[nodiscard]] std::optional<SectorId> sector_at(Vec2 point) const;
    [[nodiscard]] bool is_void(Vec2 point) const;

    // At least those that come within `reach` of the point along both axes, each once.
    [[nodiscard]] std::vector<PlacedLine> lines_near(Vec2 point, double reach) const;
    // Those that a ray crosses at a distance in [start, end), nearest first. `dir` has length 1.
    [[nodiscard]] std::vector<LineCrossing> crossings(Vec2 origin, Vec2 dir, double start, double end) const;

    // At its current height.
    [[nodiscard]] Plane plane(PlaneOf which) const;
    [[nodiscard]] HeightSpan span_of(const ResolvedFloor3D& floor, Vec2 point) const {
        return {plane(floor.bottom.source).at(point), plane(floor.top.source).at(point)};
    }
    [[nodiscard]] const ResolvedSector& resolved(SectorId sector) const { return world_->sectors().sectors[sector]; }
    // What the masked texture on this side of a two-sided line covers. Empty if it has none.
    [[nodiscard]] HeightSpan masked_span(LineId id, Facing facing) const;

private:
    const World* world_;
    const Level* level_;
    const Tree* tree_;
    Blockmap blockmap_;

    MapRules rules_;
    Table<TextureId, std::optional<WallTextureSize>> masked_sizes_;
    std::vector<bool> in_polyobject_;       // for each line
    std::vector<double> polyobject_radii_;  // about their anchors
};

}  // namespace cleave::detail::inline viewer
