#include "check/engine/node_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "level/builder_hints.hpp"
#include "level/lines.hpp"
#include "nodes/locate.hpp"
#include "nodes/lumps/read_nodes.hpp"
#include "nodes/lumps/stale_nodes.hpp"

namespace cleave::detail::inline check {
namespace {

// Builders differ on whether these get segs.
bool may_lack_segs(const CheckContext& context, const LineHints& line_marks, LineId id) {
    const Line& line = context.level.lines[id];
    const BuilderHints marks = line_marks.of(line);
    const auto is_shared = [&](const LineSpan& stretch) { return context.regions.along_edge[stretch.edge].size() > 1; };
    return !marks.front_segs || !marks.back_segs || sector_on_both_sides(context.level, line) ||
           std::ranges::any_of(context.regions.of_line[id], is_shared);
}

Finding stale(const Level& level, NodeFormat format, const std::vector<LineId>& lines) {
    const Line& first = level.lines[lines.front()];
    return {.code = "stale-nodes",
            .kind = FindingKind::error,
            .message = fmt::format("The {} nodes no longer fit {}, the first being line {}. Walls there may vanish or "
                                   "show in the wrong order. Rebuild the nodes.",
                                   format_info(format).name, counted(lines.size(), "line"), number(lines.front())),
            .at = level.vertices[first.from],
            .lines = lines};
}

// The centre of the triangle, unless rounding in the tree could fairly put it beyond an edge.
std::optional<FixedPoint> clear_centre(const Triangulation& plan, HalfEdgeId half) {
    const WidePoint a = plan.at(plan.origin(half));
    const WidePoint b = plan.at(plan.head(half));
    const WidePoint c = plan.at(plan.head(plan.next(half)));
    const auto longest =
        static_cast<double>(std::max({squared_distance(a, b), squared_distance(b, c), squared_distance(c, a)}));
    const double clearance = static_cast<double>(twice_area(a, b, c)) / std::sqrt(longest) / 3;
    if (clearance < 2 * fixed_one) return std::nullopt;
    return FixedPoint{static_cast<Fixed>((a.x + b.x + c.x) / 3), static_cast<Fixed>((a.y + b.y + c.y) / 3)};
}

// A side that names the wrong sector misleads any builder, and is reported as what it is.
bool is_wrong_reference(const CheckContext& context, const Seg& seg, SectorId named) {
    return !sector_on_both_sides(context.level, context.level.lines[*seg.line]) &&
           std::ranges::any_of(context.regions.of_line[*seg.line], [&](const LineSpan& stretch) {
               return context.regions.regions[context.regions.beside(stretch, seg.facing)].physical != named;
           });
}

// Behind a one-way window there may be no wall to make a leaf of, and then no builder can help.
bool is_behind_a_wall(const Level& level, const Tree& tree, FixedPoint at) {
    return std::ranges::any_of(tree.segs_of(subsector_at(tree, at)), [&](const Seg& seg) {
        return seg.line && !level.lines[*seg.line].back && offset_from(level, level.lines[*seg.line], at).across < 0;
    });
}

Finding misplaced(const Level& level, const Tree& tree, NodeFormat format, FixedPoint at, SectorId wanted,
                  SectorId found) {
    const Sector& one = level.sectors[wanted];
    const Sector& other = level.sectors[found];
    const bool same_heights = one.floor == other.floor && one.ceiling == other.ceiling;
    return {.code = "wrong-sector-in-nodes",
            .kind = same_heights ? FindingKind::warning : FindingKind::error,
            .message = fmt::format(
                "The {} nodes put part of sector {} in sector {}, so the player may {} there. {}",
                format_info(format).name, number(wanted), number(found),
                same_heights ? "see that sector's flats and light" : "fall, float or meet an invisible wall",
                is_behind_a_wall(level, tree, at)
                    ? "It lies behind one-sided lines: give it a line of its own, and rebuild the nodes."
                    : "Rebuild the nodes with cleave nodes."),
            .at = at,
            .sectors = {wanted, found}};
}

using SectorPairs = std::set<std::pair<SectorId, SectorId>>;

void check_sectors(const CheckContext& context, const Tree& tree, NodeFormat format, SectorPairs& reported,
                   Findings& findings) {
    const Regions& regions = context.regions;
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> wanted = regions.regions[region].physical;
        if (!wanted) continue;
        for (const HalfEdgeId half : regions.triangles[region]) {
            const std::optional<FixedPoint> at = clear_centre(regions.triangulation, half);
            if (!at) continue;
            const SubsectorId leaf = subsector_at(tree, *at);
            const std::optional<SectorId> found = sector_of(context.level, tree, leaf);
            if (!found || found == wanted || is_wrong_reference(context, *first_real_seg(tree, leaf), *found)) continue;
            if (reported.emplace(*wanted, *found).second)
                findings.push_back(misplaced(context.level, tree, format, *at, *wanted, *found));
        }
    }
}

}  // namespace

void check_stored_nodes(const CheckContext& context, Findings& findings) {
    if (context.lumps == nullptr) return;
    const Level& level = context.level;
    const std::vector<NodeFormat> formats = stored_node_formats(*context.lumps);
    const Target target = context.options.target;
    if (formats.empty() && level.format != MapFormat::udmf && target != Target::zdoom) {
        findings.push_back(
            {.code = "no-nodes",
             .kind = target != Target::any ? FindingKind::error : FindingKind::warning,
             .message = "The map has no nodes, so most engines will not load it. Build them with cleave nodes."});
    }
    SectorPairs reported;
    const LineHints marks(level, true);
    for (const NodeFormat format : formats) {
        try {
            const Tree tree = read_nodes(*context.lumps, level, format);
            const std::vector<LineId> lines =
                stale_lines(level, tree, [&](LineId id) { return may_lack_segs(context, marks, id); });
            if (!lines.empty()) {
                findings.push_back(stale(level, format, lines));
                return;
            }
            check_sectors(context, tree, format, reported, findings);
        } catch (const Error& damage) {
            findings.push_back(
                {.code = "damaged-nodes",
                 .kind = FindingKind::error,
                 .message = fmt::format("The {} nodes cannot be read ({}), so the engine may crash. Rebuild them.",
                                        format_info(format).name,
                                        damage.diagnostic().lump + ": " + damage.diagnostic().message)});
            return;
        }
    }
}

}  // namespace cleave::detail::inline check
