#include "bsp/build_tree.hpp"

#include <algorithm>
#include <atomic>
#include <deque>

#include "bsp/choose.hpp"
#include "bsp/costs.hpp"
#include "bsp/divide.hpp"
#include "bsp/finish.hpp"
#include "bsp/guards.hpp"
#include "bsp/leaf.hpp"
#include "level/builder_marks.hpp"

namespace cleave {
namespace {

using namespace bsp;

// Below this, handing a subtree to another thread costs more than it saves.
constexpr std::size_t pieces_worth_a_thread = 400;

Pieces whole_lines(const Plan& plan, bool honour_marks) {
    const Level& level = plan.level();
    Pieces pieces;
    pieces.reserve(level.lines.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const BuilderMarks marks = builder_marks(level, line, honour_marks);
        const bool front = marks.front_segs && level.sector(line, Facing::front);
        const bool back = marks.back_segs && level.sector(line, Facing::back);
        const float cut_cost = marks.precious ? precious_cut_cost : seg_cut_cost;
        if ((!front && !back) || level.vertices[line.from] == level.vertices[line.to]) continue;
        Piece piece{.segs = front && back ? 2 : 1,
                    .cut_cost = front && back ? 2 * cut_cost : cut_cost,
                    .ray = RayId{number(id)},
                    .plane = RayId{number(id)},
                    .kind = front && back ? PieceKind::both_sides : PieceKind::wall};
        piece.start_at(Point::of(line.from), position_of(level.vertices[line.from]));
        piece.end_at(Point::of(line.to), position_of(level.vertices[line.to]));
        pieces.push_back(front ? piece : piece.reversed());
    }
    return pieces;
}

Box box_around(std::span<const Edge> edges) {
    FixedPoint low = edges.front().from;
    FixedPoint high = low;
    for (const Edge& edge : edges) {
        low = {std::min(low.x, std::min(edge.from.x, edge.to.x)), std::min(low.y, std::min(edge.from.y, edge.to.y))};
        high = {std::max(high.x, std::max(edge.from.x, edge.to.x)), std::max(high.y, std::max(edge.from.y, edge.to.y))};
    }
    const auto down = [](Fixed value) { return static_cast<std::int16_t>(value >> 16); };
    const auto up = [](Fixed value) {
        return static_cast<std::int16_t>(
            std::min<std::int64_t>((std::int64_t{value} + fixed_one - 1) >> 16, INT16_MAX));
    };
    return {.top = up(high.y), .bottom = down(low.y), .left = down(low.x), .right = up(high.x)};
}

Partition partition_along(const Ray& ray) {
    return {rounded(ray.origin), static_cast<std::int64_t>(ray.dx * fixed_one),
            static_cast<std::int64_t>(ray.dy * fixed_one)};
}

struct Subtree {
    Child root;
    Box box;
};

// Moves a subtree that was built apart to the end of `draft`, where it would have been built in turn.
Subtree graft(Draft& draft, const Draft& branch, Subtree subtree) {
    const auto edges = static_cast<std::uint32_t>(draft.edges.size());
    const std::uint32_t leaves = draft.leaves.size();
    const std::uint32_t nodes = draft.nodes.size();
    const auto moved = [&](Child child) { return Child{child.code + (child.is_leaf() ? leaves : nodes)}; };
    draft.edges.insert(draft.edges.end(), branch.edges.begin(), branch.edges.end());
    for (const Leaf& leaf : branch.leaves) draft.leaves.add({leaf.first + edges, leaf.count});
    for (const Node& node : branch.nodes) {
        draft.nodes.add({node.partition, node.boxes, {moved(node.children[0]), moved(node.children[1])}});
    }
    return {moved(subtree.root), subtree.box};
}

// One thread's work on a tree, with the scratch space that it reuses from node to node.
class Builder {
public:
    Builder(const Plan& plan, const TreeOptions& options, Workers& workers, std::size_t pieces)
        : plan_(&plan),
          options_(&options),
          workers_(&workers),
          chooser_(plan, options.kernel),
          divider_(plan, options.closed) {
        draft.edges.reserve(pieces * (options.closed ? 4 : 2));
        draft.leaves.rows.reserve(pieces);
        draft.nodes.rows.reserve(pieces);
    }

    // Uses up `pieces`.
    Subtree build(Pieces& pieces, const Ancestor* ancestors, std::size_t depth) {
        const std::optional<RayId> partition = chooser_.choose(pieces);
        if (!partition) return add_leaf(pieces, ancestors);

        if (depth == left_at_depth_.size()) left_at_depth_.emplace_back();
        Pieces& left = left_at_depth_[depth];
        divider_.divide(*partition, pieces, left);
        const std::array<Ancestor, 2> above = {
            {{*partition, Hand::right, ancestors}, {*partition, Hand::left, ancestors}}};
        std::array<Subtree, 2> halves;
        if (std::min(pieces.size(), left.size()) >= pieces_worth_a_thread) {
            halves = build_side_by_side(pieces, left, above, depth + 1);
        } else {
            halves = {build(pieces, &above.front(), depth + 1), build(left, &above.back(), depth + 1)};
        }
        const NodeId node = draft.nodes.add({partition_along(plan_->ray(*partition)),
                                             {halves[0].box, halves[1].box},
                                             {halves[0].root, halves[1].root}});
        return {Child::of(node), joined(halves[0].box, halves[1].box)};
    }

    Draft draft;

private:
    Subtree add_leaf(const Pieces& pieces, const Ancestor* ancestors) {
        const auto first = static_cast<std::uint32_t>(draft.edges.size());
        add_leaf_edges(*plan_, pieces, ancestors, options_->closed, draft.edges);
        const LeafId leaf = draft.leaves.add({first, static_cast<std::uint32_t>(draft.edges.size()) - first});
        return {Child::of(leaf), box_around(std::span(draft.edges).subspan(first))};
    }

    std::array<Subtree, 2> build_side_by_side(Pieces& right, Pieces& left, const std::array<Ancestor, 2>& above,
                                              std::size_t depth) {
        std::array<Subtree, 2> halves;
        std::atomic<bool> right_done = false;
        std::optional<Draft> branch;
        workers_->for_each(2, [&](std::size_t half) {
            if (half == 0) {
                halves[0] = build(right, &above.front(), depth);
                right_done = true;
            } else if (right_done) {
                halves[1] = build(left, &above.back(), depth);  // no thread was free, so there is nothing to graft
            } else {
                Builder helper(*plan_, *options_, *workers_, left.size());
                halves[1] = helper.build(left, &above.back(), 0);
                branch = std::move(helper.draft);
            }
        });
        if (branch) halves[1] = graft(draft, *branch, halves[1]);
        return halves;
    }

    const Plan* plan_;
    const TreeOptions* options_;
    Workers* workers_;
    Chooser chooser_;
    Divider divider_;
    std::deque<Pieces> left_at_depth_;
};

Draft draft_tree(const Plan& plan, const TreeOptions& options, Workers& workers) {
    Pieces pieces = whole_lines(plan, options.honour_marks);
    if (pieces.empty())
        throw Error(plan.level().origin, "no line has both a length and a side, so there is nothing to build");
    if (options.protect_polyobjects) add_polyobject_guards(plan, pieces);
    Builder builder(plan, options, workers, pieces.size());
    builder.build(pieces, nullptr, 0);
    return std::move(builder.draft);
}

}  // namespace

Tree build_tree(const Level& level, const TreeOptions& options, Workers& workers) {
    const Plan plan(level);
    return finish_tree(plan, draft_tree(plan, options, workers), options.closed);
}

}  // namespace cleave
