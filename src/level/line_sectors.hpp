#pragma once

#include <array>

#include "level/level.hpp"

namespace cleave::detail::inline level {

// Each line's front and back sector, side by side: for loops in which following two references would cost too much.
using LineSectors = Table<LineId, std::array<OptionalId<SectorId>, 2>>;

inline LineSectors line_sectors(const Level& level) {
    LineSectors table{std::vector<std::array<OptionalId<SectorId>, 2>>(level.lines.size())};
    for (const LineId id : level.lines.ids()) {
        for (const Facing facing : both_facings) {
            if (const std::optional<SectorId>& sector = level.sector(level.lines[id], facing))
                table[id][number(facing)] = *sector;
        }
    }
    return table;
}

}  // namespace cleave::detail::inline level
