#pragma once

#include <cstdint>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline formats {

struct PruneOptions {
    bool lines_and_vertices = true;  // lines with no length go, as do unused vertices, and equal ones are merged
    bool sides_and_sectors = true;   // unused ones go
    bool number_blocks = false;      // in a TEXTMAP, a comment gives each block's number
};

// What becomes of one kind of item.
struct Renumbering {
    std::vector<std::uint32_t> kept;         // old numbers, in their new order
    std::vector<std::uint32_t> new_numbers;  // by old number; it means nothing for an item that goes

    // A number that names nothing stays, and still names nothing: tables only shrink.
    template <class Number>
    [[nodiscard]] Number operator()(Number old) const {
        return old < new_numbers.size() ? static_cast<Number>(new_numbers[static_cast<std::size_t>(old)]) : old;
    }
};

struct PrunePlan {
    Renumbering vertices, lines, sides, sectors;
};

// Vertices are numbered in the order that lines first use them. Other items keep their order.
PrunePlan plan_pruning(const Level& level, const PruneOptions& options);

}  // namespace cleave::detail::inline formats
