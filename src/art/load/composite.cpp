#include "art/load/composite.hpp"

#include <algorithm>

namespace cleave::detail::inline art {
namespace {

constexpr int opaque = 255;

Rgba over(Rgba top, Rgba below, int strength) {
    const int own = top.alpha * strength / opaque;
    if (own == opaque) return top;
    if (own == 0) return below;
    const int other = below.alpha * (opaque - own) / opaque;
    const auto mixed = [&](std::uint8_t Rgba::*channel) {
        return static_cast<std::uint8_t>((top.*channel * own + below.*channel * other) / (own + other));
    };
    return {mixed(&Rgba::red), mixed(&Rgba::green), mixed(&Rgba::blue), static_cast<std::uint8_t>(own + other)};
}

// The texel of the patch that lands at (x, y) of its flipped and turned form.
std::size_t source_texel(const Texture& patch, const PatchTransform& transform, std::int64_t x, std::int64_t y) {
    if (transform.quarter_turns % 2 != 0) std::swap(x, y);
    const std::int64_t width = patch.width();
    if (transform.flip_x != (transform.quarter_turns >= 2)) x = width - 1 - x;
    if (transform.flip_y != (transform.quarter_turns == 1 || transform.quarter_turns == 2)) y = patch.height() - 1 - y;
    return static_cast<std::size_t>(y * width + x);
}

struct ClippedBox {
    std::int64_t left, top, right, bottom;
};

// Of the patch and an image of this size. It may have no area, but is never inside out.
ClippedBox overlap_of(std::int64_t width, std::int64_t height, const Texture& patch, const PatchTransform& transform) {
    const bool is_sideways = transform.quarter_turns % 2 != 0;
    const std::int64_t across = is_sideways ? patch.height() : patch.width();
    const std::int64_t down = is_sideways ? patch.width() : patch.height();
    const std::int64_t left = std::max(transform.left, 0), top = std::max(transform.top, 0);
    const std::int64_t right = std::min(transform.left + across, width),
                       bottom = std::min(transform.top + down, height);
    return left < right && top < bottom ? ClippedBox{left, top, right, bottom} : ClippedBox{};
}

}  // namespace

Image blank_image(std::uint32_t width, std::uint32_t height) {
    return {width, height, std::vector<Rgba>(std::size_t{width} * height, Rgba{.alpha = 0})};
}

void draw_patch(Image& image, const Texture& patch, const PatchTransform& transform) {
    const ClippedBox overlap = overlap_of(image.width, image.height, patch, transform);
    for (std::int64_t y = overlap.top; y < overlap.bottom; ++y) {
        for (std::int64_t x = overlap.left; x < overlap.right; ++x) {
            Rgba& pixel = image.pixels[static_cast<std::size_t>(y * image.width + x)];
            pixel = over(patch.colour(source_texel(patch, transform, x - transform.left, y - transform.top)), pixel,
                         transform.alpha);
        }
    }
}

std::int64_t drawn_texels(std::uint32_t width, std::uint32_t height, const Texture& patch,
                          const PatchTransform& transform) {
    const ClippedBox overlap = overlap_of(width, height, patch, transform);
    return (overlap.right - overlap.left) * (overlap.bottom - overlap.top);
}

}  // namespace cleave::detail::inline art
