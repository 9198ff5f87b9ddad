// Doom's picture format: columns of posts, with holes between them.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "art/picture.hpp"
#include "image/png.hpp"

namespace cleave::detail::inline art {

// Composites patches in palette indices. It starts fully transparent.
class PatchCanvas {
public:
    // Real textures paint a texel a few times at most.
    PatchCanvas(std::uint32_t width, std::uint32_t height, std::int64_t steps_per_texel = 64);

    // Puts the patch's top left corner at (left, top), and clips it. False if `patch` is no patch or is damaged; what
    // could be read of it stays.
    bool draw_patch(Bytes patch, int left, int top);
    // From now on, place patches as the original engine does. It ignores `top` in a column that only one patch covers.
    // In the others it cuts a post that starts above the texture at the wrong end.
    void misplace_as_original(std::vector<bool> has_one_patch) { has_one_patch_ = std::move(has_one_patch); }
    [[nodiscard]] std::int64_t steps_left() const { return steps_left_; }
    [[nodiscard]] bool is_blank() const;
    [[nodiscard]] Picture picture() const;

private:
    bool draw_column(Bytes posts, std::size_t column, int top, int patch_height);
    bool spend(std::int64_t steps);

    std::uint32_t width_, height_;
    ByteBuffer indices_, covered_;     // column by column, so that a post is one copy
    std::vector<bool> has_one_patch_;  // for each column; empty unless patches are misplaced
    // Columns may share their posts, and a texture may list thousands of patches, so a small file could take hours.
    std::int64_t steps_left_;
};

// 0 if it cannot be a patch.
int patch_width(Bytes patch);
// Whether its first columns start after their offsets and within the lump, which is so of no real TGA.
bool starts_as_patch(Bytes lump);
// By its header. 0 if it cannot be a patch.
std::uint64_t patch_texel_count(Bytes patch);
// A patch on its own. Nothing if it is no patch, is damaged or is too large.
std::optional<Picture> read_patch(Bytes patch);
// Of a patch that could be read.
PictureOffset patch_offset(Bytes patch);

}  // namespace cleave::detail::inline art
