#include "nodes/bsp/pick/score_lanes.hpp"

namespace cleave::detail::inline nodes::bsp {

std::vector<ScoreKernel> score_kernels() {
    // SSE2 on x86-64 and NEON on 64-bit Arm, which every such CPU has.
    using Floats = float __attribute__((vector_size(16)));
    using Ints = std::int32_t __attribute__((vector_size(16)));
    std::vector<ScoreKernel> kernels = {{"baseline", score_lanes<Floats, Ints>}};
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) kernels.push_back({"avx2", score_avx2});
    if (__builtin_cpu_supports("avx512f")) kernels.push_back({"avx512", score_avx512});
#endif
    return kernels;
}

}  // namespace cleave::detail::inline nodes::bsp
