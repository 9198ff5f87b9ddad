// Picture files of any format, told apart by content.
#pragma once

#include <optional>
#include <string_view>

#include "image/png.hpp"

namespace cleave::detail::inline image {

// All that GZDoom knows beside Doom's own. Those after `bmp` are only recognised.
enum class ImageFormat : std::uint8_t { png, jpeg, tga, bmp, dds, pcx, webp, qoi, imgz, gif, pic, anm };

// A progressive JPEG has about ten, and each takes a pass over the whole picture.
constexpr std::size_t max_jpeg_scans = 64;

std::string_view title(ImageFormat format);
constexpr bool is_decoded(ImageFormat format) {
    return format <= ImageFormat::bmp;
}

// TGA has no signature, so a few other lumps pass for one.
std::optional<ImageFormat> image_format(Bytes bytes);
// Whether a TGA's pixels end just where the file does, or it has the format's footer.
bool is_exact_tga(Bytes tga);

// What the header claims, or 0 if the file will be refused. Ask before decoding a file that is not trusted.
std::uint64_t image_pixel_count(Bytes bytes, ImageFormat format);
// Nothing if it is damaged, or the format is not decoded.
std::optional<Image> decode_image(Bytes bytes, ImageFormat format);

}  // namespace cleave::detail::inline image
