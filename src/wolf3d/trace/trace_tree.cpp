#include "wolf3d/trace/trace_tree.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace cleave::detail::inline wolf3d {
namespace {

enum class SegSide : std::uint8_t { high, low, across };

SegSide seg_side(const TraceSeg& seg, TraceLine line) {
    if (seg.vertical() == line.vertical) {
        const bool high = seg.plane == line.plane ? seg.faces_high() : seg.plane > line.plane;
        return high ? SegSide::high : SegSide::low;
    }
    if (seg.max <= line.plane) return SegSide::low;
    return seg.min >= line.plane ? SegSide::high : SegSide::across;
}

TraceScore score_trace_line(const std::vector<TraceSeg>& segs, TraceLine line) {
    TraceScore score{.line = line};
    for (const TraceSeg& seg : segs) {
        const SegSide side = seg_side(seg, line);
        score.high += side != SegSide::low ? 1 : 0;
        score.low += side != SegSide::high ? 1 : 0;
        score.cuts += side == SegSide::across ? 1 : 0;
    }
    return score;
}

// The high side and the low. Their lists are reversed, as in MAPTRACE, whose choices depend on the order.
std::pair<TraceBranch, TraceBranch> split_branch(const TraceBranch& branch, TraceLine line) {
    TraceBranch high{.box = branch.box, .depth = branch.depth + 1};
    TraceBranch low = high;
    (line.vertical ? high.box.west : high.box.north) = line.plane;
    (line.vertical ? low.box.east : low.box.south) = line.plane;
    for (const auto& seg : std::views::reverse(branch.segs)) {
        const SegSide side = seg_side(seg, line);
        if (side != SegSide::low) high.segs.push_back(seg);
        if (side != SegSide::high) low.segs.push_back(seg);
        if (side == SegSide::across) high.segs.back().min = low.segs.back().max = line.plane;
    }
    return {std::move(high), std::move(low)};
}

TraceBranchId grow_branch(TraceTree& tree, TraceBranch branch, const TraceLinePicker& pick) {
    const std::optional<TraceLine> line = pick(branch.segs, branch.depth);
    if (!line) {
        tree.segs += static_cast<int>(branch.segs.size());
        tree.depth = std::max(tree.depth, branch.depth);
        return tree.branches.add(std::move(branch));
    }
    branch.split = score_trace_line(branch.segs, *line);
    ++tree.nodes;
    tree.cuts += branch.split->cuts;
    auto [high, low] = split_branch(branch, *line);
    const TraceBranchId id = tree.branches.add(std::move(branch));
    const TraceBranchId high_id = grow_branch(tree, std::move(high), pick);
    const TraceBranchId low_id = grow_branch(tree, std::move(low), pick);
    tree.branches[id].high = high_id;
    tree.branches[id].low = low_id;
    return id;
}

std::optional<TraceLine> pick_as_maptrace(const std::vector<TraceSeg>& segs, int /*depth*/) {
    const std::vector<TraceCandidate> candidates = maptrace_candidates(segs);
    const auto winner = std::ranges::find(candidates, TraceVerdict::wins, &TraceCandidate::verdict);
    return winner == candidates.end() ? std::nullopt : std::optional(winner->score.line);
}

}  // namespace

std::vector<TraceScore> score_trace_lines(const std::vector<TraceSeg>& segs) {
    std::vector<TraceScore> scores;
    for (const TraceSeg& seg : segs) {
        if (std::ranges::find(scores, seg.line(), &TraceScore::line) == scores.end())
            scores.push_back(score_trace_line(segs, seg.line()));
    }
    return scores;
}

// This is not a true minimum: a line with fewer cuts but no better balance loses to an earlier one.
std::vector<TraceCandidate> maptrace_candidates(const std::vector<TraceSeg>& segs) {
    std::vector<TraceCandidate> candidates;
    std::optional<std::size_t> leader;
    for (const TraceScore& score : score_trace_lines(segs)) {
        TraceCandidate next{.score = score, .verdict = TraceVerdict::led, .figure = std::min(score.high, score.low)};
        if (next.figure == 0) continue;
        if (leader && score.cuts > candidates[*leader].score.cuts) {
            next.verdict = TraceVerdict::more_cuts;
        } else if (leader && next.figure <= candidates[*leader].figure) {
            next.verdict = TraceVerdict::no_more_even;
        } else {
            leader = candidates.size();
        }
        candidates.push_back(next);
    }
    if (leader) candidates[*leader].verdict = TraceVerdict::wins;
    return candidates;
}

TraceTree grow_trace_tree(const std::vector<TraceSeg>& segs, const TraceLinePicker& pick) {
    TraceTree tree;
    grow_branch(tree, {.segs = segs}, pick);
    return tree;
}

TraceTree compat_trace_tree(const std::vector<TraceSeg>& segs) {
    return grow_trace_tree(segs, pick_as_maptrace);
}

}  // namespace cleave::detail::inline wolf3d
