// Nested rollouts, memoised by box. With axis-parallel lines, the segs that reach a branch depend only on its box and
// not on the order of the lines above, so the result for a box serves every other way of arriving at it.
#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "wolf3d/trace/trace_tree.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

constexpr std::size_t deepest_search = 15;
// How many lines of a box are built out at each effort, with the effort below; the best is then built out with the
// same. Trying more finds under one cut in a hundred.
constexpr std::array<std::size_t, 3> lines_tried = {2, 6, 12};

// A seg or a box, by its first and last place along x and y. Place 2p is just below plane p and 2p + 1 just above it,
// so a seg lies on the side of its line that it faces, and no case is special.
struct SearchSpan {
    std::array<std::int16_t, 2> first{}, last{};
    bool is_jamb = false;
};

using SearchSpans = std::vector<SearchSpan>;

struct SearchLine {
    std::uint8_t axis = 0, plane = 0;  // axis 0 is x

    [[nodiscard]] TraceLine traced() const { return {.vertical = axis == 0, .plane = plane}; }
    bool operator==(const SearchLine&) const = default;
};

std::int16_t place_below(int plane) {
    return static_cast<std::int16_t>(2 * plane);
}

std::int16_t place_above(int plane) {
    return static_cast<std::int16_t>(2 * plane + 1);
}

SearchSpans search_spans(const std::vector<TraceSeg>& segs) {
    SearchSpans spans;
    for (const TraceSeg& seg : segs) {
        const std::size_t across = seg.vertical() ? 0 : 1;
        SearchSpan& span = spans.emplace_back();
        span.first[across] = span.last[across] = seg.faces_high() ? place_above(seg.plane) : place_below(seg.plane);
        span.first[1 - across] = place_above(seg.min);
        span.last[1 - across] = place_below(seg.max);
        span.is_jamb = seg.texture == jamb_texture;
    }
    return spans;
}

SearchSpan bounds_of_spans(const SearchSpans& spans) {
    SearchSpan bounds = spans.front();
    for (const SearchSpan& span : spans) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            bounds.first[axis] = std::min(bounds.first[axis], span.first[axis]);
            bounds.last[axis] = std::max(bounds.last[axis], span.last[axis]);
        }
    }
    return bounds;
}

void split_spans(const SearchSpans& spans, SearchLine line, SearchSpans& high, SearchSpans& low) {
    const std::int16_t below = place_below(line.plane);
    const std::int16_t above = place_above(line.plane);
    high.clear();
    low.clear();
    for (const SearchSpan& span : spans) {
        if (span.last[line.axis] >= above)
            high.emplace_back(span).first[line.axis] = std::max(span.first[line.axis], above);
        if (span.first[line.axis] <= below)
            low.emplace_back(span).last[line.axis] = std::min(span.last[line.axis], below);
    }
}

struct EstimatedLine {
    int estimate = 0;
    SearchLine line;

    bool operator<(const EstimatedLine& other) const {
        if (estimate != other.estimate) return estimate < other.estimate;
        return line.axis != other.line.axis ? line.axis < other.line.axis : line.plane < other.line.plane;
    }
};

// Appends the segs' lines on one axis that have segs on both sides, counting them all in one sweep.
void estimate_lines(const SearchSpans& spans, const SearchSpan& bounds, std::uint8_t axis,
                    std::vector<EstimatedLine>& lines) {
    struct AtPlane {
        std::int16_t begun = 0, ended = 0, jambs = 0;
        bool has_seg = false;
    };
    std::array<AtPlane, 2 * trace_side + 2> planes;
    const auto plane_after = [](int place) { return static_cast<std::size_t>(place + 1) / 2; };
    for (const SearchSpan& span : spans) {
        AtPlane& begin = planes[plane_after(span.first[axis])];
        AtPlane& end = planes[plane_after(span.last[axis])];
        ++begin.begun;
        ++end.ended;
        if (span.first[axis] == span.last[axis]) planes[static_cast<std::size_t>(span.first[axis]) / 2].has_seg = true;
        // Its door will cut a jamb in the middle sooner or later, so that cut counts against no line.
        if (span.is_jamb && &begin != &end) ++begin.jambs;
    }
    int low = 0;
    int high = static_cast<int>(spans.size());
    for (std::size_t plane = plane_after(bounds.first[axis]); plane < plane_after(bounds.last[axis]); ++plane) {
        low += planes[plane].begun;
        high -= planes[plane].ended;
        if (!planes[plane].has_seg) continue;
        const int cuts = low + high - static_cast<int>(spans.size()) - planes[plane].jambs;
        lines.push_back(
            {cut_in_balance * cuts + std::max(high - low, low - high), {axis, static_cast<std::uint8_t>(plane)}});
    }
}

