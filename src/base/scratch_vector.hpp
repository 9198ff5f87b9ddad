#pragma once

#include <memory>
#include <new>
#include <vector>

namespace cleave::detail::inline base {

template <class T>
struct DefaultInitAllocator : std::allocator<T> {
    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }
};

// A vector whose resize() leaves new items unset, for a hot loop that is about to fill them.
template <class T>
using ScratchVector = std::vector<T, DefaultInitAllocator<T>>;

}  // namespace cleave::detail::inline base
