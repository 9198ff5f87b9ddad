#include "platform/pages.hpp"

namespace cleave::detail::inline platform {

// It is only a hint, and none is given here.
void populate_pages(std::span<std::uint8_t> /*room*/) {}

}  // namespace cleave::detail::inline platform
