#include "nodes/lumps/tree_faults.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "level/builder_hints.hpp"
#include "nodes/locate.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"

namespace cleave::detail::inline nodes {
namespace {

// Builders differ on whether these get segs.
bool segs_are_optional(const Level& level, const Regions& regions, const LineHints& line_hints, LineId id) {
    const Line& line = level.lines[id];
    const BuilderHints hints = line_hints.of(line);
    const auto is_shared = [&](const LineSpan& span) { return regions.along_edge[span.edge].size() > 1; };
    return !hints.front_segs || !hints.back_segs || sector_on_both_sides(level, line) ||
           std::ranges::any_of(regions.of_line[id], is_shared);
}

// The centroid of the triangle, unless normal rounding in the tree could put it beyond an edge.
std::optional<FixedPoint> safe_centroid(const Triangulation& mesh, HalfEdgeId half) {
    const WidePoint a = mesh.at(mesh.origin(half));
    const WidePoint b = mesh.at(mesh.head(half));
    const WidePoint c = mesh.at(mesh.head(mesh.next(half)));
    const auto longest =
        static_cast<double>(std::max({squared_distance(a, b), squared_distance(b, c), squared_distance(c, a)}));
    const double clearance = static_cast<double>(twice_area(a, b, c)) / std::sqrt(longest) / 3;
    if (clearance < 2 * fixed_one) return std::nullopt;
    return FixedPoint{static_cast<Fixed>((a.x + b.x + c.x) / 3), static_cast<Fixed>((a.y + b.y + c.y) / 3)};
}

// A side that names the wrong sector misleads any builder. That is the map's fault, not the tree's.
bool is_wrong_reference(const Level& level, const Regions& regions, const Seg& seg, SectorId named) {
    return !sector_on_both_sides(level, level.lines[*seg.line]) &&
           std::ranges::any_of(regions.of_line[*seg.line], [&](const LineSpan& span) {
               return regions.regions[regions.beside(span, seg.facing)].physical != named;
           });
}

// Behind a one-way window there may be no seg to make a subsector from.
bool is_behind_wall(const Level& level, const Tree& tree, SubsectorId subsector, FixedPoint at) {
    return std::ranges::any_of(tree.segs_of(subsector), [&](const Seg& seg) {
        return seg.line && !level.lines[*seg.line].back && offset_from(level, level.lines[*seg.line], at).across < 0;
    });
}

// Samples each triangle of each region.
void add_wrong_sectors(const Level& level, const Regions& regions, const Tree& tree, NodeFormat format,
                       std::vector<WrongSector>& faults) {
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> expected = regions.regions[region].physical;
        if (!expected) continue;
        for (const HalfEdgeId half : regions.triangles[region]) {
            const std::optional<FixedPoint> at = safe_centroid(regions.triangulation, half);
            if (!at) continue;
            const SubsectorId subsector = subsector_at(tree, *at);
            const std::optional<SectorId> found = sector_of(level, tree, subsector);
            if (!found || found == expected) continue;
            if (is_wrong_reference(level, regions, *first_real_seg(tree, subsector), *found)) continue;
            faults.push_back({format, *at, *expected, *found, is_behind_wall(level, tree, subsector, *at)});
        }
    }
}

std::vector<LineId> lines_misfitted(const Level& level, const Regions& regions, const Tree& tree) {
    const LineHints hints(level, true);
    return stale_lines(level, tree, [&](LineId id) { return segs_are_optional(level, regions, hints, id); });
}

// `above` holds the partitions above the child, each with the child on its right.
bool stays_in_its_cell(const Level& level, const Tree& tree, Child child, std::vector<std::pair<Vec2, Vec2>>& above) {
    constexpr std::size_t deepest = 1024;
    constexpr double slack = 1;
    if (child.is_subsector()) {
        const auto is_inside = [&](VertexId id) {
            const Vec2 at = to_units(tree.vertex(level, id));
            return std::ranges::all_of(above, [&](const auto& line) {
                return cross(line.second, at - line.first) <= slack * line.second.length();
            });
        };
        return std::ranges::all_of(tree.segs_of(child.subsector()),
                                   [&](const Seg& seg) { return is_inside(seg.from) && is_inside(seg.to); });
    }
    const auto& [line, boxes, children] = tree.nodes[child.node()];
    const Vec2 along{to_units(line.dx), to_units(line.dy)};
    bool stays = above.size() < deepest;
    for (std::size_t side = 0; side < 2 && stays; ++side) {
        above.emplace_back(to_units(line.origin), along * (side == 0 ? 1 : -1));
        stays = stays_in_its_cell(level, tree, children.at(side), above);
        above.pop_back();
    }
    return stays;
}

}  // namespace

bool is_flawless_tree(const Level& level, const Regions& regions, const Tree& tree) {
    std::vector<WrongSector> faults;
    add_wrong_sectors(level, regions, tree, NodeFormat::vanilla, faults);
    std::vector<std::pair<Vec2, Vec2>> above;
    return std::ranges::all_of(faults, &WrongSector::is_behind_wall) &&
           stays_in_its_cell(level, tree, tree.root(), above);
}

std::optional<Tree> sound_stored_tree(const MapLumps& map, const Level& level, const Regions& regions) {
    const std::vector<NodeFormat> formats = stored_node_formats(map);
    if (formats.empty()) return std::nullopt;
    try {
        Tree tree = read_nodes(map, level, formats.front());
        if (lines_misfitted(level, regions, tree).empty()) return tree;
    } catch (const Error&) {
        // find_tree_faults says what is wrong with it.
    }
    return std::nullopt;
}

TreeFaults find_tree_faults(const MapLumps& map, const Level& level, const Regions& regions) {
    TreeFaults faults;
    for (const NodeFormat format : stored_node_formats(map)) {
        try {
            const Tree tree = read_nodes(map, level, format);
            if (std::vector<LineId> lines = lines_misfitted(level, regions, tree); !lines.empty()) {
                faults.stale = {format, std::move(lines)};
                break;
            }
            add_wrong_sectors(level, regions, tree, format, faults.wrong_sectors);
        } catch (const Error& error) {
            faults.damaged = {format, error.diagnostic()};
            break;
        }
    }
    return faults;
}

}  // namespace cleave::detail::inline nodes
