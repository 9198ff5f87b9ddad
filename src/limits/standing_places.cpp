#include "limits/standing_places.hpp"

#include <algorithm>
#include <cmath>

#include "game/measures.hpp"
#include "geom/square.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline limits {
namespace {

// The heights between which a player is on both sides of a line; empty if it stops one.
HeightSpan opening_for_player(const Level& level, const Line& line) {
    const std::optional<SectorId> front = level.sector(line, Facing::front), back = level.sector(line, Facing::back);
    if (!front || !back || (line.flags & player_blocking_flags) != 0) return {};
    return {std::max(level.sectors[*front].floor, level.sectors[*back].floor),
            std::min(level.sectors[*front].ceiling, level.sectors[*back].ceiling)};
}

std::size_t block_holding(double offset, std::size_t count) {
    return static_cast<std::size_t>(std::clamp(offset / Blockmap::block_size, 0.0, static_cast<double>(count - 1)));
}

}  // namespace

std::optional<double> StandingPlaces::floor_at(FixedPoint at) const {
    return reach_.regions[regions_.at(at)] == Access::reached ? floor_with_room(at) : std::nullopt;
}

std::optional<double> StandingPlaces::floor_with_room(FixedPoint at) const {
    const std::optional<SectorId> id = regions_.regions[regions_.at(at)].physical;
    if (!id) return std::nullopt;
    const Sector& sector = level_.sectors[*id];
    if (sector.ceiling - sector.floor < player_height) return std::nullopt;
    return floor_among_lines(to_units(at), sector.floor);
}

std::optional<double> StandingPlaces::floor_among_lines(Vec2 at, double floor) const {
    HeightSpan room{floor, HUGE_VAL};
    for (std::size_t row = block_holding(at.y - player_radius - blockmap_.bottom, blockmap_.rows);
         row <= block_holding(at.y + player_radius - blockmap_.bottom, blockmap_.rows); ++row) {
        for (std::size_t column = block_holding(at.x - player_radius - blockmap_.left, blockmap_.columns);
             column <= block_holding(at.x + player_radius - blockmap_.left, blockmap_.columns); ++column) {
            for (const LineId id : blockmap_.lines_in(row * blockmap_.columns + column)) {
                const Line& line = level_.lines[id];
                if (!crosses_square(to_units(level_.vertices[line.from]), to_units(level_.vertices[line.to]), at,
                                    player_radius))
                    continue;
                const HeightSpan opening = opening_for_player(level_, line);
                room = {std::max(room.bottom, opening.bottom), std::min(room.top, opening.top)};
                if (opening.empty() || room.bottom > floor + max_step_height || room.top - room.bottom < player_height)
                    return std::nullopt;
            }
        }
    }
    return room.bottom;
}

}  // namespace cleave::detail::inline limits
