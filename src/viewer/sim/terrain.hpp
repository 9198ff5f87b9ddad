// Where a running level's lines and planes are now.
#pragma once

#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

#include "analysis/slopes.hpp"
#include "analysis/transfers.hpp"
#include "game/measures.hpp"
#include "level/walls.hpp"
#include "nodes/blockmap/blockmap.hpp"
#include "nodes/tree.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail::inline viewer {

// A line of some length, where it now is.
struct PlacedLine {
    LineId id{};
    Shift from, to;
    bool is_polyobject = false;

    // Of length 1, toward the front.
    [[nodiscard]] Shift normal() const { return to_the_right(to - from) * (1 / length_of(to - from)); }
    [[nodiscard]] Facing facing(Shift point) const {
        return dot(point - from, to_the_right(to - from)) > 0 ? Facing::front : Facing::back;
    }
    [[nodiscard]] Shift nearest_to(Shift point) const;
};

struct LineCrossing {
    PlacedLine line;
    double distance = 0;
    Facing facing{};  // the side that is met
};

// A floor or a ceiling at the present moment.
struct Incline {
    double height = 0;  // at the map's origin
    Shift rise;

    [[nodiscard]] double at(Shift point) const { return height + dot(rise, point); }
};

struct SlabFaces {
    Incline underside, top;
};

// It points to the world and the tree.
class Terrain {
public:
    Terrain(const World& world, const Tree& tree, const Art& art);

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const Tree& tree() const { return *tree_; }

    // As the engine finds it, so even the void has one.
    [[nodiscard]] std::optional<SectorId> sector_at(Shift point) const;
    [[nodiscard]] bool is_void(Shift point) const;

    // At least those that come within `reach` of the point along both axes, each once.
    [[nodiscard]] std::vector<PlacedLine> lines_near(Shift point, double reach) const;
    // Those that a ray meets from distance `start` up to but not at `end`, nearest first. `way` has length 1.
    [[nodiscard]] std::vector<LineCrossing> crossings(Shift origin, Shift way, double start, double end) const;

    [[nodiscard]] Incline plane(SectorId sector, SectorPlane which) const;
    [[nodiscard]] SlabFaces faces(const Slab& slab) const;
    [[nodiscard]] const SectorTransfers& transfers(SectorId sector) const { return transfers_.sectors[sector]; }
    // What the masked texture on this side of a two-sided line covers. Empty if it has none.
    [[nodiscard]] HeightSpan masked_span(LineId id, Facing facing) const;

private:
    const World* world_;
    const Level* level_;
    const Tree* tree_;
    Blockmap blockmap_;
    SectorPlanes planes_;
    Transfers transfers_;
    Table<TextureId, double> masked_heights_;
    std::vector<bool> in_polyobject_;       // for each line
    std::vector<double> polyobject_radii_;  // about their anchors
};

}  // namespace cleave::detail::inline viewer
