#include "image/read_image.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "image/stb_decoder.hpp"

namespace cleave::detail::inline image {
namespace {

unsigned word_at(Bytes bytes, std::size_t at) {
    return Records<std::uint16_t>(bytes.subspan(at))[0];
}

bool is_one_of(unsigned value, std::initializer_list<unsigned> values) {
    return std::ranges::find(values, value) != values.end();
}

struct TgaHeader {
    std::size_t pixel_count = 0, pixel_size = 0, pixels_at = 0;
    unsigned first_colour = 0;
    bool is_run_length_coded = false, has_alpha = false;
};

std::optional<TgaHeader> read_tga_header(Bytes bytes) {
    constexpr std::size_t header_size = 18;
    if (bytes.size() < header_size) return std::nullopt;
    const unsigned has_colours = bytes[1], type = bytes[2], colour_bits = bytes[7], pixel_bits = bytes[16];
    const std::size_t pixel_count = std::size_t{word_at(bytes, 12)} * word_at(bytes, 14);
    if (has_colours > 1 || !is_one_of(type, {1, 2, 3, 9, 10, 11}) || !is_one_of(pixel_bits, {8, 15, 16, 24, 32}) ||
        pixel_count == 0) {
        return std::nullopt;
    }
    const std::size_t colours_size = std::size_t{has_colours} * word_at(bytes, 5) * ((colour_bits + 7) / 8);
    return TgaHeader{.pixel_count = pixel_count,
                     .pixel_size = (pixel_bits + 7) / 8,
                     .pixels_at = header_size + bytes[0] + colours_size,
                     .first_colour = has_colours * word_at(bytes, 3),
                     .is_run_length_coded = type > 8,
                     .has_alpha = (bytes[17] & 15) == 8};
}

// Past the file's end if it is cut short.
std::uint64_t end_of_tga_pixels(Bytes tga, const TgaHeader& header) {
    if (!header.is_run_length_coded) return header.pixels_at + std::uint64_t{header.pixel_count} * header.pixel_size;
    std::size_t at = header.pixels_at;
    for (std::size_t pixels = 0; pixels < header.pixel_count;) {
        if (at >= tga.size()) return at + 1;
        const std::size_t run = (tga[at] & 127U) + 1;
        at += 1 + header.pixel_size * (tga[at] >= 128 ? 1 : run);
        pixels += run;
    }
    return at;
}

std::optional<Image> decode_tga(Bytes tga) {
    const std::optional<TgaHeader> header = read_tga_header(tga);
    // stb_image would misplace the pixels after a colour table that does not start at 0.
    if (!header || header->first_colour != 0 || end_of_tga_pixels(tga, *header) > tga.size()) return std::nullopt;
    std::optional<Image> image = decode_with_stb(tga);
    if (image && !header->has_alpha) {
        for (Rgba& pixel : image->pixels) pixel.alpha = 255;
    }
    return image;
}

bool is_bmp(Bytes bytes) {
    constexpr std::size_t info_at = 14;
    return bytes.size() >= info_at + 4 && as_text(bytes).starts_with("BM") && word_at(bytes, info_at + 2) == 0 &&
           is_one_of(word_at(bytes, info_at), {12, 40, 52, 56, 64, 108, 124});
}

bool is_pcx(Bytes bytes) {
    constexpr std::size_t header_size = 128;
    if (bytes.size() < header_size || bytes[0] != 10 || bytes[1] > 5 || bytes[2] != 1) return false;
    const unsigned bits = bytes[3], planes = bytes[65];
    const unsigned row_size = ((word_at(bytes, 8) - word_at(bytes, 4) + 1) * bits + 7) / 8;
    return is_one_of(bits, {1, 2, 4, 8}) && is_one_of(planes, {1, 3, 4}) && word_at(bytes, 66) - row_size < 4;
}

// Each table is a byte that names it, how many codes have each of 16 lengths, and their values.
bool are_huffman_tables(Bytes tables) {
    constexpr std::size_t lengths = 16, most_codes = 256;
    while (tables.size() > lengths) {
        const Bytes counts = tables.subspan(1, lengths);
        const std::size_t codes = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
        if (codes > most_codes || 1 + lengths + codes > tables.size()) return false;
        tables = tables.subspan(1 + lengths + codes);
    }
    return tables.empty();
}

// stb_image has no limit on scans, and before version 2.28 it overran its tables when given too many codes.
bool is_jpeg_within_limits(Bytes jpeg) {
    constexpr std::uint8_t fill = 0xFF, huffman_tables = 0xC4, first_restart = 0xD0, end_of_image = 0xD9, scan = 0xDA;
    std::size_t scans = 0;
    for (std::size_t at = 0; at + 4 <= jpeg.size();) {
        const std::uint8_t marker = jpeg[at + 1];
        if (jpeg[at] != fill || marker == fill || marker == 0 || (marker >= first_restart && marker < end_of_image)) {
            ++at;
            continue;
        }
        if (marker == end_of_image) return true;
        const std::size_t length = std::size_t{jpeg[at + 2]} << 8 | jpeg[at + 3];
        if (length < 2 || at + 2 + length > jpeg.size()) return false;
        if (marker == huffman_tables && !are_huffman_tables(jpeg.subspan(at + 4, length - 2))) return false;
        if (marker == scan && ++scans > max_jpeg_scans) return false;
        at += 2 + length;
    }
    return true;
}

}  // namespace

std::string_view title(ImageFormat format) {
    constexpr std::array titles = {"PNG",  "JPEG", "TGA",  "BMP", "DDS", "PCX",
                                   "WebP", "QOI",  "IMGZ", "GIF", "PIC", "ANM"};
    return titles[static_cast<std::size_t>(format)];
}

std::optional<ImageFormat> image_format(Bytes bytes) {
    using namespace std::string_view_literals;
    using enum ImageFormat;
    constexpr std::array<std::pair<std::string_view, ImageFormat>, 8> signatures = {{{"\xFF\xD8\xFF", jpeg},
                                                                                     {"DDS ", dds},
                                                                                     {"qoif", qoi},
                                                                                     {"IMGZ", imgz},
                                                                                     {"GIF87a", gif},
                                                                                     {"GIF89a", gif},
                                                                                     {"\x53\x80\xF6\x34", pic},
                                                                                     {"LPF \0"sv, anm}}};
    const std::string_view text = as_text(bytes);
    if (is_png(bytes)) return png;
    for (const auto& [signature, format] : signatures) {
        if (text.starts_with(signature)) return format;
    }
    if (text.size() >= 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WEBP") return webp;
    if (is_bmp(bytes)) return bmp;
    if (is_pcx(bytes)) return pcx;
    return read_tga_header(bytes) ? std::optional(tga) : std::nullopt;
}

bool is_exact_tga(Bytes tga) {
    using namespace std::string_view_literals;
    const std::optional<TgaHeader> header = read_tga_header(tga);
    return header && (as_text(tga).ends_with("TRUEVISION-XFILE.\0"sv) || end_of_tga_pixels(tga, *header) == tga.size());
}

std::uint64_t image_pixel_count(Bytes bytes, ImageFormat format) {
    if (!is_decoded(format) || (format == ImageFormat::jpeg && !is_jpeg_within_limits(bytes))) return 0;
    return format == ImageFormat::png ? png_pixel_count(bytes) : pixel_count_by_stb(bytes);
}

std::optional<Image> decode_image(Bytes bytes, ImageFormat format) {
    if (image_pixel_count(bytes, format) == 0) return std::nullopt;
    if (format == ImageFormat::png) return decode_png(bytes);
    return format == ImageFormat::tga ? decode_tga(bytes) : decode_with_stb(bytes);
}

}  // namespace cleave::detail::inline image
