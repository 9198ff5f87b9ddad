#pragma once

#include <algorithm>
#include <vector>

namespace cleave::detail::inline base {

// Sorts, and keeps one of each value.
template <class T>
void sort_distinct(std::vector<T>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace cleave::detail::inline base
