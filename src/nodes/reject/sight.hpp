#pragma once

#include <cstdint>

#include "base/bytes.hpp"
#include "level/level.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline nodes {

struct SightOptions {
    bool honour_marks = true;  // see BuilderMarks
    // Each sweep of directions may take this many steps for every triangle of the plan, or fewer on a very large map.
    // A sector whose turn comes after that is taken to see all that it is joined to.
    std::uint32_t steps_per_cell = 400;
};

// A REJECT lump: bit looker * sectors + target is set only if no straight line from one sector to the other misses
// every wall. It is symmetric, ignores heights, settles every doubt toward visible, and is the same for any number of
// workers. Takes any level, however broken.
ByteBuffer sight_reject(const Level& level, const SightOptions& options, ThreadPool& pool);

}  // namespace cleave::detail::inline nodes
