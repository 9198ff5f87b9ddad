#pragma once

#include <cstdint>

namespace cleave::detail::inline level {

enum class SectorPlane : std::uint8_t { floor, ceiling };

}  // namespace cleave::detail::inline level