// For each number of nodes that may lie on a path through a box.
using SearchCosts = std::array<int, deepest_search + 1>;

// The best that is known for a box.
struct SearchedBox {
    SearchCosts cost{};
    std::array<SearchLine, deepest_search + 1> line{};
    int effort = -1;  // the greatest spent on it
    bool is_leaf = false;
};

TraceVerdict losing_verdict(std::optional<int> trial, int best) {
    if (!trial) return TraceVerdict::untried;
    if (*trial == best) return TraceVerdict::ties;
    return *trial >= too_deep_cost ? TraceVerdict::too_deep : TraceVerdict::costs_more;
}

class BoxSearch {
public:
    explicit BoxSearch(bool keeps_trials) : keeps_trials_(keeps_trials) {}

    // `depth_left` is the number of nodes that a path through the box may have.
    const SearchedBox& search(const SearchSpans& spans, int effort, std::size_t depth_left, std::size_t nesting = 0) {
        const SearchSpan bounds = bounds_of_spans(spans);
        SearchedBox& box = boxes_[key(bounds)];
        if (box.is_leaf || box.effort >= effort) return box;

        if (nesting == scratch_.size()) scratch_.emplace_back();
        std::vector<EstimatedLine>& lines = scratch_[nesting].lines;
        lines.clear();
        estimate_lines(spans, bounds, 0, lines);
        estimate_lines(spans, bounds, 1, lines);
        box.is_leaf = lines.empty();
        if (box.is_leaf) return box;

        if (box.effort < 0) box.cost.fill(std::numeric_limits<int>::max());
        box.effort = effort;
        const std::span tried(lines.data(), std::min(lines.size(), lines_tried[static_cast<std::size_t>(effort)]));
        std::ranges::partial_sort(lines, lines.begin() + std::ssize(tried), std::less<>());
        for (const EstimatedLine& estimated : tried)
            try_line(box, spans, estimated.line, std::max(effort - 1, 0), depth_left, nesting);
        if (effort > 0) try_line(box, spans, box.line[depth_left], effort, depth_left, nesting);
        return box;
    }

    // How `box` came by its line, if trials are kept. `segs` are those that reach it.
    std::vector<TraceCandidate> candidates(const SearchedBox& box, const std::vector<TraceSeg>& segs,
                                           std::size_t depth_left) {
        const SearchSpans spans = search_spans(segs);
        const std::vector<TraceScore> scores = score_trace_lines(segs);
        std::vector<EstimatedLine> lines;
        estimate_lines(spans, bounds_of_spans(spans), 0, lines);
        estimate_lines(spans, bounds_of_spans(spans), 1, lines);
        std::ranges::sort(lines, std::less<>());

        std::vector<TraceCandidate> all;
        for (const EstimatedLine& estimated : lines) {
            const std::optional<int> trial = least_trial(box, estimated.line, depth_left);
            const bool wins = estimated.line == box.line[depth_left];
            all.push_back({.score = *std::ranges::find(scores, estimated.line.traced(), &TraceScore::line),
                           .verdict = wins ? TraceVerdict::wins : losing_verdict(trial, box.cost[depth_left]),
                           .figure = estimated.estimate,
                           .trial = trial});
        }
        std::ranges::stable_sort(all, {}, [](const TraceCandidate& candidate) {
            return std::tuple(!candidate.trial, candidate.trial, candidate.verdict != TraceVerdict::wins);
        });
        return all;
    }

private:
    struct Trial {
        SearchLine line;
        SearchCosts cost{};
    };

