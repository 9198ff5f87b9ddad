// The one vector kernel. Each score_*.cpp compiles it for its own instruction set.
#pragma once

#include <bit>

#include "nodes/bsp/pick/score.hpp"

namespace cleave::detail::inline nodes::bsp {

Score score_avx2(CandidateLanes& lanes, const BuildSeg* segs, std::size_t count, float margin);
Score score_avx512(CandidateLanes& lanes, const BuildSeg* segs, std::size_t count, float margin);

static_assert(std::endian::native == std::endian::little);

template <class Vector>
static Vector load_lanes(const void* first) {
    Vector values;
    __builtin_memcpy(&values, first, sizeof values);
    return values;
}

template <class Ints>
static Score least_lane(const Ints& scores) {
    Score least = no_score;
    for (std::size_t lane = 0; lane < sizeof(Ints) / sizeof(Score); ++lane)
        least = scores[lane] < least ? scores[lane] : least;
    return least;
}

// The lanes hold candidates, not segs: most sets are tiny, and this way none needs padding or a sum across lanes.
template <class Floats, class Ints>
static Score score_lanes(CandidateLanes& lanes, const BuildSeg* segs, std::size_t count, float margin) {
    constexpr int width = sizeof(Floats) / sizeof(float);
    static_assert(sample_size % width == 0);
    Ints lane{};
    for (int index = 0; index < width; ++index) lane[index] = index;
    Ints best = Ints{} + no_score;
    for (std::size_t first = 0; first < lanes.count; first += width, lane += width) {
        const auto a = load_lanes<Floats>(&lanes.a[first]);
        const auto b = load_lanes<Floats>(&lanes.b[first]);
        const auto c = load_lanes<Floats>(&lanes.c[first]);
        const Floats left_of = c + margin;
        const Floats right_of = c - margin;
        const Ints in_use = lane < static_cast<int>(lanes.count);
        // A word can be broadcast as it is loaded; a byte cannot.
        const Ints first_byte = in_use & 0xFF;
        Ints left{};
        Ints right{};
        Floats split_cost{};
        for (const BuildSeg* seg = segs; seg != segs + count; ++seg) {
            const Floats from = a * seg->from_x + b * seg->from_y;
            const Floats to = a * seg->to_x + b * seg->to_y;
            const Ints on_left = (from > to ? from : to) > left_of;
            const Ints on_right = (from < to ? from : to) < right_of;
            const Ints real_segs = first_byte & load_lanes<std::int32_t>(&seg->real_segs);
            const Ints is_split = on_left & on_right;
            if constexpr (width == 16) {  // only AVX-512 can add under a mask
                left = on_left ? left + real_segs : left;
                right = on_right ? right + real_segs : right;
                split_cost = is_split ? split_cost + seg->split_cost : split_cost;
            } else {
                left += on_left & real_segs;
                right += on_right & real_segs;
                const Ints cost = is_split & load_lanes<std::int32_t>(&seg->split_cost);
                split_cost += load_lanes<Floats>(&cost);
            }
        }

        const auto imbalance = __builtin_convertvector(left - right, Floats);
        const auto remaining = __builtin_convertvector(left + right, Floats);
        const Floats cost = split_cost + imbalance * imbalance / (remaining + 1) + remaining_seg_cost * remaining;
        // The bits of a float that is not negative sort as the float does.
        const Ints score = (load_lanes<Ints>(&cost) & ~score_lane_bits) | lane;
        const Ints divides = (left + load_lanes<Ints>(&lanes.has_left_seg[first]) > 0) &
                             (right + load_lanes<Ints>(&lanes.has_right_seg[first]) > 0) & in_use;
        const Ints valid_score = divides ? score : no_score;
        __builtin_memcpy(&lanes.scores[first], &valid_score, sizeof valid_score);
        best = valid_score < best ? valid_score : best;
    }
    return least_lane(best);
}

}  // namespace cleave::detail::inline nodes::bsp
