// Scores many candidate partitions at once, in `float`: the builder's inner loop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/pick/costs.hpp"

namespace cleave::detail::inline nodes::bsp {

// Orders candidates by cost and then by lane, which it holds in its lowest bits.
using Score = std::int32_t;
constexpr Score score_lane_bits = sample_size - 1;
constexpr Score no_score = INT32_MAX;

// One lane for each candidate. Plain arrays, since the kernels may call no inline function: the linker could pick its
// AVX copy for everyone.
struct alignas(64) CandidateLanes {
    // NOLINTBEGIN(*-avoid-c-arrays)
    float a[sample_size], b[sample_size], c[sample_size];
    // 1 if the candidate itself puts a seg on that side.
    std::int32_t has_left_seg[sample_size], has_right_seg[sample_size];
    DivlineId divlines[sample_size];
    Score scores[sample_size];  // the kernel's results
    // NOLINTEND(*-avoid-c-arrays)
    std::size_t count;
};

// Scores the candidates that have a real seg on each side, and returns the lowest score. Every kernel does the same
// arithmetic in each lane, so all give the same result.
using ScoreFunction = Score (*)(CandidateLanes& lanes, const BuildSeg* segs, std::size_t count, float margin);

struct ScoreKernel {
    std::string_view name;
    ScoreFunction run;
};

// Those that this CPU can run, the fastest last.
std::vector<ScoreKernel> score_kernels();

}  // namespace cleave::detail::inline nodes::bsp
