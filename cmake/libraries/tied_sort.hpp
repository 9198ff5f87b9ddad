// Clipper sorts corners and crossings by their height alone, and how ties fall can move a corner of its result. So that
// every system cuts the same parts, Clipper is compiled with this in place of std::sort. It is Musser's introsort
// ("Introspective Sorting and Selection Algorithms", 1997), with the choices that leave ties as an installed Clipper's
// libstdc++ does.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

namespace cleave_clipper {

template <class Place, class Less>
Place median_of(Place one, Place two, Place three, Less less) {
    if (less(*one, *two)) return less(*two, *three) ? two : less(*one, *three) ? three : one;
    return less(*one, *three) ? one : less(*two, *three) ? three : two;
}

// Hoare's partition, about the first item. Returns where the upper part starts.
template <class Place, class Less>
Place hoare_partition(Place pivot, Place high, Less less) {
    for (Place low = pivot;;) {
        low = std::find_if_not(low + 1, high + 1, [&](const auto& item) { return less(item, *pivot); });
        while (less(*pivot, *high)) --high;
        if (low >= high) return low;
        std::iter_swap(low, high--);
    }
}

// Leaves short runs unsorted within themselves.
template <class Place, class Less>
void sort_roughly(Place first, Place end, int splits_left, Less less) {
    constexpr std::ptrdiff_t short_run = 16;
    if (end - first <= short_run) return;
    if (splits_left == 0) return std::partial_sort(first, end, end, less);
    std::iter_swap(first, median_of(first + 1, first + (end - first) / 2, end - 1, less));
    const Place upper = hoare_partition(first, end - 1, less);
    sort_roughly(first, upper, splits_left - 1, less);
    sort_roughly(upper, end, splits_left - 1, less);
}

template <class Place, class Less>
void tied_sort(Place first, Place end, Less less) {
    sort_roughly(first, end, 2 * (static_cast<int>(std::bit_width(static_cast<std::size_t>(end - first))) - 1), less);
    for (Place next = first; next != end; ++next) {
        for (Place at = next; at != first && less(*at, *(at - 1)); --at) std::iter_swap(at, at - 1);
    }
}

}  // namespace cleave_clipper
