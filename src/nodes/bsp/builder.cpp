// Binary space partitioning with autopartitions (Fuchs, Kedem and Naylor, "On Visible Surface Generation by A Priori
// Tree Structures", 1980). Each partition is the cheapest of a sample of the segs' own lines.
#include "nodes/bsp/builder.hpp"

#include <algorithm>
#include <atomic>

#include "base/progress.hpp"
#include "nodes/bsp/finish/subsector_segs.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

// Below this, handing a subtree to another thread costs more than it saves.
constexpr std::size_t segs_worth_a_thread = 400;
// Progress is reported, and cancellation checked, in cells of at least this size.
constexpr std::size_t segs_worth_reporting = 200;
// A split is lopsided if one half is this many times smaller than the other. Nested shapes give hundreds of such splits
// in a row, and to copy or keep a full-size buffer at each depth would cost far more than the tree.
constexpr std::size_t lopsided_ratio = 8;
// A search builds the cell once for each alternative, so both are bounded.
constexpr std::size_t most_segs_searched = 400;
constexpr std::size_t most_alternatives = 32;
constexpr std::size_t most_rebuilds = 100;  // of the outermost searched cell, counting all the searches within it

Box box_around(std::span<const LeafSeg> segs) {
    Bounds box{segs.front().from, segs.front().from};
    for (const LeafSeg& seg : segs) box = bounds_union(box, bounds_of(seg.from, seg.to));
    const auto [low, high] = box;
    const auto down = [](Fixed value) { return static_cast<std::int16_t>(value >> 16); };
    const auto up = [](Fixed value) {
        return static_cast<std::int16_t>(
            std::min<std::int64_t>((std::int64_t{value} + fixed_one - 1) >> 16, INT16_MAX));
    };
    return {.top = up(high.y), .bottom = down(low.y), .left = down(low.x), .right = up(high.x)};
}

void release_spare_capacity(BuildSegs& segs) {
    if (segs.capacity() > lopsided_ratio * std::max(segs.size(), segs_worth_a_thread / 4)) {
        segs = BuildSegs(segs.begin(), segs.end());
    }
}

CellKey key_of_cell(const PartitionGeometry& geometry, const Ancestor* cell) {
    if (cell == nullptr) return CellKey::root;
    return key_of_child(key_of_cell(geometry, cell->parent), partition_along(geometry.divline(cell->divline)),
                        cell->side == LineSide::right ? 0 : 1);
}

// Appends a subtree that was built separately to `raw`, where a sequential build would have put it.
Subtree append_subtree(RawTree& raw, const RawTree& branch, Subtree subtree) {
    const auto segs = static_cast<std::uint32_t>(raw.segs.size());
    const std::uint32_t subsectors = raw.subsectors.size();
    const std::uint32_t nodes = raw.nodes.size();
    const auto moved = [&](Child child) { return Child{child.code + (child.is_subsector() ? subsectors : nodes)}; };
    raw.segs.insert(raw.segs.end(), branch.segs.begin(), branch.segs.end());
    for (const Subsector& subsector : branch.subsectors) raw.subsectors.add({subsector.first + segs, subsector.count});
    for (const Node& node : branch.nodes) {
        raw.nodes.add({node.partition, node.boxes, {moved(node.children[0]), moved(node.children[1])}});
    }
    if (branch.watched) raw.watched = branch.watched;
    subtree.root = moved(subtree.root);
    return subtree;
}

}  // namespace

Builder::Builder(const BuildContext& context, std::size_t segs, Role role)
    : context_(&context),
      role_(role),
      picker_(context.geometry, context.options.kernel),
      splitter_(context.geometry, context.options.is_gl),
      lookahead_(context.geometry, context.options.kernel, context.options.is_gl) {
    raw.segs.reserve(segs * (context.options.is_gl ? 4 : 2));
    raw.subsectors.rows.reserve(segs * 2 / 3);
    raw.nodes.rows.reserve(segs * 2 / 3);
}

