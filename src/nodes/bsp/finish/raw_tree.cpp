#include "nodes/bsp/finish/raw_tree.hpp"

#include <fmt/core.h>

namespace cleave::detail::inline nodes::bsp {

void check_seg_limit(const Level& level, std::size_t segs) {
    const std::size_t limit = 1'000'000 + std::size_t{32} * level.lines.size();
    if (segs <= limit) return;
    throw Error(level.origin,
                fmt::format("so many lines cross or overlap that the tree passes the limit of {} segs", limit));
}

}  // namespace cleave::detail::inline nodes::bsp
