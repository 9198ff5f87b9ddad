#pragma once

#include <span>
#include <vector>

#include "nodes/bsp/finish/raw_tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes::bsp {

// Where the segs of a RawTree are to be split, and which parts then mirror each other.
struct SegParts {
    std::vector<std::uint32_t> first_part;    // for each seg, and last the number of parts
    std::vector<FixedPoint> points;           // seg by seg, from its start to its end
    std::vector<OptionalId<SegId>> partners;  // for each part

    [[nodiscard]] std::span<const FixedPoint> points_in(std::uint32_t seg) const {
        return std::span(points).subspan(first_part[seg] - seg, first_part[seg + 1] - first_part[seg] - 1);
    }
    [[nodiscard]] Subsector moved(Subsector whole) const {
        return {first_part[whole.first], first_part[whole.first + whole.count] - first_part[whole.first]};
    }
};

// The two sides of a line or a partition were split independently. Each is to be split wherever the other is.
SegParts pair_segs(const PartitionGeometry& geometry, const RawTree& raw, ThreadPool& pool);

// Makes each part a seg.
void split_segs(RawTree& raw, const SegParts& parts);

// Where solid walls overlap, a subsector doubles back along a miniseg that has nothing beyond it. This makes the wall
// that it runs along its partner, as ZDoom's own builder does, and splits them to match.
void pair_overlaps(const PartitionGeometry& geometry, RawTree& raw, std::vector<OptionalId<SegId>>& partners);

}  // namespace cleave::detail::inline nodes::bsp