    struct Scratch {
        SearchSpans high, low;
        std::vector<EstimatedLine> lines;
    };

    static std::uint64_t key(const SearchSpan& bounds) {
        std::uint64_t packed = 0;
        for (const std::int16_t place : {bounds.first[0], bounds.first[1], bounds.last[0], bounds.last[1]})
            packed = packed << 16U | static_cast<std::uint16_t>(place);
        return packed;
    }

    static std::size_t depth_below(std::size_t depth_left) { return depth_left > 0 ? depth_left - 1 : 0; }

    std::optional<int> least_trial(const SearchedBox& box, SearchLine line, std::size_t depth_left) {
        std::optional<int> least;
        for (const Trial& trial : trials_[&box]) {
            if (trial.line == line && (!least || trial.cost[depth_left] < *least)) least = trial.cost[depth_left];
        }
        return least;
    }

    void try_line(SearchedBox& box, const SearchSpans& spans, SearchLine line, int effort, std::size_t depth_left,
                  std::size_t nesting) {
        Scratch& sides = scratch_[nesting];
        split_spans(spans, line, sides.high, sides.low);
        const int own = node_cost + cut_cost * static_cast<int>(sides.high.size() + sides.low.size() - spans.size());
        const SearchedBox& high = search(sides.high, effort, depth_below(depth_left), nesting + 1);
        const SearchedBox& low = search(sides.low, effort, depth_below(depth_left), nesting + 1);
        Trial trial{.line = line};
        for (std::size_t allowed = 0; allowed <= deepest_search; ++allowed) {
            const std::size_t below = depth_below(allowed);
            trial.cost[allowed] = own + high.cost[below] + low.cost[below] + (allowed == 0 ? too_deep_cost : 0);
            if (trial.cost[allowed] >= box.cost[allowed]) continue;
            box.cost[allowed] = trial.cost[allowed];
            box.line[allowed] = line;
        }
        if (keeps_trials_) trials_[&box].push_back(trial);
    }

    bool keeps_trials_;
    std::unordered_map<const SearchedBox*, std::vector<Trial>> trials_;
    // Both keep references valid as they grow.
    std::unordered_map<std::uint64_t, SearchedBox> boxes_;
    std::deque<Scratch> scratch_;
};

TraceSearchRecord run_trace_search(const std::vector<TraceSeg>& segs, const TraceTree& compat, bool keeps_figures) {
    constexpr int full_effort = lines_tried.size() - 1;
    TraceSearchRecord record{.depth_limit = std::min<int>(compat.depth, deepest_search)};
    BoxSearch search(keeps_figures);
    record.tree = grow_trace_tree(segs, [&](const std::vector<TraceSeg>& here, int depth) {
        const auto depth_left = static_cast<std::size_t>(std::max(record.depth_limit - depth, 0));
        const SearchedBox& box = search.search(search_spans(here), full_effort, depth_left);
        if (keeps_figures) record.candidates.add(search.candidates(box, here, depth_left));
        return box.is_leaf ? std::nullopt : std::optional(box.line[depth_left].traced());
    });
    record.tree.rule = TraceRule::search;
    return record;
}

}  // namespace

TraceTree search_trace_tree(const std::vector<TraceSeg>& segs) {
    TraceTree compat = compat_trace_tree(segs);
    if (compat.nodes == 0) return compat;

    TraceTree tree = run_trace_search(segs, compat, /*keeps_figures=*/false).tree;
    return tree.depth <= compat.depth && tree.cuts <= compat.cuts ? std::move(tree) : std::move(compat);
}

TraceSearchRecord record_trace_search(const std::vector<TraceSeg>& segs) {
    return run_trace_search(segs, compat_trace_tree(segs), /*keeps_figures=*/true);
}

}  // namespace cleave::detail::inline wolf3d
