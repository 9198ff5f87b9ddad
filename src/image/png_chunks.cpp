// What a PNG's chunks say, without decoding its pixels.
#include <algorithm>

#include "image/png.hpp"
#include "image/png_layout.hpp"

namespace cleave::detail::inline image {
namespace {

std::uint32_t big_endian(Bytes bytes, std::size_t at) {
    std::uint32_t value = 0;
    for (const std::uint8_t byte : bytes.subspan(at, sizeof value)) value = value << 8 | byte;
    return value;
}

// The data of the first chunk of this type, or as much as there is.
Bytes chunk_data(Bytes png, std::string_view type) {
    for (std::uint64_t next = png_signature.size(); next + chunk_header_size <= png.size();) {
        const auto at = static_cast<std::size_t>(next);
        const Bytes rest = png.subspan(at + chunk_header_size);
        const std::size_t size = std::min<std::size_t>(big_endian(png, at), rest.size());
        if (as_text(png).substr(at + 4, 4) == type) return rest.first(size);
        next += chunk_overhead + size;
    }
    return {};
}

// The two numbers that it starts with.
std::optional<std::pair<std::uint32_t, std::uint32_t>> pair_in_chunk(Bytes png, std::string_view type) {
    const Bytes data = chunk_data(png, type);
    if (data.size() < 8) return std::nullopt;
    return std::pair(big_endian(data, 0), big_endian(data, 4));
}

}  // namespace

bool is_png(Bytes bytes) {
    return as_text(bytes).starts_with(png_signature);
}

std::uint64_t png_pixel_count(Bytes png) {
    const auto size = pair_in_chunk(png, "IHDR");
    return size ? std::uint64_t{size->first} * size->second : 0;
}

PictureOffset png_offset(Bytes png) {
    const auto offset = pair_in_chunk(png, "grAb").value_or(std::pair(0U, 0U));
    // As in a patch, they have 16 bits.
    return {static_cast<std::int16_t>(offset.first), static_cast<std::int16_t>(offset.second)};
}

Bytes png_palette(Bytes png) {
    return chunk_data(png, "PLTE");
}

}  // namespace cleave::detail::inline image
