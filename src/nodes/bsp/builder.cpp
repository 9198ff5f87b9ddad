#include "nodes/bsp/builder.hpp"

#include <algorithm>
#include <atomic>

#include "base/progress.hpp"
#include "nodes/bsp/finish/subsector_segs.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

// Below this, handing a subtree to another thread costs more than it saves.
constexpr std::size_t pieces_worth_a_thread = 400;
// Progress is reported, and cancelling noticed, in cells of at least this size.
constexpr std::size_t pieces_worth_reporting = 200;
// A half that is this many times smaller than the other is a mere paring. Nested shapes are pared hundreds of times
// over, and to copy or keep the whole at each of those depths would cost far more than the tree.
constexpr std::size_t paring_ratio = 8;
// A search builds the cell once for each alternative, so both are bounded.
constexpr std::size_t most_pieces_searched = 400;
constexpr std::size_t most_alternatives = 32;
constexpr std::size_t most_rebuilds = 100;  // of the outermost searched cell, counting all the searches within it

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

void release_spare_room(Pieces& pieces) {
    if (pieces.capacity() > paring_ratio * std::max(pieces.size(), pieces_worth_a_thread / 4)) {
        pieces = Pieces(pieces.begin(), pieces.end());
    }
}

Partition partition_along(const Ray& ray) {
    return {to_fixed(ray.origin), static_cast<std::int64_t>(ray.dx * fixed_one),
            static_cast<std::int64_t>(ray.dy * fixed_one)};
}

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
    subtree.root = moved(subtree.root);
    return subtree;
}

}  // namespace

Builder::Builder(const Job& job, std::size_t pieces, Role role)
    : job_(&job),
      role_(role),
      chooser_(job.plan, job.options.kernel),
      divider_(job.plan, job.options.closed),
      lookahead_(job.plan, job.options.kernel, job.options.closed) {
    draft.edges.reserve(pieces * (job.options.closed ? 4 : 2));
    draft.leaves.rows.reserve(pieces);
    draft.nodes.rows.reserve(pieces);
}

Subtree Builder::build(Pieces& pieces, const Ancestor* ancestors, std::size_t depth) {
    OptionalId<RayId> partition = role_ == Role::trial ? chooser_.choose_misleading(pieces) : OptionalId<RayId>{};
    if (!partition) partition = chooser_.choose(pieces);
    if (!partition) return add_leaf(pieces, ancestors);
    if (role_ == Role::main && job_->options.smallest) partition = lookahead_.choose(pieces, *partition);
    if (role_ == Role::main && pieces.size() <= most_pieces_searched && job_->sectors.any_misleads(pieces)) {
        const bool is_outermost = !search_budget_;
        if (is_outermost) search_budget_ = most_rebuilds * pieces.size();
        const Subtree subtree = add_node_by_search(*partition, pieces, ancestors, depth);
        if (is_outermost) search_budget_.reset();
        return subtree;
    }
    return add_node(*partition, pieces, ancestors, depth);
}

Subtree Builder::build_part(Pieces& pieces, std::size_t both_halves, const Ancestor* ancestors, std::size_t depth) {
    const ProgressScope share(pieces.size(), both_halves);
    return build(pieces, ancestors, depth);
}

Subtree Builder::add_leaf(const Pieces& pieces, const Ancestor* ancestors) {
    const Level& level = job_->plan.level();
    const auto first = static_cast<std::uint32_t>(draft.edges.size());
    refuse_past_limit(level, first);
    add_leaf_edges(job_->plan, pieces, ancestors, job_->options.closed, draft.edges);
    const std::span<Edge> edges = std::span(draft.edges).subspan(first);
    Subtree leaf{.box = box_around(edges)};

    const OptionalId<SectorId> sector = job_->sectors.of_leaf(edges);
    if (!lead_with_sector(job_->plan.sectors(), edges, sector)) {
        leaf.stranded = 1;
        lead_with_sector(job_->plan.sectors(), edges, {});
        if (const std::optional<Edge> stand_in = job_->sectors.stand_in(*sector, edges.front(), job_->options.closed)) {
            draft.edges.insert(draft.edges.begin() + first, *stand_in);
        }
    }
    leaf.root = Child::of(draft.leaves.add({first, static_cast<std::uint32_t>(draft.edges.size()) - first}));
    return leaf;
}

