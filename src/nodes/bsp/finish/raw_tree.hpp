#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "nodes/bsp/partition_geometry.hpp"
#include "nodes/tree.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes::bsp {

// A seg of a finished subsector. Its ends are rounded, once, to 16.16, and have no numbers yet.
struct LeafSeg {
    FixedPoint from, to;
    DivlineId divline{};
    Facing facing = Facing::front;
    bool is_real = false;
    std::uint16_t unused = 0;  // with padding, a copy would be two overlapping moves

    [[nodiscard]] LineId line() const { return LineId{number(divline)}; }
    [[nodiscard]] bool is_collapsed() const { return coincide(from, to); }
};

inline Partition partition_along(const Divline& divline) {
    return {to_fixed(divline.origin), static_cast<std::int64_t>(divline.dx * fixed_one),
            static_cast<std::int64_t>(divline.dy * fixed_one)};
}

struct CellVisit;

// A tree under construction. Its subsectors index `segs`.
struct RawTree {
    std::vector<LeafSeg> segs;
    Table<SubsectorId, Subsector> subsectors;
    Table<NodeId, Node> nodes;
    // A search may build the watched cell many times. This is the visit that made one of `nodes`, and goes with it.
    std::shared_ptr<const CellVisit> watched;
};

// Into how many jobs a pass over that many segs is best divided.
inline std::size_t chunks_for(std::size_t segs, const ThreadPool& pool) {
    constexpr std::size_t least_segs = 2000, most_for_each_thread = 8;
    return pool.count() == 1 ? 1 : std::min(segs / least_segs + 1, most_for_each_thread * pool.count());
}

// Lines that cross or overlap can make a tree grow with the square of their number. Throws once it is far larger than
// any real level's.
void check_seg_limit(const Level& level, std::size_t segs);

}  // namespace cleave::detail::inline nodes::bsp
