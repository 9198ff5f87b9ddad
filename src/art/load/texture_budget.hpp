// What making pictures may cost, in all.
#pragma once

#include <cstdint>
#include <mutex>
#include <set>

#include "base/bytes.hpp"

namespace cleave::detail::inline art {

// A few bytes can describe a vast picture, and a thousand names can share them. So memory and work each have a fixed
// allowance, which grows with the lumps that are really read. Real art earns far more than it spends. It may be used
// from any thread.
class ArtAllowance {
public:
    void earn(Bytes lump);
    // False, and nothing is taken, if there is not that much.
    bool take_memory(std::uint64_t bytes);
    // For work that has been done, where a step is the copying of a byte. False once there is none left.
    bool take_work(std::int64_t steps);

private:
    static constexpr std::int64_t at_first = 56 << 20, for_each_byte = 128, most_memory = 1 << 30;

    std::mutex mutex_;
    std::set<const std::uint8_t*> lumps_;
    std::int64_t earned_ = at_first, memory_ = 0, work_ = 0;
};

}  // namespace cleave::detail::inline art
