// Where the sidedefs disagree with what the lines enclose.
#pragma once

#include <vector>

#include "analysis/regions/regions.hpp"
#include "geom/arrangement.hpp"

namespace cleave::detail::inline analysis {

// Whether each side that the line has names the sector that is really there.
bool sides_match_owners(const Level& level, const Regions& regions, const LineSpan& line_span);

// In order, the lines with one sector on both sides that lie in another sector, or loop round it in the void.
std::vector<LineId> self_referencing_lines(const Level& level, const Regions& regions);

// Sides in a row that name the same thing, which is not the owner of the face before them.
struct SectorMismatch {
    struct Part {
        LineSpan line_span;
        Facing facing{};  // of the line
    };
    std::optional<SectorId> named;  // nothing for the backs of one-sided lines
    std::optional<SectorId> owner;
    std::vector<Part> parts;
    std::vector<PointId> ends;  // none if they close a loop
};

// Self-referencing lines are left out, and so are sides that are missing or have no sector.
std::vector<SectorMismatch> find_sector_mismatches(const Level& level, const Regions& regions);

// A line that is missing between two junctions leaves no loose end: two faces become one, and all that is left of the
// smaller one's outline names the wrong sector. These segments separate them again.
std::vector<Segment> find_missing_borders(const Level& level, const Regions& regions);

}  // namespace cleave::detail::inline analysis
