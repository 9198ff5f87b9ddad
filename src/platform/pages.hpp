#pragma once

#include <cstdint>
#include <span>

namespace cleave::detail::inline platform {

// For memory that is about to be filled. One call for all its fresh pages is quicker than a fault on each.
void populate_pages(std::span<std::uint8_t> room);

}  // namespace cleave::detail::inline platform
