#pragma once

#include "bsp/piece.hpp"

namespace cleave::bsp {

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
        Position at;
        Point point;
        int opens;  // the segs of the right hand that arrive here, less those that leave
    };

    void place_exactly(const Piece& piece, Pieces& right, Pieces& left);
    void settle(const Piece& piece, Position from, Position to, Pieces& right, Pieces& left);
    [[nodiscard]] bool is_beside_line(Position from, Position to) const;
    void touch(Point point, Position at, int opens);
    void add_minisegs(Pieces& right, Pieces& left);

    const Plan* plan_;
    bool with_minisegs_;
    RayId partition_{};
    Ray ray_{};
    float cut_cost_ = 0;
    Pieces near_;
    std::vector<Contact> contacts_;
};

}  // namespace cleave::bsp
