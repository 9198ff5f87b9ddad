#include "art/lumps/patch.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace cleave::detail::inline art {
namespace {

struct PatchHeader {
    std::int16_t width, height, left_offset, top_offset;
};

constexpr std::uint8_t end_of_column = 0xFF;
constexpr std::size_t post_header_size = 3;  // the start row, the length and a pad byte

constexpr std::int64_t base_steps = 1 << 16, most_steps = 4 * max_texels_in_texture;

// Nothing unless it has a size, and room for the offsets of its columns.
std::optional<PatchHeader> read_patch_header(Bytes patch) {
    if (patch.size() < sizeof(PatchHeader)) return std::nullopt;
    const PatchHeader header = Records<PatchHeader>(patch)[0];
    const std::size_t offsets = (patch.size() - sizeof(PatchHeader)) / sizeof(std::uint32_t);
    if (header.width <= 0 || header.height <= 0 || offsets < static_cast<std::size_t>(header.width))
        return std::nullopt;
    return header;
}

using Texels = std::uint8_t __attribute__((vector_size(16)));
constexpr std::size_t tile_side = sizeof(Texels);

// Four rounds of interleaving the first half of the lines with the second transpose a square.
void transpose_tile(const std::uint8_t* columns, std::size_t height, std::uint8_t* rows, std::size_t width) {
    std::array<Texels, tile_side> lines;
    for (std::size_t at = 0; at < tile_side; ++at) std::memcpy(&lines[at], &columns[at * height], tile_side);
    for (int round = 0; round < 4; ++round) {
        const std::array<Texels, tile_side> old = lines;
        for (std::size_t at = 0; at < tile_side / 2; ++at) {
            const Texels a = old[at], b = old[at + tile_side / 2];
            lines[2 * at] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            lines[2 * at + 1] =
                __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
    }
    for (std::size_t at = 0; at < tile_side; ++at) std::memcpy(&rows[at * width], &lines[at], tile_side);
}

ByteBuffer as_rows(Bytes columns, std::size_t width, std::size_t height) {
    ByteBuffer buffer(columns.size());
    const std::span<std::uint8_t> rows = buffer;
    if (width < tile_side || height < tile_side) {
        for (std::size_t row = 0; row < height; ++row) {
            for (std::size_t column = 0; column < width; ++column)
                rows[row * width + column] = columns[column * height + row];
        }
        return buffer;
    }
    for (std::size_t top = 0; top < height; top += tile_side) {
        for (std::size_t left = 0; left < width; left += tile_side) {
            // The last tiles overlap those before.
            const std::size_t row = std::min(top, height - tile_side), column = std::min(left, width - tile_side);
            transpose_tile(&columns[column * height + row], height, &rows[row * width + column], width);
        }
    }
    return buffer;
}

}  // namespace

PatchCanvas::PatchCanvas(std::uint32_t width, std::uint32_t height, std::int64_t steps_per_texel)
    : width_(width),
      height_(height),
      indices_(std::size_t{width} * height),
      covered_(indices_.size()),
      steps_left_(std::min(steps_per_texel * width * height + base_steps, most_steps)) {}

bool PatchCanvas::spend(std::int64_t steps) {
    steps_left_ -= steps;
    return steps_left_ >= 0;
}

bool PatchCanvas::draw_patch(Bytes patch, int left, int top) {
    const std::optional<PatchHeader> header = read_patch_header(patch);
    if (!header) return false;
    const Records<std::uint32_t> offsets(patch.subspan(sizeof(PatchHeader)));

    const int end = std::min(left + header->width, static_cast<int>(width_));
    for (int column = std::max(left, 0); column < end; ++column) {
        const std::uint32_t offset = offsets[static_cast<std::size_t>(column - left)];
        if (offset >= patch.size() || !spend(1)) return false;
        const auto at = static_cast<std::size_t>(column);
        const bool ignores_top = !has_one_patch_.empty() && has_one_patch_[at];
        if (!draw_column(patch.subspan(offset), at, ignores_top ? 0 : top, header->height)) return false;
    }
    return true;
}

bool PatchCanvas::draw_column(Bytes posts, std::size_t column, int top, int patch_height) {
    const int bottom = std::min(top + patch_height, static_cast<int>(height_));
    for (int start = -1; !posts.empty();) {
        if (posts[0] == end_of_column) return true;
        if (posts.size() < post_header_size || posts.size() < post_header_size + posts[1]) return false;
        // In a tall patch, a start that does not pass the one before is counted from it.
        start = posts[0] <= start ? start + posts[0] : posts[0];
        const int first_row = top + start;
        if (first_row >= bottom) return true;  // starts never go back
        const Bytes texels = posts.subspan(post_header_size, posts[1]);
        const int from = std::max(first_row, 0);
        const int to = std::min(first_row + static_cast<int>(texels.size()), bottom);
        if (!spend(1 + std::max(to - from, 0))) return false;
        if (from < to) {
            const std::size_t at = column * height_ + static_cast<std::size_t>(from);
            const auto count = static_cast<std::size_t>(to - from);
            const int skipped = has_one_patch_.empty() ? from - first_row : 0;
            std::memcpy(&indices_[at], &texels[static_cast<std::size_t>(skipped)], count);
            std::memset(&covered_[at], 1, count);
        }
        posts = posts.subspan(std::min(post_header_size + texels.size() + 1, posts.size()));
    }
    return false;
}

bool PatchCanvas::is_blank() const {
    return as_text(covered_).find('\1') == std::string_view::npos;
}

Picture PatchCanvas::picture() const {
    const bool has_holes = as_text(covered_).find('\0') != std::string_view::npos;
    return {width_, height_, as_rows(indices_, width_, height_),
            has_holes ? as_rows(covered_, width_, height_) : ByteBuffer()};
}

int patch_width(Bytes patch) {
    const std::optional<PatchHeader> header = read_patch_header(patch);
    return header ? header->width : 0;
}

bool starts_as_patch(Bytes lump) {
    const auto width = static_cast<std::size_t>(patch_width(lump));
    for (std::size_t column = 0; column < std::min<std::size_t>(width, 2); ++column) {
        const std::uint32_t offset = Records<std::uint32_t>(lump.subspan(sizeof(PatchHeader)))[column];
        if (offset < sizeof(PatchHeader) + width * sizeof offset || offset >= lump.size()) return false;
    }
    return width > 0;
}

std::uint64_t patch_texel_count(Bytes patch) {
    const std::optional<PatchHeader> header = read_patch_header(patch);
    if (!header || Records<std::uint32_t>(patch.subspan(sizeof(PatchHeader)))[0] >= patch.size()) return 0;
    return static_cast<std::uint64_t>(header->width) * static_cast<std::uint64_t>(header->height);
}

std::optional<Picture> read_patch(Bytes patch) {
    const std::uint64_t texels = patch_texel_count(patch);
    if (texels == 0 || texels > max_texels_in_texture) return std::nullopt;
    const PatchHeader header = Records<PatchHeader>(patch)[0];
    constexpr std::int64_t steps_per_texel = 4;  // alone, a patch paints each once
    PatchCanvas canvas(static_cast<std::uint32_t>(header.width), static_cast<std::uint32_t>(header.height),
                       steps_per_texel);
    if (!canvas.draw_patch(patch, 0, 0)) return std::nullopt;
    return canvas.picture();
}

PictureOffset patch_offset(Bytes patch) {
    const PatchHeader header = Records<PatchHeader>(patch)[0];
    return {header.left_offset, header.top_offset};
}

}  // namespace cleave::detail::inline art
