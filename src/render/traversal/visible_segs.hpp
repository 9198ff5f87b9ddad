// Front-to-back BSP traversal (Gordon and Chen, 1991; the tree is that of Fuchs, Kedem and Naylor, 1980), with the Doom
// engine's occlusion by screen columns. It is all in the header so that it can be compiled for each processor.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "geom/polygon.hpp"
#include "nodes/locate.hpp"
#include "render/camera.hpp"
#include "render/render_level.hpp"

namespace cleave::detail::inline render {

// The subsectors that the engine enters, and the open runs of their segs. Of heights, it asks only which segs occlude.
class VisibleSegs {
public:
    struct SegRun {
        std::uint32_t seg = 0;
        Run columns;
        bool is_occluder = false;
    };
    struct Visit {
        SubsectorId subsector{};
        std::uint32_t end_run = 0;  // its runs start where those of the one before end
    };

    void find(const RenderLevel& render_level, const Camera& camera) {
        runs_.clear();
        visits_.clear();
        closed_.open_all(camera.size.width);
        eye_ =
            to_fixed(Vec2{std::clamp(camera.view.x, -32768.0, 32767.0), std::clamp(camera.view.y, -32768.0, 32767.0)});
        if (render_level.subsectors.empty()) return;
        pending_[pending_count_++] = {{0, 1}, render_level.tree->root()};
        while (pending_count_ != 0) {
            const PendingChild& next = pending_[--pending_count_];
            if (closed_.any_open(next.columns))
                visit(descend(next.child, *render_level.tree, camera), render_level, camera);
        }
    }

    // Whether the same view would find the same in a level that has the same segs and other heights.
    [[nodiscard]] bool holds_for(const RenderLevel& other) const {
        return std::ranges::all_of(
            runs_, [&](const SegRun& run) { return other.segs[run.seg].is_occluder == run.is_occluder; });
    }

    // Near to far.
    [[nodiscard]] std::span<const SegRun> runs() const { return runs_; }
    [[nodiscard]] std::span<const Visit> visits() const { return visits_; }
    [[nodiscard]] int solid_segs() const { return closed_.max_runs(); }

private:
    struct PendingChild {
        Run columns;  // of its box
        Child child;
    };

    // The engine enters a near child without looking at its box, and the visplanes that this wastes count.
    SubsectorId descend(Child child, const Tree& tree, const Camera& camera) {
        while (!child.is_subsector()) {
            const Node& node = tree.nodes[child.node()];
            const WidePoint from = widen(node.partition.origin);
            const auto area = twice_area(from, {from.x + node.partition.dx, from.y + node.partition.dy}, widen(eye_));
            auto near = static_cast<std::size_t>(-area >> 127 & 1);
            if (area == 0) [[unlikely]]
                near = point_on_side(node.partition, eye_);
            const Run columns = box_columns(node.boxes[1 - near], camera);
            if (pending_count_ == pending_.size()) pending_.emplace_back();
            pending_[pending_count_] = {columns, node.children[1 - near]};
            pending_count_ += closed_.any_open(columns) ? 1U : 0U;
            child = node.children[near];
        }
        return child.subsector();
    }

    // A box that holds the eye is always entered, so it gets the column that is never closed.
    static Run box_columns(const Box& box, const Camera& camera) {
        // By a bit for each side that the eye is beyond: the x and y of the box's leftmost corner, as it is seen from
        // there, and of its rightmost. 1 is the higher value.
        static constexpr auto outer_corners = [] {
            std::array<std::array<bool, 4>, 16> corners{};
            for (unsigned sides = 0; sides < corners.size(); ++sides) {
                const bool west = (sides & 1) != 0, east = (sides & 3) == 2;
                const bool north = (sides & 4) != 0, south = (sides & 12) == 8;
                corners[sides] = {north || (east && !south), west || (north && !east), south || (east && !north),
                                  east || (north && !west)};
            }
            return corners;
        }();
        const Run always{camera.size.width, camera.size.width + 1};
        const std::array<double, 2> xs = {1.0 * box.left, 1.0 * box.right}, ys = {1.0 * box.bottom, 1.0 * box.top};
        const unsigned sides = unsigned{camera.view.x <= xs[0]} + 2 * unsigned{camera.view.x >= xs[1]} +
                               4 * unsigned{camera.view.y >= ys[1]} + 8 * unsigned{camera.view.y <= ys[0]};
        if (sides == 0) return always;

        const auto [left_x, left_y, right_x, right_y] = outer_corners[sides];
        const LeftAndRight ends = camera.turned(camera.from_eye({xs[left_x], ys[left_y]}, {xs[right_x], ys[right_y]}));
        if (!ends.is_clockwise()) return dot(ends.left(), ends.right()) <= 0 ? always : Run{};
        return camera.columns(ends);
    }

    void visit(SubsectorId id, const RenderLevel& render_level, const Camera& camera) {
        const RenderSubsector& subsector = render_level.subsectors[id];
        if (!subsector.sector) return;
        for (std::uint32_t index = subsector.first_seg; index < subsector.end_seg; ++index) {
            const RenderSeg& seg = render_level.segs[index];
            // Before the view is turned too, so that a seg which points at the eye is found exactly.
            const LeftAndRight offsets = camera.from_eye(seg.from, seg.to);
            if (!offsets.is_clockwise()) continue;
            const LeftAndRight ends = camera.turned(offsets);
            if (!ends.is_clockwise()) continue;
            for (Run rest = camera.columns(ends); closed_.any_open(rest);) {
                const Run run = closed_.first_open(rest);
                runs_.push_back({index, run, seg.is_occluder});
                if (seg.is_occluder) closed_.close(run);
                if (run.end == rest.end) break;
                rest.first = run.end;
            }
        }
        visits_.push_back({id, static_cast<std::uint32_t>(runs_.size())});
    }

    std::vector<SegRun> runs_;
    std::vector<Visit> visits_;
    ClosedColumns closed_;
    FixedPoint eye_;
    std::vector<PendingChild> pending_{1};  // a stack, with room for the deepest so far
    std::size_t pending_count_ = 0;
};

}  // namespace cleave::detail::inline render
