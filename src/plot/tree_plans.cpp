#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/text.hpp"
#include "nodes/blockmap/blockmap.hpp"
#include "plot/plans.hpp"

namespace cleave::detail::inline plot {
namespace {

// Sutherland-Hodgman clipping: the part of a convex outline to the right of the line, with north up. `cut` gets the
// points on the line.
Polyline right_of(const Polyline& outline, Vec2 from, Vec2 to, Polyline* cut = nullptr) {
    const auto rightness = [&](Vec2 at) {
        return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
    };
    Polyline kept;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec2 start = outline[index];
        const Vec2 end = outline[(index + 1) % outline.size()];
        if (rightness(start) >= 0) kept.push_back(start);
        if ((rightness(start) >= 0) == (rightness(end) >= 0)) continue;
        const double fraction = rightness(start) / (rightness(start) - rightness(end));
        kept.push_back({start.x + (end.x - start.x) * fraction, start.y + (end.y - start.y) * fraction});
        if (cut != nullptr) cut->push_back(kept.back());
    }
    return kept;
}

struct Cell {
    Child child;
    std::size_t depth = 0;
    Polyline outline;
    Polyline partition;  // of a node, across its cell
};

// Breadth first. A subsector's outline is also clipped by its own segs, so the tree need not have GL nodes.
std::vector<Cell> cells_of(const Page& page, const Level& level, const Tree& tree) {
    const Bounds area = bounds(level).value_or(Bounds{});
    // The later steps of an animation are painted over the margins, so the cells stop short of those.
    const auto within_window = [window = page.window()](Vec2 at) {
        return Vec2{std::clamp(at.x, window.first.x, window.second.x),
                    std::clamp(at.y, window.first.y, window.second.y)};
    };
    const Vec2 low = within_window(page.at(area.low));
    const Vec2 high = within_window(page.at(area.high));
    std::deque<Cell> cells = {{.child = tree.root(), .outline = {low, {low.x, high.y}, high, {high.x, low.y}}}};
    for (std::size_t index = 0; index < cells.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows
        Cell& cell = cells[index];
        if (cell.child.is_subsector()) {
            for (const Seg& seg : tree.segs_of(cell.child.subsector())) {
                if (!seg.line || seg.from == seg.to) continue;
                const Polyline line = page.path_of(level, level.lines[*seg.line]);
                cell.outline = right_of(cell.outline, line[number(seg.facing)], line[number(opposite(seg.facing))]);
            }
            continue;
        }
        const Node& node = tree.nodes[cell.child.node()];
        const Partition& line = node.partition;
        const Vec2 from = page.at(line.origin);
        const Vec2 to = page.at(to_units(line.origin.x + line.dx), to_units(line.origin.y + line.dy));
        cells.push_back({node.children[0], cell.depth + 1, right_of(cell.outline, from, to, &cell.partition)});
        cells.push_back({node.children[1], cell.depth + 1, right_of(cell.outline, to, from)});
    }
    return {cells.begin(), cells.end()};
}

void add_tree_legend(Page& page, const Tree& tree, const std::vector<Cell>& cells) {
    page.add_legend({}, counted(tree.subsectors.size(), "subsector"));
    page.add_legend({}, counted(tree.segs.size(), "seg"));
    page.add_legend({}, fmt::format("{} deep at most", cells.back().depth));
}

}  // namespace

void draw_subsectors(Page& page, const Level& level, const Tree& tree) {
    constexpr Rgb partition_colour{70, 74, 90};
    const std::vector<Cell> cells = cells_of(page, level, tree);
    Figure partitions{.colour = partition_colour, .line_width = 0.7};
    for (const Cell& cell : cells) {
        if (!cell.child.is_subsector()) {
            partitions.paths.push_back(cell.partition);
            continue;
        }
        const SubsectorId subsector = cell.child.subsector();
        page.add({.paths = {cell.outline},
                  .colour = distinct_colour(number(subsector)),
                  .tooltip = fmt::format("subsector {}: {}, depth {}", number(subsector),
                                         counted(tree.subsectors[subsector].count, "seg"), cell.depth)});
    }
    page.add(std::move(partitions));
    add_tree_legend(page, tree, cells);
    page.add_legend(partition_colour, "partition line");
    draw_lines(page, level, page_colour::dark);
}

