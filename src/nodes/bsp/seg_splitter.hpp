#pragma once

#include <array>
#include <span>
#include <vector>

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/point_order.hpp"

namespace cleave::detail::inline nodes::bsp {

// Sorts a cell's segs to the two sides of a partition, and splits those that cross it.
class SegSplitter {
public:
    SegSplitter(const PartitionGeometry& geometry, bool with_minisegs)
        : geometry_(&geometry), with_minisegs_(with_minisegs) {}

    // `segs` keeps those on the right; `left` is overwritten. Returns the cost of the splits and minisegs that it
    // makes.
    float split(DivlineId partition, BuildSegs& segs, BuildSegs& left);

private:
    // Where a seg meets the partition.
    struct Contact {
        double along;
        Vec2 at;
        ExactPoint point;
        int balance;  // segs on the right side that end here, minus those that start here
    };
    // Where one or more contacts are.
    struct Place {
        std::uint32_t first_contact = 0;
        int balance = 0;
    };

    void mark_clear_segs(const BuildSegs& segs);
    void make_room(std::size_t segs, BuildSegs& left);
    [[nodiscard]] std::span<const BuildSeg> move_clear_segs(const BuildSegs& segs);
    void place_guard(const BuildSeg& guard);
    void place_exactly(const BuildSeg& seg);
    void place_collinear(const BuildSeg& seg, Vec2 from, Vec2 to);
    BuildSeg& put(bool on_right, const BuildSeg& seg) { return *next_[on_right ? 1 : 0]++ = seg; }
    [[nodiscard]] bool is_beside_line(Vec2 from, Vec2 to) const;
    void add_contact(ExactPoint point, Vec2 at, int balance);
    void add_minisegs(BuildSegs& right, BuildSegs& left);

    const PartitionGeometry* geometry_;
    bool with_minisegs_;
    DivlineId partition_{};
    Divline divline_{};
    float split_cost_ = 0;
    std::array<BuildSeg*, 2> next_{};     // where the next left and right seg are written
    ScratchVector<std::uint32_t> marks_;  // for each seg
    BuildSegs near_;
    std::vector<Contact> contacts_;
    std::size_t contact_count_ = 0;
    PointOrder order_;
    std::vector<Place> places_;
};

}  // namespace cleave::detail::inline nodes::bsp
