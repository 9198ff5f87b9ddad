// The rough costs of many candidate partitions at once: the builder's inner loop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "nodes/bsp/build_seg.hpp"
#include "nodes/bsp/pick/costs.hpp"

namespace cleave::detail::inline nodes::bsp {

// Orders candidates by cost and then by lane, which it holds in its lowest bits.
using Rank = std::int32_t;
constexpr Rank rank_lane_bits = sample_size - 1;
constexpr Rank no_rank = INT32_MAX;

// One lane for each candidate. Plain arrays, since the kernels may call no inline function: the linker could pick its
// AVX copy for everyone.
struct alignas(64) Candidates {
    // NOLINTBEGIN(*-avoid-c-arrays)
    float a[sample_size], b[sample_size], c[sample_size];
    // 1 if the candidate brings a seg of its own to that hand.
    std::int32_t fills_left[sample_size], fills_right[sample_size];
    RayId rays[sample_size];
    Rank ranks[sample_size];  // the kernel's results
    // NOLINTEND(*-avoid-c-arrays)
    std::size_t count;
};

// Ranks the candidates that have a real seg on each hand, and returns the least. Every kernel does the same arithmetic
// in each lane, so all give the same result.
using TallyFunction = Rank (*)(Candidates& candidates, const Piece* pieces, std::size_t count, float margin);

struct TallyKernel {
    std::string_view name;
    TallyFunction run;
};

// Those that this CPU can run, the fastest last.
std::vector<TallyKernel> tally_kernels();

}  // namespace cleave::detail::inline nodes::bsp