void draw_bsp_animation(Page& page, const Level& level, const Tree& tree) {
    constexpr Rgb newest{255, 70, 70};
    constexpr std::size_t single_steps = 31;  // five levels; then each step makes a tenth more splits than came before
    const std::vector<Cell> cells = cells_of(page, level, tree);
    const auto deepest = static_cast<double>(std::max<std::size_t>(cells.back().depth, 2) - 1);
    draw_lines(page, level, page_colour::faint);
    std::size_t splits = 0;
    std::size_t step = 0;
    std::size_t next_step_at = 0;
    for (const Cell& cell : cells) {
        if (cell.child.is_subsector() || cell.partition.empty()) continue;
        if (splits == next_step_at) {
            ++step;
            next_step_at += splits < single_steps ? 1 : splits / 10;
        }
        const auto depth = static_cast<double>(cell.depth);
        page.add({.paths = {cell.partition},
                  .colour = ramp_colour(1 - depth / deepest),
                  .line_width = std::max(0.8, 3 - depth / 2),
                  .step = step});
        if (splits++ < single_steps) {
            Polyline border = cell.outline;
            border.push_back(border.front());
            page.add({.paths = {border}, .colour = newest, .line_width = 1.2, .step = step, .is_transient = true});
        }
        page.add({.paths = {cell.partition},
                  .colour = newest,
                  .line_width = splits <= single_steps ? 4.0 : 1.5,
                  .step = step,
                  .is_transient = true});
    }
    page.add_legend(newest, "the cell being split");
    page.add_legend(ramp_colour(1), "first partitions");
    page.add_legend(ramp_colour(0.5), "later ones");
    page.add_legend(ramp_colour(0), "deepest ones");
    add_tree_legend(page, tree, cells);
}

void draw_blockmap(Page& page, const Level& level) {
    constexpr std::array<std::size_t, 6> min_lines = {1, 3, 6, 12, 24, 48};
    constexpr double size = Blockmap::block_size;
    const Blockmap map = build_blockmap(level);
    const auto corner = [&](std::size_t column, std::size_t row) {
        return page.at(map.left + size * static_cast<double>(column), map.bottom + size * static_cast<double>(row));
    };
    std::array<Figure, min_lines.size()> bands;
    for (std::size_t block = 0; block < map.columns * map.rows; ++block) {
        const auto band = std::ranges::upper_bound(min_lines, map.lines_in(block).size()) - min_lines.begin();
        if (band == 0) continue;
        const std::size_t column = block % map.columns;
        const std::size_t row = block / map.columns;
        bands.at(static_cast<std::size_t>(band - 1))
            .paths.push_back(
                {corner(column, row), corner(column + 1, row), corner(column + 1, row + 1), corner(column, row + 1)});
    }
    page.add_legend({}, fmt::format("{} by {} blocks", map.columns, map.rows));
    for (std::size_t band = 0; band < bands.size(); ++band) {
        bands.at(band).colour = ramp_colour(0.9 * static_cast<double>(band) / (bands.size() - 1));
        page.add_legend(bands.at(band).colour, fmt::format("{} or more", counted(min_lines.at(band), "line")));
        page.add(std::move(bands.at(band)));
    }
    Figure grid{.colour = {48, 50, 62}, .line_width = 0.6};
    for (std::size_t column = 0; column <= map.columns; ++column)
        grid.paths.push_back({corner(column, 0), corner(column, map.rows)});
    for (std::size_t row = 0; row <= map.rows; ++row) grid.paths.push_back({corner(0, row), corner(map.columns, row)});
    page.add(std::move(grid));
    draw_lines(page, level, page_colour::dark);
}

}  // namespace cleave::detail::inline plot
