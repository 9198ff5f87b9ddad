#include "art/lumps/flat.hpp"

namespace cleave::detail::inline art {

std::optional<Picture> read_flat(Bytes lump) {
    std::uint32_t side = 64;
    for (const std::uint32_t other : {8U, 16U, 32U, 128U, 256U}) {
        if (lump.size() == std::size_t{other} * other) side = other;
    }
    const std::size_t size = std::size_t{side} * side;
    if (lump.size() < size) return std::nullopt;
    const Bytes texels = lump.first(size);
    return Picture{.width = side, .height = side, .indices = {texels.begin(), texels.end()}};
}

std::optional<Picture> read_raw_screen(Bytes lump) {
    constexpr std::uint32_t width = 320, height = 200;
    if (lump.size() != std::size_t{width} * height) return std::nullopt;
    return Picture{.width = width, .height = height, .indices = {lump.begin(), lump.end()}};
}

}  // namespace cleave::detail::inline art
