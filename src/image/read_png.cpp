// Decodes PNG files, with libspng.
#include <spng.h>

#include <memory>
#include <new>

#include "image/png.hpp"

namespace cleave::detail::inline image {

std::optional<Image> decode_png(Bytes png) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> state(spng_ctx_new(0), spng_ctx_free);
    if (!state) throw std::bad_alloc();
    // Engines do not check the CRCs, so art with wrong ones is in use.
    spng_set_crc_action(state.get(), SPNG_CRC_USE, SPNG_CRC_USE);
    constexpr std::size_t most_metadata = 16 << 20;
    spng_set_chunk_limits(state.get(), most_metadata, most_metadata);
    spng_ihdr header{};
    if (spng_set_png_buffer(state.get(), png.data(), png.size()) != 0 || spng_get_ihdr(state.get(), &header) != 0) {
        return std::nullopt;
    }
    Image image{header.width, header.height, std::vector<Rgba>(std::size_t{header.width} * header.height)};
    const std::size_t size = image.pixels.size() * sizeof(Rgba);
    if (spng_decode_image(state.get(), image.pixels.data(), size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS) != 0)
        return std::nullopt;
    return image;
}

}  // namespace cleave::detail::inline image