Subtree Builder::build(BuildSegs& segs, const Ancestor* ancestors, std::size_t depth) {
    return context_->options.watch ? build_watching(segs, ancestors, depth)
                                   : build_cell(segs, ancestors, depth, nullptr);
}

Subtree Builder::build_watching(BuildSegs& segs, const Ancestor* ancestors, std::size_t depth) {
    if (key_of_cell(context_->geometry, ancestors) != context_->options.watch)
        return build_cell(segs, ancestors, depth, nullptr);
    const auto visit = std::make_shared<CellVisit>(CellVisit{.segs = segs});
    const Subtree subtree = build_cell(segs, ancestors, depth, visit.get());
    if (!subtree.root.is_subsector()) raw.watched = visit;
    return subtree;
}

Subtree Builder::build_cell(BuildSegs& segs, const Ancestor* ancestors, std::size_t depth, CellVisit* visit) {
    OptionalId<DivlineId> partition =
        role_ == Role::trial ? picker_.pick_self_referencing(segs, visit) : OptionalId<DivlineId>{};
    if (visit != nullptr) visit->took_self_referencing = static_cast<bool>(partition);
    if (!partition) partition = picker_.pick(segs, visit);
    if (!partition) return add_subsector(segs, ancestors);
    if (role_ == Role::main && context_->options.smallest) partition = lookahead_.pick(segs, *partition, visit);
    if (const PartitionChoices* choices = context_->options.choices; choices != nullptr && role_ == Role::main) {
        if (const auto choice = choices->find(key_of_cell(context_->geometry, ancestors)); choice != choices->end())
            partition = picker_.pick_other(segs, choice->second, *partition);
    }
    if (visit != nullptr) visit->partition = visit->first_choice = *partition;
    if (role_ == Role::main && segs.size() <= most_segs_searched &&
        context_->self_references.any_self_referencing(segs)) {
        const bool is_outermost = !search_budget_;
        if (is_outermost) search_budget_ = most_rebuilds * segs.size();
        const Subtree subtree = add_node_by_search(*partition, segs, ancestors, depth, visit);
        if (is_outermost) search_budget_.reset();
        return subtree;
    }
    return add_node(*partition, segs, ancestors, depth);
}

Subtree Builder::build_part(BuildSegs& segs, std::size_t both_halves, const Ancestor* ancestors, std::size_t depth) {
    const ProgressScope progress(segs.size(), both_halves);
    return build(segs, ancestors, depth);
}

Subtree Builder::add_subsector(const BuildSegs& segs, const Ancestor* ancestors) {
    const Level& level = context_->geometry.level();
    const auto first = static_cast<std::uint32_t>(raw.segs.size());
    check_seg_limit(level, first);
    add_subsector_segs(context_->geometry, segs, ancestors, context_->options.is_gl, raw.segs);
    const std::span<LeafSeg> leaf_segs = std::span(raw.segs).subspan(first);
    Subtree subsector{.box = box_around(leaf_segs)};

    const OptionalId<SectorId> sector = context_->self_references.of_subsector(leaf_segs);
    if (!start_with_sector(context_->geometry, leaf_segs, sector)) {
        subsector.wrong_sector = 1;
        start_with_sector(context_->geometry, leaf_segs, {});
        if (const std::optional<LeafSeg> dummy =
                context_->self_references.dummy_seg(*sector, leaf_segs.front(), context_->options.is_gl)) {
            raw.segs.insert(raw.segs.begin() + first, *dummy);
        }
    }
    subsector.root = Child::of(raw.subsectors.add({first, static_cast<std::uint32_t>(raw.segs.size()) - first}));
    return subsector;
}

