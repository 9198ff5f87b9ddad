#pragma once

#include <algorithm>
#include <cstdint>

#include "base/ids.hpp"

namespace cleave::detail::inline analysis {

// Which ids are connected. The lowest of each set leads it.
template <class Id>
class Links {
public:
    explicit Links(std::uint32_t count) {
        leaders_.rows.reserve(count);
        for (const Id id : IdRange<Id>{count}) leaders_.add(id);
    }

    Id leader(Id id) {
        while (leaders_[id] != id) id = leaders_[id] = leaders_[leaders_[id]];
        return id;
    }
    void join(Id first, Id second) {
        first = leader(first);
        second = leader(second);
        leaders_[std::max(first, second)] = std::min(first, second);
    }

private:
    Table<Id, Id> leaders_;
};

}  // namespace cleave::detail::inline analysis
