#include "art/lumps/flat.hpp"

namespace cleave::detail::inline art {

std::optional<Picture> read_flat(Bytes lump) {
    std::uint32_t side = 64;
    for (const std::uint32_t other : {8U, 16U, 32U, 128U, 256U}) {
        if (lump.size() == std::size_t{other} * other) side = other;
    }
    const std::size_t size = std::size_t{side} * side;
    const bool is_jpeg = as_text(lump).starts_with("\xFF\xD8\xFF");
    if (lump.size() < size || is_jpeg) return std::nullopt;
    const Bytes texels = lump.first(size);
    return Picture{.width = side, .height = side, .indices = {texels.begin(), texels.end()}};
}

}  // namespace cleave::detail::inline art
