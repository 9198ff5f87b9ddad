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
        slots_.resize(std::bit_ceil(std::size_t{level.vertices.size()} * (tree.is_gl ? 4 : 2) + 2));
    }

    // Registers a vertex of the level, unless an earlier one has its position.
    void add(VertexId id) {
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

    // In a large map the slot that `at` will need is seldom in the cache.
    void prefetch(FixedPoint point) const { __builtin_prefetch(&slots_[hash_slot(point)]); }

private:
    [[nodiscard]] std::size_t hash_slot(FixedPoint point) const {
        const int shift = std::countl_zero(std::uint64_t{slots_.size()}) + 1;
        const auto key = std::bit_cast<std::uint64_t>(point);
        return ((key ^ (key >> 17)) * 0x9E37'79B9'7F4A'7C15U) >> shift;
    }

    OptionalId<VertexId>& slot_for(FixedPoint point) {
        std::size_t index = hash_slot(point);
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
void add_normal_segs(const Level& level, const RawTree& raw, Tree& tree) {
    tree.segs.rows.reserve(raw.segs.size());
    VertexNumbers numbers(level, tree);
    const auto end = [&](FixedPoint at, VertexId own) {
        return coincide(level.vertices[own], at) ? own : numbers.at(at);
    };
    // Segs come in no order, and this stays in the cache where whole Lines would not.
    std::vector<std::array<VertexId, 2>> line_ends(level.lines.size());
    std::ranges::transform(level.lines, line_ends.begin(), [](const Line& line) {
        return std::array{line.from, line.to};
    });
    for (const LeafSeg& leaf_seg : raw.segs) {
        const std::array<VertexId, 2>& own = line_ends[number(leaf_seg.divline)];
        Seg& seg = tree.segs.rows.emplace_back();
        seg.from = end(leaf_seg.from, own[number(leaf_seg.facing)]);
        seg.to = leaf_seg.is_collapsed() ? seg.from : end(leaf_seg.to, own[1 - number(leaf_seg.facing)]);
        seg.line = leaf_seg.line();
        seg.facing = leaf_seg.facing;
    }
}

void add_gl_segs(const Level& level, const RawTree& raw, const std::vector<OptionalId<SegId>>& partners, Tree& tree) {
    tree.segs.rows.reserve(raw.segs.size());
    VertexNumbers numbers(level, tree);
    // Only those that lines use: a port may drop the others.
    std::vector<bool> used(level.vertices.size());
    for (const Line& line : level.lines) used[number(line.from)] = used[number(line.to)] = true;
    for (const VertexId id : level.vertices.ids()) {
        if (used[number(id)]) numbers.add(id);
    }
    for (const Subsector& subsector : raw.subsectors) {
        const VertexId start = numbers.at(raw.segs[subsector.first].from);
        VertexId from = start;
        for (std::uint32_t index = subsector.first; index < subsector.first + subsector.count; ++index) {
            const LeafSeg& leaf_seg = raw.segs[index];
            numbers.prefetch(raw.segs[std::min<std::size_t>(index + 16, raw.segs.size() - 1)].to);
            const VertexId to = index + 1 < subsector.first + subsector.count ? numbers.at(leaf_seg.to) : start;
            Seg& seg = tree.segs.rows.emplace_back();
            seg.from = from;
            seg.to = to;
            seg.line = leaf_seg.is_real ? leaf_seg.line() : OptionalId<LineId>{};
            seg.partner = partners[index];
            seg.facing = leaf_seg.is_real ? leaf_seg.facing : Facing::front;
            from = to;
        }
    }
}

// Only the minisegs of a broken map do.
bool has_miniseg_without_partner(const RawTree& raw, const std::vector<OptionalId<SegId>>& partners) {
    for (std::size_t index = 0; index < partners.size(); ++index) {
        if (!partners[index] && !raw.segs[index].is_real) return true;
    }
    return false;
}

}  // namespace

Tree finish_tree(const PartitionGeometry& geometry, LazyRegions& regions, RawTree raw, bool is_gl, ThreadPool& pool) {
    const Level& level = geometry.level();
    Tree tree{.is_gl = is_gl, .level_vertices = level.vertices.size()};
    if (is_gl) {
        std::vector<OptionalId<SegId>> partners = pair_segs(geometry, raw, pool);
        if (has_miniseg_without_partner(raw, partners)) {
            pair_overlaps(geometry, raw, partners);
            trim_void_corners(regions, raw, partners);
        }
        add_gl_segs(level, raw, partners, tree);
    } else {
        add_normal_segs(level, raw, tree);
    }
    tree.subsectors = std::move(raw.subsectors);
    tree.nodes = std::move(raw.nodes);
    return tree;
}

}  // namespace cleave::detail::inline nodes::bsp
