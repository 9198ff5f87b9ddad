#include "art/lumps/lump_format.hpp"

#include "art/lumps/patch.hpp"

namespace cleave::detail::inline art {

std::optional<ImageFormat> lump_format(Bytes lump) {
    const std::optional<ImageFormat> format = image_format(lump);
    if (format != ImageFormat::tga) return format;
    constexpr std::size_t flat_row = 64, largest_flat = std::size_t{256} * 256;
    const bool has_size_of_flat = lump.size() % flat_row == 0 && lump.size() <= largest_flat;
    return starts_as_patch(lump) || (has_size_of_flat && !is_exact_tga(lump)) ? std::nullopt : format;
}

}  // namespace cleave::detail::inline art
