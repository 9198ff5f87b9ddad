#include "check/stored_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "bsp/locate.hpp"
#include "formats/read_nodes.hpp"
#include "level/builder_marks.hpp"
#include "level/lines.hpp"

namespace cleave {
namespace {

// Builders round split points by up to 1.4 units, and the oldest of them split the rounded pieces again.
constexpr double seg_slack = 4;

struct Offset {
    double along, across;
};

Offset offset_from(const Level& level, const Line& line, FixedPoint point) {
    const WidePoint from = widen(level.vertices[line.from]);
    const WidePoint to = widen(level.vertices[line.to]);
    const double length = std::max(units_between(from, to), to_units(1));
    const double dx = to_units(to.x - from.x) / length;
    const double dy = to_units(to.y - from.y) / length;
    const double x = to_units(point.x - from.x);
    const double y = to_units(point.y - from.y);
    return {x * dx + y * dy, x * dy - y * dx};
}

// Builders differ on whether these get segs.
bool may_lack_segs(const Subject& subject, const LineMarks& line_marks, LineId id) {
    const Line& line = subject.level.lines[id];
    const BuilderMarks marks = line_marks.of(line);
    const auto is_shared = [&](const Stretch& stretch) { return subject.regions.along_edge[stretch.edge].size() > 1; };
    return !marks.front_segs || !marks.back_segs || sector_on_both_sides(subject.level, line) ||
           std::ranges::any_of(subject.regions.of_line[id], is_shared);
}

// The lines whose segs are somewhere else, or do not add up to them.
std::vector<LineId> changed_lines(const Subject& subject, const Tree& tree) {
    const Level& level = subject.level;
    std::vector<std::array<double, 2>> covered(level.lines.size());
    std::vector<bool> strays(level.lines.size());
    for (const Seg& seg : tree.segs) {
        if (!seg.line || seg.from == seg.to) continue;
        const Line& line = level.lines[*seg.line];
        const Offset from = offset_from(level, line, tree.vertex(level, seg.from));
        const Offset to = offset_from(level, line, tree.vertex(level, seg.to));
        covered[number(*seg.line)][number(seg.facing)] +=
            seg.facing == Facing::front ? to.along - from.along : from.along - to.along;
        if (std::max(std::abs(from.across), std::abs(to.across)) > seg_slack) strays[number(*seg.line)] = true;
    }
    const LineMarks marks(level, true);
    std::vector<LineId> changed;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const double length = line_length(level, line);
        // Some builders give a back side segs only if the line has the two-sided flag.
        const auto is_uncovered = [&](Facing facing) {
            return level.sector(line, facing) && (facing == Facing::front || line.has(LineFlag::two_sided)) &&
                   std::abs(covered[number(id)][number(facing)] - length) > seg_slack;
        };
        if (strays[number(id)] ||
            (std::ranges::any_of(both_facings, is_uncovered) && !may_lack_segs(subject, marks, id))) {
            changed.push_back(id);
        }
    }
    return changed;
}

// A seg that leaves its cell of the tree has been moved since the tree was made, with its vertices.
std::vector<LineId> moved_lines(const Level& level, const Tree& tree) {
    std::vector<LineId> moved;
    for (const Node& node : tree.nodes) {
        for (const std::size_t hand : {0U, 1U}) {
            if (!node.children[hand].is_leaf()) continue;
            const Box box = node.boxes[hand];
            const auto is_outside = [&](VertexId id) {
                const double x = to_units(tree.vertex(level, id).x);
                const double y = to_units(tree.vertex(level, id).y);
                return std::max({box.left - x, x - box.right, box.bottom - y, y - box.top}) > seg_slack;
            };
            for (const Seg& seg : tree.segs_of(node.children[hand].leaf())) {
                if (seg.line && seg.from != seg.to && (is_outside(seg.from) || is_outside(seg.to)))
                    moved.push_back(*seg.line);
            }
        }
    }
    return moved;
}

Finding stale(const Level& level, NodeFormat format, const std::vector<LineId>& lines) {
    const Line& first = level.lines[lines.front()];
    return {.code = "stale-nodes",
            .kind = FindingKind::error,
            .message = fmt::format("The {} nodes no longer fit {}, the first being line {}. Walls there may vanish or "
                                   "show in the wrong order. Rebuild the nodes.",
                                   facts(format).name, counted(lines.size(), "line"), number(lines.front())),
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
bool is_wrong_reference(const Subject& subject, const Seg& seg, SectorId named) {
    return !sector_on_both_sides(subject.level, subject.level.lines[*seg.line]) &&
           std::ranges::any_of(subject.regions.of_line[*seg.line], [&](const Stretch& stretch) {
               return subject.regions.regions[subject.regions.beside(stretch, seg.facing)].physical != named;
           });
}

// Behind a one-way window there may be no wall to make a leaf of, and then no builder can help.
bool is_behind_a_wall(const Level& level, const Tree& tree, FixedPoint at) {
    return std::ranges::any_of(tree.segs_of(leaf_at(tree, at)), [&](const Seg& seg) {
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
                "The {} nodes put part of sector {} in sector {}, so the player may {} there. {}", facts(format).name,
                number(wanted), number(found),
                same_heights ? "see that sector's flats and light" : "fall, float or meet an invisible wall",
                is_behind_a_wall(level, tree, at)
                    ? "It lies behind one-sided lines: give it a line of its own, and rebuild the nodes."
                    : "Rebuild the nodes with cleave nodes."),
            .at = at,
            .sectors = {wanted, found}};
}

using SectorPairs = std::set<std::pair<SectorId, SectorId>>;

void check_sectors(const Subject& subject, const Tree& tree, NodeFormat format, SectorPairs& reported,
                   Findings& findings) {
    const Regions& regions = subject.regions;
    for (const RegionId region : regions.regions.ids()) {
        const std::optional<SectorId> wanted = regions.regions[region].physical;
        if (!wanted) continue;
        for (const HalfEdgeId half : regions.triangles[region]) {
            const std::optional<FixedPoint> at = clear_centre(regions.plan, half);
            if (!at) continue;
            const LeafId leaf = leaf_at(tree, *at);
            const std::optional<SectorId> found = sector_of(subject.level, tree, leaf);
            if (!found || found == wanted || is_wrong_reference(subject, *leading_seg(tree, leaf), *found)) continue;
            if (reported.emplace(*wanted, *found).second)
                findings.push_back(misplaced(subject.level, tree, format, *at, *wanted, *found));
        }
    }
}

// The error's text without the file and the map, which a finding already has.
std::string problem_of(const Error& error, const Origin& origin) {
    const std::string_view text = error.what();
    const std::string prefix = located(origin, "");
    return std::string(text.starts_with(prefix) ? text.substr(prefix.size()) : text);
}

}  // namespace

void check_stored_nodes(const Subject& subject, Findings& findings) {
    if (subject.lumps == nullptr) return;
    const Level& level = subject.level;
    const std::vector<NodeFormat> formats = stored_node_formats(*subject.lumps);
    const std::optional<Target> target = subject.options.target;
    if (formats.empty() && level.format != MapFormat::udmf && target != Target::zdoom) {
        findings.push_back(
            {.code = "no-nodes",
             .kind = target ? FindingKind::error : FindingKind::warning,
             .message = "The map has no nodes, so most engines will not load it. Build them with cleave nodes."});
    }
    SectorPairs reported;
    for (const NodeFormat format : formats) {
        try {
            const Tree tree = read_nodes(*subject.lumps, level, format);
            std::vector<LineId> lines = changed_lines(subject, tree);
            for (const LineId line : moved_lines(level, tree)) lines.push_back(line);
            std::ranges::sort(lines);
            lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
            if (!lines.empty()) {
                findings.push_back(stale(level, format, lines));
                return;
            }
            check_sectors(subject, tree, format, reported, findings);
        } catch (const Error& damage) {
            findings.push_back(
                {.code = "damaged-nodes",
                 .kind = FindingKind::error,
                 .message = fmt::format("The {} nodes cannot be read ({}), so the engine may crash. Rebuild them.",
                                        facts(format).name, problem_of(damage, level.origin))});
            return;
        }
    }
}

}  // namespace cleave
