#include "bsp/tally_lanes.hpp"

namespace cleave::bsp {

void tally_avx2(Tally& tally, std::size_t candidates, const Piece* pieces, std::size_t count, float margin) {
    using Floats = float __attribute__((vector_size(32)));
    using Ints = std::int32_t __attribute__((vector_size(32)));
    tally_lanes<Floats, Ints>(tally, candidates, pieces, count, margin);
}

}  // namespace cleave::bsp
