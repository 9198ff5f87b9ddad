// Disjoint sets, by union-find with path halving.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/ids.hpp"

namespace cleave::detail::inline analysis {

// The root of each set is its lowest id.
template <class Id>
class UnionFind {
public:
    explicit UnionFind(std::uint32_t count) {
        parents_.rows.reserve(count);
        for (const Id id : IdRange<Id>{count}) parents_.add(id);
    }

    Id root(Id id) {
        while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
        return id;
    }
    void join(Id first, Id second) {
        first = root(first);
        second = root(second);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    Table<Id, Id> parents_;
};

}  // namespace cleave::detail::inline analysis
