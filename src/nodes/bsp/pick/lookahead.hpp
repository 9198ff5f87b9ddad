#pragma once

#include <deque>

#include "nodes/bsp/pick/partition_picker.hpp"
#include "nodes/bsp/seg_splitter.hpp"

namespace cleave::detail::inline nodes::bsp {

// Chooses a partition by its consequences: each of the cheapest few is built out greedily, and the smallest tree wins.
class Lookahead {
public:
    Lookahead(const Plan& plan, TallyFunction kernel, bool with_minisegs);

    // `cheapest` is the greedy choice, which is always among those tried.
    RayId choose(const Pieces& pieces, RayId cheapest);

private:
    // Adds the cost of the subtree to cost_, and gives up once that reaches bound_. Uses up `pieces`.
    void play_out(RayId partition, Pieces& pieces, std::size_t depth);

    Chooser chooser_;
    Divider divider_;
    Pieces copy_;
    std::deque<Pieces> left_at_depth_;
    float cost_ = 0, bound_ = 0;
};

}  // namespace cleave::detail::inline nodes::bsp
