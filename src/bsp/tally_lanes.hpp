// The one vector kernel. Each tally_*.cpp compiles it for its own instruction set.
#pragma once

#include "bsp/tally.hpp"

namespace cleave::bsp {

void tally_avx2(Tally& tally, std::size_t candidates, const Piece* pieces, std::size_t count, float margin);
void tally_avx512(Tally& tally, std::size_t candidates, const Piece* pieces, std::size_t count, float margin);

// The lanes hold candidates, not pieces: most sets are tiny, and this way none needs padding or a sum across lanes.
template <class Floats, class Ints>
static void tally_lanes(Tally& tally, std::size_t candidates, const Piece* pieces, std::size_t count, float margin) {
    for (std::size_t first = 0; first < candidates; first += sizeof(Floats) / sizeof(float)) {
        Floats a;
        Floats b;
        Floats c;
        __builtin_memcpy(&a, &tally.a[first], sizeof a);
        __builtin_memcpy(&b, &tally.b[first], sizeof b);
        __builtin_memcpy(&c, &tally.c[first], sizeof c);
        const Floats left_of = c + margin;
        const Floats right_of = c - margin;
        Ints left{};
        Ints right{};
        Ints cut_cost{};
        for (const Piece* piece = pieces; piece != pieces + count; ++piece) {
            const Floats from = a * piece->from_x + b * piece->from_y;
            const Floats to = a * piece->to_x + b * piece->to_y;
            const Ints on_left = (from > to ? from : to) > left_of;
            const Ints on_right = (to < from ? to : from) < right_of;
            left += on_left & piece->segs;
            right += on_right & piece->segs;
            cut_cost += on_left & on_right & piece->cut_cost;
        }
        __builtin_memcpy(&tally.left[first], &left, sizeof left);
        __builtin_memcpy(&tally.right[first], &right, sizeof right);
        __builtin_memcpy(&tally.cut_cost[first], &cut_cost, sizeof cut_cost);
    }
}

}  // namespace cleave::bsp
