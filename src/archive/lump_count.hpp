#pragma once

#include <cstddef>

#include "base/error.hpp"

namespace cleave::detail::inline archive {

// Throws if these are too many lumps for a WAD, or for all the WADs in one archive. Each takes memory, even if empty.
void check_lump_count(std::size_t count, const Origin& at);

}  // namespace cleave::detail::inline archive
