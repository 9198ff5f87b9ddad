#pragma once

#include <array>

#include "level/level.hpp"

namespace cleave::detail::inline level {

// Each line's front and back sector, side by side: for loops in which following two references would cost too much.
using LineSectors = Table<LineId, std::array<OptionalId<SectorId>, 2>>;

inline LineSectors line_sectors(const Level& level) {
    LineSectors table{std::vector<std::array<OptionalId<SectorId>, 2>>(level.lines.size())};
    for (const LineId id : level.lines.ids()) {
        // By reference: GCC copies an optional through memory, which here costs more than all the rest.
        const auto fill = [&](Facing facing, const std::optional<SideId>& side) {
            if (!side) return;
            const std::optional<SectorId>& sector = level.sides[*side].sector;
            if (sector) table[id][number(facing)] = *sector;
        };
        fill(Facing::front, level.lines[id].front);
        fill(Facing::back, level.lines[id].back);
    }
    return table;
}

}  // namespace cleave::detail::inline level
