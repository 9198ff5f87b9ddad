#include "nodes/bsp/pick/score_lanes.hpp"

namespace cleave::detail::inline nodes::bsp {

Rank tally_avx2(Candidates& candidates, const Piece* pieces, std::size_t count, float margin) {
    using Floats = float __attribute__((vector_size(32)));
    using Ints = std::int32_t __attribute__((vector_size(32)));
    return tally_lanes<Floats, Ints>(candidates, pieces, count, margin);
}

}  // namespace cleave::detail::inline nodes::bsp
