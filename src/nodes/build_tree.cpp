#include "nodes/build_tree.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "level/builder_hints.hpp"
#include "nodes/bsp/builder.hpp"
#include "nodes/bsp/finish/finish_tree.hpp"
#include "nodes/bsp/pick/costs.hpp"
#include "nodes/bsp/polyobject_guards.hpp"

namespace cleave::detail::inline nodes {
namespace {

using namespace bsp;

BuildSegs initial_segs(const BuildContext& context) {
    const Level& level = context.geometry.level();
    const float usual_split_cost = context.options.smallest ? small_tree_split_cost : seg_split_cost;
    const LineHints line_marks(level, context.options.honour_marks);
    BuildSegs segs;
    segs.reserve(level.lines.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const BuilderHints marks = line_marks.of(line);
        const bool front = marks.front_segs && context.geometry.sectors()[id].front();
        const bool back = marks.back_segs && context.geometry.sectors()[id].back();
        const float split_cost = marks.precious ? precious_split_cost : usual_split_cost;
        if ((!front && !back) || coincide(level.vertices[line.from], level.vertices[line.to])) continue;
        const int sides = int{front} + int{back};
        // Filled in place: copying a record whose fields were only just stored stalls the CPU.
        BuildSeg& seg = segs.emplace_back();
        seg.divline = seg.plane = DivlineId{number(id)};
        seg.split_cost = static_cast<float>(sides) * split_cost;
        // A self-referencing line does not make a side non-empty, so partitions that leave it alone on one are avoided.
        seg.real_segs = static_cast<std::uint8_t>(context.self_references.is_self_referencing(id) ? 0 : sides);
        seg.kind = sides == 2 ? SegKind::two_sided : SegKind::one_sided;
        seg.facing = Facing::front;
        seg.run_between(level, line.from, line.to);
        if (!front) seg = seg.reversed();
    }
    return segs;
}

RawTree build_raw_tree(const BuildContext& context, LazyRegions& regions) {
    BuildSegs segs = initial_segs(context);
    if (segs.empty()) {
        throw Error(context.geometry.level().origin,
                    "no line has both a length and a side, so there is nothing to build");
    }
    if (context.options.protect_polyobjects) add_polyobject_guards(context.geometry, regions, segs);
    const ProgressScope progress(0.8);
    Builder builder(context, segs.size(), Builder::Role::main);
    builder.build(segs, nullptr, 0);
    check_seg_limit(context.geometry.level(), builder.raw.segs.size());
    return std::move(builder.raw);
}

WatchedTree build_with(const PartitionGeometry& geometry, const TreeOptions& options, ThreadPool& pool) {
    LazyRegions regions(geometry);
    RawTree raw = build_raw_tree({geometry, SelfReferences(geometry, regions), options, &pool}, regions);
    std::optional<SplitAccount> split;
    if (raw.watched) split = account_of(geometry, *raw.watched);
    // Finishing changes no node, so the account still holds.
    return {finish_tree(geometry, regions, std::move(raw), options.is_gl, pool), std::move(split)};
}

bool has_unpaired_miniseg(const Tree& tree) {
    return std::ranges::any_of(tree.segs, [](const Seg& seg) { return !seg.line && !seg.partner; });
}

// Whether as many sides arrive at each vertex as leave it. If not, no tree can pair all its minisegs.
bool sides_form_loops(const PartitionGeometry& geometry) {
    const Level& level = geometry.level();
    std::vector<int> surplus(level.vertices.size());
    for (const LineId id : level.lines.ids()) {
        const int forward = (geometry.sectors()[id].front() ? 1 : 0) - (geometry.sectors()[id].back() ? 1 : 0);
        surplus[number(level.lines[id].from)] -= forward;
        surplus[number(level.lines[id].to)] += forward;
    }
    return std::ranges::all_of(surplus, [](int each) { return each == 0; });
}

}  // namespace

Tree build_tree(const Level& level, const TreeOptions& options, ThreadPool& pool) {
    return build_watched_tree(level, options, pool).tree;
}

WatchedTree build_watched_tree(const Level& level, const TreeOptions& options, ThreadPool& pool) {
    const PartitionGeometry geometry(level);
    WatchedTree built = build_with(geometry, options, pool);
    if (geometry.tolerance() == 0 || !has_unpaired_miniseg(built.tree) || !sides_form_loops(geometry)) return built;

    // On a very fine curve, walls that really bend are within the tolerance of each other, and cells fail to meet.
    try {
        WatchedTree strict = build_with(PartitionGeometry(level, FractionMode::strict), options, pool);
        if (!has_unpaired_miniseg(strict.tree)) return strict;
    } catch (const Error&) {
        return built;  // the exact one has too many segs
    }
    return built;
}

}  // namespace cleave::detail::inline nodes