Subtree Builder::add_node(RayId partition, Pieces& pieces, const Ancestor* ancestors, std::size_t depth) {
    if (depth == left_at_depth_.size()) left_at_depth_.emplace_back();
    Pieces& left = left_at_depth_[depth];
    divider_.divide(partition, pieces, left);
    const std::size_t fewer = std::min(pieces.size(), left.size());
    const bool is_paring = fewer * paring_ratio < std::max(pieces.size(), left.size());
    if (is_paring) release_spare_room(pieces.size() == fewer ? pieces : left);
    const std::array<Ancestor, 2> above = {{{partition, Hand::right, ancestors}, {partition, Hand::left, ancestors}}};
    std::array<Subtree, 2> halves;
    const std::size_t both = pieces.size() + left.size();
    if (fewer >= pieces_worth_a_thread && !is_paring) {
        halves = build_side_by_side(pieces, left, above, depth + 1);
    } else if (both >= pieces_worth_reporting) {
        halves = {build_part(pieces, both, &above.front(), depth + 1),
                  build_part(left, both, &above.back(), depth + 1)};
    } else {
        halves = {build(pieces, &above.front(), depth + 1), build(left, &above.back(), depth + 1)};
    }
    const NodeId node = draft.nodes.add(
        {partition_along(job_->plan.ray(partition)), {halves[0].box, halves[1].box}, {halves[0].root, halves[1].root}});
    return {Child::of(node), joined(halves[0].box, halves[1].box), halves[0].stranded + halves[1].stranded};
}

// Small cells have had their search by the time that their parent starts its own, so most are mended near the leaves.
Subtree Builder::add_node_by_search(RayId cheapest, Pieces& pieces, const Ancestor* ancestors, std::size_t depth) {
    const Pieces whole = pieces;
    const std::array sizes = {draft.edges.size(), draft.leaves.rows.size(), draft.nodes.rows.size()};
    Subtree best = add_node(cheapest, pieces, ancestors, depth);
    if (best.stranded == 0 || *search_budget_ < whole.size()) return best;

    std::vector<RayId> alternatives = chooser_.alternatives(whole, most_alternatives);
    if (const OptionalId<RayId> loop = chooser_.choose_misleading(whole))
        alternatives.insert(alternatives.begin(), *loop);
    for (const RayId alternative : alternatives) {
        if (best.stranded == 0 || *search_budget_ < whole.size()) break;
        *search_budget_ -= whole.size();
        pieces = whole;
        Builder trial(*job_, whole.size(), Role::trial);
        const Subtree tried = trial.add_node(alternative, pieces, ancestors, 0);
        if (tried.stranded >= best.stranded) continue;
        draft.edges.resize(sizes[0]);
        draft.leaves.rows.resize(sizes[1]);
        draft.nodes.rows.resize(sizes[2]);
        best = graft(draft, trial.draft, tried);
    }
    return best;
}

std::array<Subtree, 2> Builder::build_side_by_side(Pieces& right, Pieces& left, const std::array<Ancestor, 2>& above,
                                                   std::size_t depth) {
    std::array<Subtree, 2> halves;
    std::atomic<bool> right_done = false;
    std::optional<Draft> branch;
    const std::size_t both = right.size() + left.size();
    job_->pool->for_each(2, [&](std::size_t half) {
        if (half == 0) {
            halves[0] = build_part(right, both, &above.front(), depth);
            right_done = true;
        } else if (right_done) {
            halves[1] =
                build_part(left, both, &above.back(), depth);  // no thread was free, so there is nothing to graft
        } else {
            Builder helper(*job_, left.size(), role_);
            halves[1] = helper.build_part(left, both, &above.back(), 0);
            branch = std::move(helper.draft);
        }
    });
    if (branch) halves[1] = graft(draft, *branch, halves[1]);
    return halves;
}

}  // namespace cleave::detail::inline nodes::bsp
