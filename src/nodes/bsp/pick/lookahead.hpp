// Picks a partition by rollouts: each of the cheapest few is built out greedily, and the smallest tree wins.
#pragma once

#include <deque>

#include "nodes/bsp/pick/partition_picker.hpp"
#include "nodes/bsp/seg_splitter.hpp"

namespace cleave::detail::inline nodes::bsp {

class Lookahead {
public:
    Lookahead(const PartitionGeometry& geometry, ScoreFunction kernel, bool with_minisegs);

    // `cheapest` is the greedy choice, which is always among those tried.
    DivlineId pick(const BuildSegs& segs, DivlineId cheapest, CellVisit* visit = nullptr);

private:
    // Adds the cost of the subtree to cost_, and gives up once that reaches bound_. Consumes `segs`.
    void roll_out(DivlineId partition, BuildSegs& segs, std::size_t depth);

    PartitionPicker picker_;
    SegSplitter splitter_;
    BuildSegs copy_;
    std::deque<BuildSegs> left_at_depth_;
    float cost_ = 0, bound_ = 0;
};

}  // namespace cleave::detail::inline nodes::bsp
