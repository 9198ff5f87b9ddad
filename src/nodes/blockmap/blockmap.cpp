#include "nodes/blockmap/blockmap.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <span>

#include "base/scratch_vector.hpp"
#include "level/builder_hints.hpp"
#include "nodes/bsp/finish/raw_tree.hpp"
#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {
namespace {

constexpr std::int64_t block = Blockmap::block_size;

// Whole units from the grid's corner, so never negative.
struct GridPoint {
    std::int64_t x, y;
};

struct Entry {
    std::uint32_t block;
    LineId line;
};

// One entry, and one more for each edge of a row or a column that the line crosses.
void list_blocks(GridPoint low, GridPoint high, LineId line, std::int64_t columns, std::span<Entry> entries) {
    std::size_t count = 0;
    if (high.y < low.y) std::swap(low, high);
    const std::int64_t last_row = high.y / block;
    std::int64_t entry_column = low.x / block;
    for (std::int64_t row = low.y / block; row <= last_row; ++row) {
        std::int64_t exit_column = high.x / block;
        if (row < last_row && exit_column != entry_column) {
            const std::int64_t rise = high.y - low.y;
            exit_column = (low.x * rise + (high.x - low.x) * ((row + 1) * block - low.y)) / (rise * block);
        }
        const auto [west, east] = std::minmax(entry_column, exit_column);
        for (std::int64_t column = west; column <= east; ++column) {
            entries[count++] = {static_cast<std::uint32_t>(row * columns + column), line};
        }
        entry_column = exit_column;
    }
}

}  // namespace

Blockmap build_blockmap(const Level& level, bool honour_marks, GridShift shift) {
    const Bounds extent = bounds(level).value_or(Bounds{});
    Blockmap map{.left = (extent.low.x >> 16) - shift.x, .bottom = (extent.low.y >> 16) - shift.y};
    const auto on_grid = [&](Vertex at) { return GridPoint{(at.x >> 16) - map.left, (at.y >> 16) - map.bottom}; };
    const GridPoint far_corner = on_grid(extent.high);
    map.columns = static_cast<std::size_t>(far_corner.x / block + 1);
    map.rows = static_cast<std::size_t>(far_corner.y / block + 1);

    const auto columns = static_cast<std::int64_t>(map.columns);
    const auto block_of = [&](GridPoint at) {
        return static_cast<std::uint32_t>(at.y / block * columns + at.x / block);
    };

    const LineHints marks(level, honour_marks);
    ScratchVector<Entry> entries(std::size_t{level.lines.size()} * 2);
    std::size_t count = 0;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const Vertex from = level.vertices[line.from];
        const Vertex to = level.vertices[line.to];
        if (coincide(from, to) || (!line.front && !line.back)) continue;
        if (!marks.of(line).in_blockmap) continue;
        const GridPoint start = on_grid(from), end = on_grid(to);
        const auto crossings = static_cast<std::size_t>(std::abs(end.x / block - start.x / block) +
                                                        std::abs(end.y / block - start.y / block));
        if (count + crossings + 2 > entries.size()) entries.resize(2 * (count + crossings + 2));
        if (crossings <= 1) {
            // Most lines lie in one block or two, and which cannot be predicted.
            entries[count] = {block_of(start), id};
            entries[count + 1] = {block_of(end), id};
        } else {
            list_blocks(start, end, id, columns, std::span(entries).subspan(count));
        }
        count += crossings + 1;
    }
    entries.resize(count);

    map.starts.assign(map.columns * map.rows + 1, 0);
    for (const Entry& entry : entries) ++map.starts[entry.block];
    std::partial_sum(map.starts.begin(), map.starts.end(), map.starts.begin());
    map.lines.resize(entries.size());
    for (std::size_t index = entries.size(); index-- > 0;) {
        map.lines[--map.starts[entries[index].block]] = entries[index].line;
    }
    return map;
}

}  // namespace cleave::detail::inline nodes
