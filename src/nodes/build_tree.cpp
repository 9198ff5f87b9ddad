#include "nodes/build_tree.hpp"

#include <algorithm>

#include "base/progress.hpp"
#include "level/builder_marks.hpp"
#include "nodes/bsp/builder.hpp"
#include "nodes/bsp/finish/finish_tree.hpp"
#include "nodes/bsp/pick/costs.hpp"
#include "nodes/bsp/polyobject_guards.hpp"

namespace cleave::detail::inline nodes {
namespace {

using namespace bsp;

Pieces whole_lines(const Job& job) {
    const Level& level = job.plan.level();
    const float usual_cut_cost = job.options.smallest ? dear_seg_cut_cost : seg_cut_cost;
    const LineMarks line_marks(level, job.options.honour_marks);
    Pieces pieces;
    pieces.reserve(level.lines.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const BuilderMarks marks = line_marks.of(line);
        const bool front = marks.front_segs && job.plan.sectors()[id].front();
        const bool back = marks.back_segs && job.plan.sectors()[id].back();
        const float cut_cost = marks.precious ? precious_cut_cost : usual_cut_cost;
        if ((!front && !back) || coincide(level.vertices[line.from], level.vertices[line.to])) continue;
        const int sides = int{front} + int{back};
        // Filled in where it lies: copying a record whose fields were only just stored stalls the CPU.
        Piece& piece = pieces.emplace_back();
        piece.ray = piece.plane = RayId{number(id)};
        piece.cut_cost = static_cast<float>(sides) * cut_cost;
        // A misleading line does not count as filling a hand, so partitions that leave it alone on one are avoided.
        piece.segs = static_cast<std::uint8_t>(job.sectors.misleads(id) ? 0 : sides);
        piece.kind = sides == 2 ? PieceKind::both_sides : PieceKind::wall;
        piece.facing = Facing::front;
        piece.whole_ends = 0;
        piece.start_at(Point::of(line.from), to_units(level.vertices[line.from]));
        piece.end_at(Point::of(line.to), to_units(level.vertices[line.to]));
        if (!front) piece = piece.reversed();
    }
    return pieces;
}

Draft draft_tree(const Job& job, LazyRegions& regions) {
    Pieces pieces = whole_lines(job);
    if (pieces.empty()) {
        throw Error(job.plan.level().origin, "no line has both a length and a side, so there is nothing to build");
    }
    if (job.options.protect_polyobjects) add_polyobject_guards(job.plan, regions, pieces);
    const ProgressScope dividing(0.8);
    Builder builder(job, pieces.size(), Builder::Role::main);
    builder.build(pieces, nullptr, 0);
    refuse_past_limit(job.plan.level(), builder.draft.edges.size());
    return std::move(builder.draft);
}

Tree tree_of_plan(const Plan& plan, const TreeOptions& options, ThreadPool& pool) {
    LazyRegions regions(plan.level());
    Draft draft = draft_tree({plan, TrueSectors(plan, regions), options, &pool}, regions);
    return finish_tree(plan, regions, std::move(draft), options.closed, pool);
}

bool has_lonely_miniseg(const Tree& tree) {
    return std::ranges::any_of(tree.segs, [](const Seg& seg) { return !seg.line && !seg.partner; });
}

// Whether as many sides arrive at each vertex as leave it. If not, no tree can pair all its minisegs.
bool sides_form_loops(const Plan& plan) {
    const Level& level = plan.level();
    std::vector<int> surplus(level.vertices.size());
    for (const LineId id : level.lines.ids()) {
        const int forward = (plan.sectors()[id].front() ? 1 : 0) - (plan.sectors()[id].back() ? 1 : 0);
        surplus[number(level.lines[id].from)] -= forward;
        surplus[number(level.lines[id].to)] += forward;
    }
    return std::ranges::all_of(surplus, [](int each) { return each == 0; });
}

}  // namespace

Tree build_tree(const Level& level, const TreeOptions& options, ThreadPool& pool) {
    const Plan plan(level);
    Tree tree = tree_of_plan(plan, options, pool);
    if (plan.tolerance() == 0 || !has_lonely_miniseg(tree) || !sides_form_loops(plan)) return tree;

    // On a very fine curve, walls that truly bend are within the tolerance of each other, and cells fail to meet.
    try {
        Tree literal = tree_of_plan(Plan(level, Fractions::literal), options, pool);
        if (!has_lonely_miniseg(literal)) return literal;
    } catch (const Error&) {
        return tree;  // the literal one is past the limit of segs
    }
    return tree;
}

}  // namespace cleave::detail::inline nodes
