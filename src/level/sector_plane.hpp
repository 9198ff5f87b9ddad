#pragma once

#include <cstdint>

namespace cleave {

enum class SectorPlane : std::uint8_t { floor, ceiling };

}  // namespace cleave
