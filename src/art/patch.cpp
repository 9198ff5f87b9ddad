#include "art/patch.hpp"

#include <algorithm>

#include "base/png.hpp"

namespace cleave {
namespace {

struct PatchHeader {
    std::int16_t width, height, left_offset, top_offset;
};

constexpr std::uint8_t end_of_column = 0xFF;
constexpr std::size_t post_header_size = 3;  // the start row, the length and a pad byte

// Real textures paint a texel a few times at most.
constexpr std::int64_t steps_per_texel = 64;
constexpr std::int64_t spare_steps = 1 << 16;

}  // namespace

Canvas::Canvas(std::uint32_t width, std::uint32_t height)
    : picture_{width, height, ByteBuffer(std::size_t{width} * height), ByteBuffer(std::size_t{width} * height)},
      steps_left_(steps_per_texel * width * height + spare_steps) {}

bool Canvas::spend(std::int64_t steps) {
    steps_left_ -= steps;
    return steps_left_ >= 0;
}

bool Canvas::paste(Bytes patch, int left, int top) {
    if (patch.size() < sizeof(PatchHeader) || is_png(patch)) return false;
    const PatchHeader header = Records<PatchHeader>(patch)[0];
    const Records<std::uint32_t> offsets(patch.subspan(sizeof(PatchHeader)));
    if (header.width <= 0 || header.height <= 0 || offsets.size() < static_cast<std::size_t>(header.width)) return false;

    const int end = std::min(left + header.width, static_cast<int>(picture_.width));
    for (int column = std::max(left, 0); column < end; ++column) {
        const std::uint32_t offset = offsets[static_cast<std::size_t>(column - left)];
        if (offset >= patch.size() || !spend(1)) return false;
        if (!paste_column(patch.subspan(offset), static_cast<std::size_t>(column), top, header.height)) return false;
    }
    return true;
}

bool Canvas::paste_column(Bytes posts, std::size_t column, int top, int patch_height) {
    const int bottom = std::min(top + patch_height, static_cast<int>(picture_.height));
    const std::size_t stride = picture_.width;
    std::uint8_t* const indices = &picture_.indices[column];
    std::uint8_t* const covered = &picture_.covered[column];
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
        for (int row = from; row < to; ++row) {
            const std::size_t at = static_cast<std::size_t>(row) * stride;
            indices[at] = texels[static_cast<std::size_t>(row - first_row)];
            covered[at] = 1;
        }
        posts = posts.subspan(std::min(post_header_size + texels.size() + 1, posts.size()));
    }
    return false;
}

bool Canvas::is_blank() const {
    return as_text(picture_.covered).find('\1') == std::string_view::npos;
}

Picture Canvas::finish() && {
    if (as_text(picture_.covered).find('\0') == std::string_view::npos) picture_.covered = ByteBuffer();
    return std::move(picture_);
}

}  // namespace cleave
