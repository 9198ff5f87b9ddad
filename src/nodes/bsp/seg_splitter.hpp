#pragma once

#include <array>
#include <span>
#include <vector>

#include "nodes/bsp/build_seg.hpp"

namespace cleave::detail::inline nodes::bsp {

// Shares a cell's pieces between the two hands of a partition.
class Divider {
public:
    Divider(const Plan& plan, bool with_minisegs) : plan_(&plan), with_minisegs_(with_minisegs) {}

    // `pieces` keeps those on the right; `left` is overwritten. Returns the cost of the cuts and minisegs that it
    // makes.
    float divide(RayId partition, Pieces& pieces, Pieces& left);

private:
    // Where a piece meets the partition.
    struct Contact {
        double along;
        Vec2 at;
        Point point;
        int opens;  // the segs of the right hand that arrive here, less those that leave
    };

    void mark_clear_pieces(const Pieces& pieces);
    [[nodiscard]] std::span<const Piece> move_clear_pieces(const Pieces& pieces);
    void place_guard(const Piece& guard);
    void place_exactly(const Piece& piece);
    void settle(const Piece& piece, Vec2 from, Vec2 to);
    Piece& put(bool on_right, const Piece& piece) { return *next_[on_right ? 1 : 0]++ = piece; }
    [[nodiscard]] bool is_beside_line(Vec2 from, Vec2 to) const;
    void touch(Point point, Vec2 at, int opens);
    void add_minisegs(Pieces& right, Pieces& left);

    const Plan* plan_;
    bool with_minisegs_;
    RayId partition_{};
    Ray ray_{};
    float cut_cost_ = 0;
    std::array<Piece*, 2> next_{};        // where the left and the right hand get their next piece
    ScratchVector<std::uint32_t> marks_;  // for each piece
    Pieces near_;
    std::vector<Contact> contacts_;
};

}  // namespace cleave::detail::inline nodes::bsp