Subtree Builder::add_node(DivlineId partition, BuildSegs& segs, const Ancestor* ancestors, std::size_t depth) {
    if (depth == left_at_depth_.size()) left_at_depth_.emplace_back();
    BuildSegs& left = left_at_depth_[depth];
    splitter_.split(partition, segs, left);
    const std::size_t fewer = std::min(segs.size(), left.size());
    const bool is_lopsided = fewer * lopsided_ratio < std::max(segs.size(), left.size());
    if (is_lopsided) release_spare_capacity(segs.size() == fewer ? segs : left);
    const std::array<Ancestor, 2> above = {
        {{partition, LineSide::right, ancestors}, {partition, LineSide::left, ancestors}}};
    std::array<Subtree, 2> halves;
    const std::size_t both = segs.size() + left.size();
    if (fewer >= segs_worth_a_thread && !is_lopsided) {
        halves = build_in_parallel(segs, left, above, depth + 1);
    } else if (both >= segs_worth_reporting) {
        halves = {build_part(segs, both, &above.front(), depth + 1), build_part(left, both, &above.back(), depth + 1)};
    } else {
        halves = {build(segs, &above.front(), depth + 1), build(left, &above.back(), depth + 1)};
    }
    const NodeId node = raw.nodes.add({partition_along(context_->geometry.divline(partition)),
                                       {halves[0].box, halves[1].box},
                                       {halves[0].root, halves[1].root}});
    return {Child::of(node), box_union(halves[0].box, halves[1].box), halves[0].wrong_sector + halves[1].wrong_sector};
}

// Small cells are searched before their parents, so most faults are fixed near the bottom of the tree.
Subtree Builder::add_node_by_search(DivlineId cheapest, BuildSegs& segs, const Ancestor* ancestors, std::size_t depth,
                                    CellVisit* visit) {
    const BuildSegs whole = segs;
    const std::array sizes = {raw.segs.size(), raw.subsectors.rows.size(), raw.nodes.rows.size()};
    const std::shared_ptr<const CellVisit> watched_before = raw.watched;
    Subtree best = add_node(cheapest, segs, ancestors, depth);
    if (best.wrong_sector == 0 || *search_budget_ < whole.size()) return best;

    if (visit != nullptr) visit->was_searched = true;
    std::vector<DivlineId> alternatives = picker_.alternatives(whole, most_alternatives, false, visit);
    if (const OptionalId<DivlineId> loop = picker_.pick_self_referencing(whole, visit))
        alternatives.insert(alternatives.begin(), *loop);
    for (const DivlineId alternative : alternatives) {
        if (best.wrong_sector == 0 || *search_budget_ < whole.size()) break;
        *search_budget_ -= whole.size();
        segs = whole;
        Builder trial(*context_, whole.size(), Role::trial);
        const Subtree tried = trial.add_node(alternative, segs, ancestors, 0);
        if (tried.wrong_sector >= best.wrong_sector) continue;
        raw.segs.resize(sizes[0]);
        raw.subsectors.rows.resize(sizes[1]);
        raw.nodes.rows.resize(sizes[2]);
        raw.watched = watched_before;
        best = append_subtree(raw, trial.raw, tried);
        if (visit != nullptr) visit->partition = alternative;
    }
    return best;
}

std::array<Subtree, 2> Builder::build_in_parallel(BuildSegs& right, BuildSegs& left,
                                                  const std::array<Ancestor, 2>& above, std::size_t depth) {
    std::array<Subtree, 2> halves;
    std::atomic<bool> right_done = false;
    std::optional<RawTree> branch;
    const std::size_t both = right.size() + left.size();
    context_->pool->for_each(2, [&](std::size_t half) {
        if (half == 0) {
            halves[0] = build_part(right, both, &above.front(), depth);
            right_done = true;
        } else if (right_done) {
            halves[1] = build_part(left, both, &above.back(), depth);  // no thread was free, so it is built in place
        } else {
            Builder helper(*context_, left.size(), role_);
            halves[1] = helper.build_part(left, both, &above.back(), 0);
            branch = std::move(helper.raw);
        }
    });
    if (branch) halves[1] = append_subtree(raw, *branch, halves[1]);
    return halves;
}

}  // namespace cleave::detail::inline nodes::bsp
