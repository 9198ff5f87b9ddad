// Limits on the memory and time that loading textures may take.
#pragma once

#include <cstdint>
#include <mutex>
#include <unordered_set>

#include "base/bytes.hpp"

namespace cleave::detail::inline art {

// A few bytes can describe a huge picture, and a thousand names can share them. So memory and work each have a fixed
// budget, which grows with the size of the lumps that are really read. Real art stays far below it. It may be used from
// any thread.
class TextureBudget {
public:
    // False if it has been credited with this lump already.
    bool credit(Bytes lump);
    // False, and nothing is taken, if there is not that much.
    bool take_memory(std::uint64_t bytes);
    // For work that has been done, where a step is the copying of a byte. False once there is none left.
    bool take_work(std::int64_t steps);

private:
    static constexpr std::int64_t initial_limit = 56 << 20, per_lump_byte = 128, most_memory = 1 << 30;

    std::mutex mutex_;
    std::unordered_set<const std::uint8_t*> lumps_;
    std::int64_t limit_ = initial_limit, memory_ = 0, work_ = 0;
};

}  // namespace cleave::detail::inline art
