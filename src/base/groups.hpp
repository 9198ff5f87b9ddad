#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/ids.hpp"

namespace cleave::detail::inline base {

// A list of items for each id, all in one array (compressed sparse rows).
template <class Id, class T>
class Groups {
public:
    using Member = std::pair<Id, T>;

    Groups() = default;
    // Each list keeps the order of `members`. Their ids must be below `count`.
    Groups(std::uint32_t count, const std::vector<Member>& members) : starts_(count + 2), items_(members.size()) {
        for (const Member& member : members) ++starts_[number(member.first) + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (const Member& member : members) items_[starts_[number(member.first) + 1]++] = member.second;
    }

    std::span<const T> operator[](Id id) const {
        return {items_.data() + starts_[number(id)], items_.data() + starts_[number(id) + 1]};
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<T> items_;
};

}  // namespace cleave::detail::inline base
