#include "support/tree_faults.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::test {
namespace {

double distance(Vec2 from, Vec2 to) {
    return std::hypot(to.x - from.x, to.y - from.y);
}

double leftness(Vec2 from, Vec2 to, Vec2 at) {
    return ((to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x)) /
           std::max(distance(from, to), 1e-12);
}

double leftness(const Partition& line, Vec2 at) {
    const Vec2 from = to_units(line.origin);
    return leftness(from, {from.x + to_units(line.dx), from.y + to_units(line.dy)}, at);
}

struct Inspection {
    const Level& level;
    const Tree& tree;
    double slack;
    Faults faults;
    std::vector<std::pair<const Node*, std::size_t>> path;
    std::map<std::pair<LineId, Facing>, double> covered;
    std::size_t segs_seen = 0;

    void note(bool wrong, const char* fault) {
        if (wrong) ++faults[fault];
    }
    [[nodiscard]] Vec2 at(VertexId id) const { return to_units(tree.vertex(level, id)); }

    void check_cell(Vec2 end) {
        for (const auto& [node, side] : path) {
            note(leftness(node->partition, end) * (side == 0 ? 1 : -1) > slack, "outside cell");
            const Box box = node->boxes.at(side);
            note(std::max({box.left - end.x, end.x - box.right, box.bottom - end.y, end.y - box.top}) > slack, "box");
        }
    }

    void check_real(const Seg& seg, std::span<const Seg> subsector) {
        const Line& line = level.lines[*seg.line];
        const Vec2 from = at(seg.facing == Facing::front ? line.from : line.to);
        const Vec2 to = at(seg.facing == Facing::front ? line.to : line.from);
        const Vec2 start = at(seg.from);
        const Vec2 end = at(seg.to);
        note(!level.sector(line, seg.facing), "no side");
        note(std::max(std::abs(leftness(from, to, start)), std::abs(leftness(from, to, end))) > slack, "off line");
        covered[{*seg.line, seg.facing}] +=
            ((end.x - start.x) * (to.x - from.x) + (end.y - start.y) * (to.y - from.y)) / distance(from, to);
        for (const Seg& other : subsector) {
            // A short line's direction is unsure by its rounding over its length.
            const double reach = std::max(1.0, distance(from, at(other.from)) / distance(from, to));
            note(other.line && leftness(from, to, at(other.from)) > slack * reach, "concave");
        }
    }

    void check_loop(const Seg& seg, const Seg& next) {
        note(seg.to != next.from, "open");
        note(leftness(at(seg.from), at(next.to), at(seg.to)) < -slack, "dented");
        const bool two_sided = seg.line && level.sector(level.lines[*seg.line], opposite(seg.facing));
        note(!seg.partner && (!seg.line || two_sided), "partner");
        if (!seg.partner) return;
        const Seg& partner = tree.segs[*seg.partner];
        const bool doubles_back = !partner.line != !seg.line && !two_sided;
        note(partner.from != seg.to || partner.to != seg.from || (partner.line != seg.line && !doubles_back) ||
                 !partner.partner || &tree.segs[*partner.partner] != &seg,
             "false partner");
    }

    void visit(Child child) {
        if (!child.is_subsector()) {
            for (const std::size_t side : {0U, 1U}) {
                path.emplace_back(&tree.nodes[child.node()], side);
                visit(tree.nodes[child.node()].children.at(side));
                path.pop_back();
            }
            return;
        }
        const std::span<const Seg> segs = tree.segs_of(child.subsector());
        segs_seen += segs.size();
        note(segs.size() < (tree.is_gl ? 3U : 1U) || !segs.front().line, "bad subsector");
        const bool has_dummy = segs.size() > 1 && segs.front().from == segs.front().to;
        note(has_dummy, "dummy seg");
        for (std::size_t index = has_dummy ? 1 : 0; index < segs.size(); ++index) {
            check_cell(at(segs[index].from));
            check_cell(at(segs[index].to));
            if (segs[index].line) check_real(segs[index], segs.subspan(has_dummy ? 1 : 0));
            if (tree.is_gl) check_loop(segs[index], segs[(index + 1) % segs.size()]);
        }
    }
};

}  // namespace

Faults tree_faults(const Level& level, const Tree& tree, double slack) {
    Inspection inspection{.level = level, .tree = tree, .slack = slack};
    inspection.visit(tree.root());
    inspection.note(inspection.segs_seen != tree.segs.size() || tree.subsectors.size() != tree.nodes.size() + 1,
                    "structure");
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const double length = distance(inspection.at(line.from), inspection.at(line.to));
        for (const Facing facing : both_facings) {
            inspection.note(
                level.sector(line, facing) && std::abs(inspection.covered[{id, facing}] - length) > 2 * slack,
                "uncovered");
        }
    }
    return inspection.faults;
}

SubsectorId subsector_at(const Tree& tree, Vec2 at) {
    Child child = tree.root();
    while (!child.is_subsector()) {
        const Node& node = tree.nodes[child.node()];
        child = node.children.at(leftness(node.partition, at) < 0 ? 0 : 1);
    }
    return child.subsector();
}

std::optional<SectorId> sector_at(const Level& level, const Tree& tree, Vec2 at) {
    const Seg& first = tree.segs_of(subsector_at(tree, at)).front();
    return level.sector(level.lines[*first.line], first.facing);
}

std::size_t depth_of(const Tree& tree) {
    std::vector<std::size_t> heights;
    const auto height = [&](Child child) { return child.is_subsector() ? 0 : heights[number(child.node())]; };
    for (const Node& node : tree.nodes)
        heights.push_back(1 + std::max(height(node.children[0]), height(node.children[1])));
    return height(tree.root());
}

}  // namespace cleave::detail::test
