#include "art/load/texture_budget.hpp"

#include <algorithm>
#include <utility>

namespace cleave::detail::inline art {

void ArtAllowance::earn(Bytes lump) {
    const std::scoped_lock lock(mutex_);
    if (lumps_.insert(lump.data()).second) earned_ += for_each_byte * std::ssize(lump);
}

bool ArtAllowance::take_memory(std::uint64_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (std::cmp_greater(bytes, std::min(earned_, most_memory) - memory_)) return false;
    memory_ += static_cast<std::int64_t>(bytes);
    return true;
}

bool ArtAllowance::take_work(std::int64_t steps) {
    const std::scoped_lock lock(mutex_);
    work_ = std::min(work_ + steps, earned_);
    return work_ < earned_;
}

}  // namespace cleave::detail::inline art
