#pragma once

#include <cstdint>

#include "base/bytes.hpp"
#include "level/level.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

struct SightOptions {
    bool honour_marks = true;  // see BuilderHints
    // Each sweep of directions may take this many steps for every triangle of the map, or fewer on a very large one.
    // Sectors that it has not reached by then are taken to see all that they are connected to.
    std::uint32_t steps_per_triangle = 400;
    bool uses_avx2 = true;  // if the CPU has it; the table is the same without
};

// A REJECT lump: bit viewer * sectors + target is set only if walls block every straight line from one sector to the
// other. It is symmetric, conservative (a doubtful pair is visible), ignores heights, and is the same for any number of
// threads. Takes any level, however broken.
ByteBuffer sight_reject(const Level& level, const SightOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
