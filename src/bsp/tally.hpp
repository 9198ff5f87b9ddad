// Rough counts of what lies on each hand of many candidate partitions at once: the builder's inner loop.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "bsp/piece.hpp"

namespace cleave::bsp {

constexpr std::size_t tally_capacity = 64;

// One lane for each candidate. Plain arrays, since the kernels may call no inline function: the linker could pick its
// AVX copy for everyone.
struct alignas(64) Tally {
    // NOLINTBEGIN(*-avoid-c-arrays)
    float a[tally_capacity], b[tally_capacity], c[tally_capacity];
    // The results. A piece that is cut counts on both hands, and one along the candidate on neither.
    std::int32_t left[tally_capacity], right[tally_capacity], cut_cost[tally_capacity];
    // NOLINTEND(*-avoid-c-arrays)
};

// Every kernel does the same arithmetic in each lane, so all give the same results.
using TallyFunction = void (*)(Tally& tally, std::size_t candidates, const Piece* pieces, std::size_t count,
                               float margin);

struct TallyKernel {
    std::string_view name;
    TallyFunction run;
};

// Those that this CPU can run, the fastest last.
std::vector<TallyKernel> tally_kernels();

}  // namespace cleave::bsp
