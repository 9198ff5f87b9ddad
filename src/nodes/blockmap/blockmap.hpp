#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/level.hpp"

namespace cleave::detail::inline nodes {

// The lines that pass through each 128-unit square, for the engine's collision tests.
struct Blockmap {
    static constexpr int block_size = 128;

    int left = 0, bottom = 0;
    std::size_t columns = 0, rows = 0;
    std::vector<std::uint32_t> starts;  // in `lines`, for each block, rows from the south; then the total
    std::vector<LineId> lines;

    // In ascending order.
    [[nodiscard]] std::span<const LineId> lines_in(std::size_t block) const {
        return std::span(lines).subspan(starts[block], starts[block + 1] - starts[block]);
    }
};

// How far the grid's corner lies west and south of the level's.
struct GridShift {
    int x = 0, y = 0;
};

// Of a level with integer coordinates. Lines with no length or no side are left out: engines crash on them.
Blockmap build_blockmap(const Level& level, bool honour_marks = true, GridShift shift = {});

}  // namespace cleave::detail::inline nodes
