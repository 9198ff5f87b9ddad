// The original engines' arrays that a map's own lines and things fill.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "level/level.hpp"
#include "nodes/tree.hpp"

namespace cleave::detail::inline limits {

// What the engine does with one item too many.
enum class TableOverflow : std::uint8_t { overruns, stops, ignores };

struct TableUse {
    std::string_view items;  // "scrolling walls"
    std::ptrdiff_t count = 0, limit = 0;
    TableOverflow overflow = TableOverflow::overruns;
    std::vector<LineId> lines;
    std::vector<ThingId> things;  // of the skill and mode that has the most
    FixedPoint at;                // of the first that does not fit
};

// Without a tree, each side of a line is taken for one seg.
std::vector<TableUse> find_full_tables(const Level& level, const Tree* tree);

}  // namespace cleave::detail::inline limits
