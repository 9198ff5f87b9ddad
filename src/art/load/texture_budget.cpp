#include "art/load/texture_budget.hpp"

#include <algorithm>
#include <utility>

namespace cleave::detail::inline art {

bool TextureBudget::credit(Bytes lump) {
    const std::scoped_lock lock(mutex_);
    const bool is_new = lumps_.insert(lump.data()).second;
    if (is_new) limit_ += per_lump_byte * std::ssize(lump);
    return is_new;
}

bool TextureBudget::take_memory(std::uint64_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (std::cmp_greater(bytes, std::min(limit_, most_memory) - memory_)) return false;
    memory_ += static_cast<std::int64_t>(bytes);
    return true;
}

bool TextureBudget::take_work(std::int64_t steps) {
    const std::scoped_lock lock(mutex_);
    work_ = std::min(work_ + steps, limit_);
    return work_ < limit_;
}

}  // namespace cleave::detail::inline art
