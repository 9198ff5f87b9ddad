// Mistakes in how a level's lines are drawn and in what their sides name. One cause gives one fault, and the parts of a
// trick give none. Numbers that name nothing are in Level::bad_references, and are not repeated here.
#pragma once

#include <optional>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "analysis/tricks/tricks.hpp"

namespace cleave::detail::inline analysis {

struct LineSide {
    LineId line{};
    Facing facing{};
    bool operator==(const LineSide&) const = default;
};

// The sides round one face that all name the same wrong sector. Their sidedefs may be shared with correct lines.
struct WrongReference {
    std::vector<LineSide> sides;
    SectorId named{};
    std::optional<SectorId> owner;  // nothing if they face the void
    // The owner has so much more of the face's outline than `named` that it is safe to name it instead.
    bool is_clear = false;
    FixedPoint at;
};

// A line that a sector's border lacks.
struct UnclosedSector {
    SectorId sector{};
    FixedPoint from, to;
    std::vector<LineId> lines;  // those of the sector that end there
};

// A line with no front sidedef, or with the two-sided flag and no back one.
struct MissingSide {
    LineSide side;
    std::optional<SectorId> owner;  // of the face on that side; nothing for the void
};

// Two vertices that should be one. Joining them means using `keep` wherever `stray` is used.
struct UnjoinedVertices {
    VertexId keep{}, stray{};
    std::vector<LineId> lines;  // those that end at `stray`
    bool opens_sector = true;   // if not, they are at one place, and every outline is closed without joining them
};

// A vertex of other lines, strictly inside `line`.
struct VertexOnLine {
    VertexId vertex{};
    LineId line{};
    bool is_unseen = false;  // the line, or all that end there, draw nothing and separate no sectors
};

struct Crossing {
    LineId first{}, second{};
    FixedPoint at;
    bool is_in_one_sector = false;  // all four sides name it, so it is safe to split both
};

// Lines that overlap, and are not a LineStack.
struct Overlap {
    std::vector<LineId> lines;
    FixedPoint at;
    bool sides_agree = false;  // every side names the sector that is really there
};

struct GeometryFaults {
    std::vector<WrongReference> wrong_references;
    std::vector<UnclosedSector> unclosed;
    std::vector<MissingSide> missing_sides;
    std::vector<UnjoinedVertices> unjoined;
    std::vector<VertexOnLine> vertices_on_lines;
    std::vector<Crossing> crossings;
    std::vector<Overlap> overlaps;
    std::vector<LineId> zero_length;
};

// Loose ends farther apart than this, in map units, lack a line between them.
constexpr double max_join_distance = 4;

GeometryFaults find_geometry_faults(const Level& level, const Regions& regions, const Tricks& tricks);

// A line that is there only for its special or its flags.
bool is_unseen(const Level& level, LineId line);

// The owner of the face on this side of a line, or of most of it: what the side should name. Nothing for the void.
std::optional<SectorId> owner_beside(const Regions& regions, LineSide side);

}  // namespace cleave::detail::inline analysis
