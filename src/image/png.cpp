// Writes PNG files. libspng's encoder is not used: it cannot write APNG, and it compresses with zlib where this uses
// libdeflate. With the same level and no filters, it made `mesh` take 14% longer on all of Freedoom 2, and 26% longer
// on MAP01.
#include "image/png.hpp"

#include <algorithm>
#include <array>

#include "base/deflate.hpp"
#include "image/animated_png.hpp"
#include "image/png_layout.hpp"

namespace cleave::detail::inline image {
namespace {

constexpr int compression_level = 1;

enum class ColourType : std::uint8_t { indexed = 3, rgba = 6 };

void append_big_endian(ByteBuffer& out, std::uint32_t value) {
    for (const int shift : {24, 16, 8, 0}) out.push_back(static_cast<std::uint8_t>(value >> shift));
}

void append_chunk(ByteBuffer& png, std::string_view type, Bytes data) {
    append_big_endian(png, static_cast<std::uint32_t>(data.size()));
    const std::size_t start = png.size();
    append_bytes(png, as_bytes(type));
    append_bytes(png, data);
    append_big_endian(png, crc32(Bytes(png).subspan(start)));
}

ByteBuffer start_png(std::uint32_t width, std::uint32_t height, ColourType type) {
    ByteBuffer header;
    append_big_endian(header, width);
    append_big_endian(header, height);
    // 8 bits a sample; deflate, the standard filters, no interlacing.
    append(header, std::array<std::uint8_t, 5>{8, static_cast<std::uint8_t>(type), 0, 0, 0});
    ByteBuffer png;
    constexpr std::size_t longest_head = 1100;  // with a palette and its alphas
    png.reserve(longest_head);
    append_bytes(png, as_bytes(png_signature));
    append_chunk(png, "IHDR", header);
    return png;
}

// Each row starts with filter 0, none: differences between palette indices compress worse than the indices.
ByteBuffer compressed_rows(Bytes pixels, std::uint32_t height) {
    const std::size_t row_size = pixels.size() / height;
    ByteBuffer rows(pixels.size() + height);
    for (std::size_t row = 0; row < height; ++row) {
        std::memcpy(&rows[row * (row_size + 1) + 1], &pixels[row * row_size], row_size);
    }
    return zlib_compress(rows, compression_level);
}

Bytes bytes_of(std::span<const Rgba> pixels) {
    return {reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size_bytes()};
}

void finish_png(ByteBuffer& png, Bytes pixels, std::uint32_t height) {
    const ByteBuffer stream = compressed_rows(pixels, height);

    png.reserve(png.size() + stream.size() + 2 * chunk_overhead);
    append_chunk(png, "IDAT", stream);
    append_chunk(png, "IEND", {});
}

}  // namespace

ByteBuffer encode_png(std::uint32_t width, std::uint32_t height, std::span<const Rgba> pixels) {
    ByteBuffer png = start_png(width, height, ColourType::rgba);
    finish_png(png, bytes_of(pixels), height);
    return png;
}

ByteBuffer encode_indexed_png(std::uint32_t width, std::uint32_t height, Bytes indices, std::span<const Rgba> colours) {
    ByteBuffer png = start_png(width, height, ColourType::indexed);
    ByteBuffer palette;
    append_each(palette, colours, [](Rgba colour) { return std::array{colour.red, colour.green, colour.blue}; });
    append_chunk(png, "PLTE", palette);

    ByteBuffer alphas;
    append_each(alphas, colours, [](Rgba colour) { return colour.alpha; });
    while (!alphas.empty() && alphas.back() == Rgba{}.alpha) alphas.pop_back();
    if (!alphas.empty()) append_chunk(png, "tRNS", alphas);
    finish_png(png, indices, height);
    return png;
}

void AnimatedPng::add(Image frame, int milliseconds) {
    // Unchanged pixels are left clear, which compresses to almost nothing, and the frame is laid over the last.
    std::vector<Rgba> changes = frame.pixels;
    for (std::size_t pixel = 0; pixel < last_.pixels.size(); ++pixel) {
        if (changes[pixel] == last_.pixels[pixel]) changes[pixel] = {0, 0, 0, 0};
    }
    ByteBuffer control;
    const std::uint32_t thousandths = static_cast<std::uint32_t>(milliseconds) << 16 | 1000;
    for (const std::uint32_t field : {2 * frames_, frame.width, frame.height, 0U, 0U, thousandths})
        append_big_endian(control, field);
    append(control, std::array<std::uint8_t, 2>{0, 1});  // keep what is there, and blend
    append_chunk(chunks_, "fcTL", control);
    ByteBuffer data;
    append_big_endian(data, 2 * frames_ + 1);
    append_bytes(data, compressed_rows(bytes_of(changes), frame.height));
    append_chunk(chunks_, "fdAT", data);
    last_ = std::move(frame);
    ++frames_;
}

ByteBuffer AnimatedPng::bytes() const {
    ByteBuffer png = start_png(last_.width, last_.height, ColourType::rgba);
    ByteBuffer control;
    for (const std::uint32_t field : {frames_, 0U}) append_big_endian(control, field);
    append_chunk(png, "acTL", control);
    append_chunk(png, "IDAT", compressed_rows(bytes_of(last_.pixels), last_.height));
    append_bytes(png, chunks_);
    append_chunk(png, "IEND", {});
    return png;
}

}  // namespace cleave::detail::inline image
