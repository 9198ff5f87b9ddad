// The steps of tracing a tile map, as pictures and as a page that teaches how a BSP tree is built and walked.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plot/drawing.hpp"
#include "wolf3d/trace/trace.hpp"

namespace cleave::detail::inline wolf3d {

// Passes each picture in turn to `take`, with a file name that has no extension and sorts in that order.
void draw_trace_steps(const Trace& trace, const std::string& title,
                      const std::function<void(const std::string& name, const Illustration& picture)>& take);

// Its number follows, from 0001.
constexpr std::string_view split_picture_prefix = "6-split-";

// One HTML file that needs no other.
std::string trace_lesson(const Trace& trace, const std::string& title);

// What the pictures and the page share.

enum class TraceSegKind : std::uint8_t { wall, door, push_wall };
TraceSegKind trace_seg_kind(const Trace& trace, const TraceSeg& seg);

std::vector<TileCell> trace_grid_cells();
// The part of `box` that is within a tile of the segs' bounds.
TraceBox near_segs(TraceBox box, const std::vector<TraceSeg>& segs);
// Where along its line a node cuts segs.
std::vector<int> cut_places(const TraceBranch& node);
// The figures by which the tree's rule judged a node's line, such as "cuts 2, smaller side 8".
std::string split_score(const Trace& trace, const TraceBranch& node);

}  // namespace cleave::detail::inline wolf3d
