// Where an item is in its map, in terms that outlast new numbers, flipped lines and new nodes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/sectors/sector_index.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline check {

struct Place {
    enum class Shape : std::uint8_t {
        anywhere,  // it has no position
        point,
        near,    // a point that may shift, as a sampled view does
        line,    // from its lesser end
        side,    // on the right, walking from `from` to `to`
        sector,  // two points inside it, so that an edit to the room leaves one
    };

    Shape shape = Shape::anywhere;
    FixedPoint from, to;
    std::string detail;  // what else must be equal, such as a thing's type

    bool operator==(const Place&) const = default;
};

struct OutlineEdge {
    FixedPoint from, to;
};

// An item of a level that is at hand.
struct PlacedItem {
    Place place;
    std::vector<OutlineEdge> outline;  // of a sector
};

Place point_place(FixedPoint at, std::string detail = {});
// A line with no length is a point.
Place line_place(const Level& level, LineId line, std::string detail = {});
Place side_place(const Level& level, LineId line, Facing facing, std::string detail = {});
// A sector that encloses nothing is its least vertex, and one with no lines is anywhere.
PlacedItem placed_sector(const Level& level, const SectorIndex& index, SectorId sector, std::string detail = {});

// By the even-odd rule.
bool encloses(std::span<const OutlineEdge> outline, FixedPoint point);

}  // namespace cleave::detail::inline check
