#include "bsp/build_tree.hpp"

#include "bsp/builder.hpp"
#include "bsp/costs.hpp"
#include "bsp/finish.hpp"
#include "bsp/guards.hpp"
#include "level/builder_marks.hpp"

namespace cleave {
namespace {

using namespace bsp;

Pieces whole_lines(const Job& job) {
    const Level& level = job.plan.level();
    const float usual_cut_cost = job.options.smallest ? dear_seg_cut_cost : seg_cut_cost;
    Pieces pieces;
    pieces.reserve(level.lines.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const BuilderMarks marks = builder_marks(level, line, job.options.honour_marks);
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
        piece.start_at(Point::of(line.from), position_of(level.vertices[line.from]));
        piece.end_at(Point::of(line.to), position_of(level.vertices[line.to]));
        if (!front) piece = piece.reversed();
    }
    return pieces;
}

Draft draft_tree(const Job& job) {
    Pieces pieces = whole_lines(job);
    if (pieces.empty()) {
        throw Error(job.plan.level().origin, "no line has both a length and a side, so there is nothing to build");
    }
    if (job.options.protect_polyobjects) add_polyobject_guards(job.plan, pieces);
    Builder builder(job, pieces.size(), Builder::Role::main);
    builder.build(pieces, nullptr, 0);
    refuse_past_limit(job.plan.level(), builder.draft.edges.size());
    return std::move(builder.draft);
}

}  // namespace

Tree build_tree(const Level& level, const TreeOptions& options, Workers& workers) {
    const Plan plan(level);
    return finish_tree(plan, draft_tree({plan, TrueSectors(plan), options, &workers}), options.closed, workers);
}

}  // namespace cleave
