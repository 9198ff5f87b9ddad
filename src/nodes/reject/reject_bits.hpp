// The layout of REJECT: bit `viewer * sectors + target`, counted from the lowest of each byte, hides one from the
// other.
#pragma once

#include <cstddef>

#include "base/bytes.hpp"

namespace cleave::detail::inline nodes {

constexpr std::size_t reject_size(std::size_t sectors) {
    return (sectors * sectors + 7) / 8;
}

inline bool is_rejected(Bytes table, std::size_t sectors, std::size_t viewer, std::size_t target) {
    const std::size_t bit = viewer * sectors + target;
    return (table[bit / 8] >> (bit % 8) & 1) != 0;
}

}  // namespace cleave::detail::inline nodes
