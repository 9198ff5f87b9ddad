#include "nodes/bsp/pick/score_lanes.hpp"

namespace cleave::detail::inline nodes::bsp {

Score score_avx2(CandidateLanes& lanes, const BuildSeg* segs, std::size_t count, float margin) {
    using Floats = float __attribute__((vector_size(32)));
    using Ints = std::int32_t __attribute__((vector_size(32)));
    return score_lanes<Floats, Ints>(lanes, segs, count, margin);
}

}  // namespace cleave::detail::inline nodes::bsp
