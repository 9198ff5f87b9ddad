// The one vector kernel. Each tally_*.cpp compiles it for its own instruction set.
#pragma once

#include <bit>

#include "nodes/bsp/pick/score.hpp"

namespace cleave::detail::inline nodes::bsp {

Rank tally_avx2(Candidates& candidates, const Piece* pieces, std::size_t count, float margin);
Rank tally_avx512(Candidates& candidates, const Piece* pieces, std::size_t count, float margin);

static_assert(std::endian::native == std::endian::little);

template <class Vector>
static Vector load_lanes(const void* first) {
    Vector lanes;
    __builtin_memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

template <class Ints>
static Rank least_lane(const Ints& ranks) {
    Rank least = no_rank;
    for (std::size_t lane = 0; lane < sizeof(Ints) / sizeof(Rank); ++lane)
        least = ranks[lane] < least ? ranks[lane] : least;
    return least;
}

// The lanes hold candidates, not pieces: most sets are tiny, and this way none needs padding or a sum across lanes.
template <class Floats, class Ints>
static Rank tally_lanes(Candidates& candidates, const Piece* pieces, std::size_t count, float margin) {
    constexpr int width = sizeof(Floats) / sizeof(float);
    static_assert(sample_size % width == 0);
    Ints lane{};
    for (int index = 0; index < width; ++index) lane[index] = index;
    Ints best = Ints{} + no_rank;
    for (std::size_t first = 0; first < candidates.count; first += width, lane += width) {
        const auto a = load_lanes<Floats>(&candidates.a[first]);
        const auto b = load_lanes<Floats>(&candidates.b[first]);
        const auto c = load_lanes<Floats>(&candidates.c[first]);
        const Floats left_of = c + margin;
        const Floats right_of = c - margin;
        const Ints in_use = lane < static_cast<int>(candidates.count);
        // A word can be spread over the lanes as it is loaded; a byte cannot.
        const Ints first_byte = in_use & 0xFF;
        Ints left{};
        Ints right{};
        Floats cut_cost{};
        for (const Piece* piece = pieces; piece != pieces + count; ++piece) {
            const Floats from = a * piece->from_x + b * piece->from_y;
            const Floats to = a * piece->to_x + b * piece->to_y;
            const Ints on_left = (from > to ? from : to) > left_of;
            const Ints on_right = (from < to ? from : to) < right_of;
            const Ints segs = first_byte & load_lanes<std::int32_t>(&piece->segs);
            const Ints is_cut = on_left & on_right;
            if constexpr (width == 16) {  // only AVX-512 can add under a mask
                left = on_left ? left + segs : left;
                right = on_right ? right + segs : right;
                cut_cost = is_cut ? cut_cost + piece->cut_cost : cut_cost;
            } else {
                left += on_left & segs;
                right += on_right & segs;
                const Ints cost = is_cut & load_lanes<std::int32_t>(&piece->cut_cost);
                cut_cost += load_lanes<Floats>(&cost);
            }
        }

        const auto imbalance = __builtin_convertvector(left - right, Floats);
        const auto unsettled = __builtin_convertvector(left + right, Floats);
        const Floats cost = cut_cost + imbalance * imbalance / (unsettled + 1) + unsettled_seg_cost * unsettled;
        // The bits of a float that is not negative sort as the float does.
        const Ints rank = (load_lanes<Ints>(&cost) & ~rank_lane_bits) | lane;
        const Ints divides = (left + load_lanes<Ints>(&candidates.fills_left[first]) > 0) &
                             (right + load_lanes<Ints>(&candidates.fills_right[first]) > 0) & in_use;
        const Ints valid_rank = divides ? rank : no_rank;
        __builtin_memcpy(&candidates.ranks[first], &valid_rank, sizeof valid_rank);
        best = valid_rank < best ? valid_rank : best;
    }
    return least_lane(best);
}

}  // namespace cleave::detail::inline nodes::bsp
