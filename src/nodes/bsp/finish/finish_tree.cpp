#include "nodes/bsp/finish/finish_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "nodes/bsp/finish/partners.hpp"
#include "nodes/bsp/finish/trim_void_corners.hpp"

namespace cleave::detail::inline nodes::bsp {
namespace {

// One number for each position: an open-addressed hash table that adds split vertices to the tree.
class VertexNumbers {
public:
    VertexNumbers(const Level& level, Tree& tree) : level_(&level), tree_(&tree) {
        slots_.resize(std::bit_ceil(std::size_t{level.vertices.size()} * (tree.closed ? 4 : 2) + 2));
    }

    // Makes a vertex of the level known, unless an earlier one has its position.
    void offer(VertexId id) {
        OptionalId<VertexId>& slot = slot_for(level_->vertices[id]);
        if (!slot) fill(slot, id);
    }

    VertexId at(FixedPoint point) {
        OptionalId<VertexId>& slot = slot_for(point);
        if (slot) return *slot;
        const VertexId id{tree_->level_vertices + static_cast<std::uint32_t>(tree_->split_vertices.size())};
        tree_->split_vertices.push_back(point);
        fill(slot, id);
        return id;
    }

    // Starts to load what `at` will need, which in a large map is seldom in the cache.
    void expect(FixedPoint point) const { __builtin_prefetch(&slots_[home_of(point)]); }

private:
    [[nodiscard]] std::size_t home_of(FixedPoint point) const {
        const int shift = std::countl_zero(std::uint64_t{slots_.size()}) + 1;
        const auto key = std::bit_cast<std::uint64_t>(point);
        return ((key ^ (key >> 17)) * 0x9E37'79B9'7F4A'7C15U) >> shift;
    }

    OptionalId<VertexId>& slot_for(FixedPoint point) {
        std::size_t index = home_of(point);
        while (slots_[index] && !coincide(tree_->vertex(*level_, *slots_[index]), point))
            index = (index + 1) & (slots_.size() - 1);
        return slots_[index];
    }

    void fill(OptionalId<VertexId>& slot, VertexId id) {
        slot = id;
        if (++used_ * 2 <= slots_.size()) return;
        std::vector<OptionalId<VertexId>> old(slots_.size() * 2);
        old.swap(slots_);
        for (const OptionalId<VertexId> known : old) {
            if (known) slot_for(tree_->vertex(*level_, *known)) = known;
        }
    }

    const Level* level_;
    Tree* tree_;
    std::vector<OptionalId<VertexId>> slots_;
    std::size_t used_ = 0;
};

// A seg keeps its line's own vertices, even where another lies at the same place: a polyobject moves them.
void add_open_segs(const Level& level, const Draft& draft, Tree& tree) {
    tree.segs.rows.reserve(draft.edges.size());
    VertexNumbers numbers(level, tree);
    const auto end = [&](FixedPoint at, VertexId own) {
        return coincide(level.vertices[own], at) ? own : numbers.at(at);
    };
    // Edges come in no order, and this stays in the cache where whole Lines would not.
    std::vector<std::array<VertexId, 2>> line_ends(level.lines.size());
    std::ranges::transform(level.lines, line_ends.begin(), [](const Line& line) {
        return std::array{line.from, line.to};
    });
    for (const Edge& edge : draft.edges) {
        const std::array<VertexId, 2>& own = line_ends[number(edge.ray)];
        Seg& seg = tree.segs.rows.emplace_back();
        seg.from = end(edge.from, own[number(edge.facing)]);
        seg.to = edge.is_collapsed() ? seg.from : end(edge.to, own[1 - number(edge.facing)]);
        seg.line = edge.line();
        seg.facing = edge.facing;
    }
}

void add_closed_segs(const Level& level, const Draft& draft, const std::vector<OptionalId<SegId>>& partners,
                     Tree& tree) {
    tree.segs.rows.reserve(draft.edges.size());
    VertexNumbers numbers(level, tree);
    // Only those that lines use: a port may drop the others.
    std::vector<bool> used(level.vertices.size());
    for (const Line& line : level.lines) used[number(line.from)] = used[number(line.to)] = true;
    for (const VertexId id : level.vertices.ids()) {
        if (used[number(id)]) numbers.offer(id);
    }
    for (const Leaf& leaf : draft.leaves) {
        const VertexId start = numbers.at(draft.edges[leaf.first].from);
        VertexId from = start;
        for (std::uint32_t index = leaf.first; index < leaf.first + leaf.count; ++index) {
            const Edge& edge = draft.edges[index];
            numbers.expect(draft.edges[std::min<std::size_t>(index + 16, draft.edges.size() - 1)].to);
            const VertexId to = index + 1 < leaf.first + leaf.count ? numbers.at(edge.to) : start;
            Seg& seg = tree.segs.rows.emplace_back();
            seg.from = from;
            seg.to = to;
            seg.line = edge.is_real ? edge.line() : OptionalId<LineId>{};
            seg.partner = partners[index];
            seg.facing = edge.is_real ? edge.facing : Facing::front;
            from = to;
        }
    }
}

// Only the minisegs of a broken map do.
bool lacks_a_partner(const Draft& draft, const std::vector<OptionalId<SegId>>& partners) {
    for (std::size_t index = 0; index < partners.size(); ++index) {
        if (!partners[index] && !draft.edges[index].is_real) return true;
    }
    return false;
}

}  // namespace

Tree finish_tree(const Plan& plan, LazyRegions& regions, Draft draft, bool closed, ThreadPool& pool) {
    const Level& level = plan.level();
    Tree tree{.closed = closed, .level_vertices = level.vertices.size()};
    if (closed) {
        std::vector<OptionalId<SegId>> partners = pair_edges(plan, draft, pool);
        if (lacks_a_partner(draft, partners)) {
            pair_overlaps(plan, draft, partners);
            trim_spills(regions, draft, partners);
        }
        add_closed_segs(level, draft, partners, tree);
    } else {
        add_open_segs(level, draft, tree);
    }
    tree.leaves = std::move(draft.leaves);
    tree.nodes = std::move(draft.nodes);
    return tree;
}

}  // namespace cleave::detail::inline nodes::bsp
