// The BSP tree of a list of traced segs.
#pragma once

#include <functional>

#include "wolf3d/trace/trace.hpp"

namespace cleave::detail::inline wolf3d {

// The line that divides the segs which reach a branch at this depth, or none if they are convex. It is called once for
// each branch, in the order of their ids.
using TraceLinePicker = std::function<std::optional<TraceLine>(const std::vector<TraceSeg>& segs, int depth)>;

TraceTree grow_trace_tree(const std::vector<TraceSeg>& segs, const TraceLinePicker& pick);

// MAPTRACE's tree.
TraceTree compat_trace_tree(const std::vector<TraceSeg>& segs);

// A cut and a node each add six bytes to the file, but a cut is also one more wall to draw.
constexpr int cut_cost = 3, node_cost = 1;
// For each node below the depth allowed. It outweighs any saving, and still leads towards the trees that fit.
constexpr int too_deep_cost = 10'000;
// In guessing which lines to try, a cut weighs as much as this difference between the sides.
constexpr int cut_in_balance = 60;

// A tree with few cuts and nodes. It is never deeper than MAPTRACE's, and never has more cuts.
TraceTree search_trace_tree(const std::vector<TraceSeg>& segs);

// What became of a line that could have divided a branch.
enum class TraceVerdict : std::uint8_t {
    wins,
    led,           // MAPTRACE: it took the lead, and a later line took it away
    more_cuts,     // MAPTRACE: than the leader at its turn
    no_more_even,  // MAPTRACE: than the leader at its turn
    ties,          // the search: the winner reached the same score first
    costs_more,    // the search
    too_deep,      // the search: its score includes too_deep_cost
    untried,       // the search: its guess was too poor for a trial
};

struct TraceCandidate {
    TraceScore score;
    TraceVerdict verdict = TraceVerdict::untried;
    int figure = 0;            // MAPTRACE's smaller side, or the search's quick guess
    std::optional<int> trial;  // the least cost of the trial branches that the search built on it
};

// The lines that divide the segs, in the order in which MAPTRACE meets them.
std::vector<TraceCandidate> maptrace_candidates(const std::vector<TraceSeg>& segs);

struct TraceSearchRecord {
    TraceTree tree;  // the search's own, even if search_trace_tree would drop it
    int depth_limit = 0;
    // For each branch: the winner, the other trials by their costs, then the rest by their guesses.
    Table<TraceBranchId, std::vector<TraceCandidate>> candidates;
};

// Runs the search of search_trace_tree and keeps its figures, which takes longer.
TraceSearchRecord record_trace_search(const std::vector<TraceSeg>& segs);

}  // namespace cleave::detail::inline wolf3d
