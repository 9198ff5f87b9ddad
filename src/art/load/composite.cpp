#include "art/load/composite.hpp"

#include <algorithm>

namespace cleave::detail::inline art {
namespace {

int styled_level(const PatchTransform& transform, int own, int own_alpha, int below) {
    const double faded = own * transform.alpha;
    switch (transform.style) {
        case PatchStyle::translucent:
            return static_cast<int>(below + (own - below) * transform.alpha);
        case PatchStyle::add:
            return static_cast<int>(below + faded);
        case PatchStyle::subtract:
            return static_cast<int>(below - faded);
        case PatchStyle::reverse_subtract:
            return static_cast<int>(faded - below);
        case PatchStyle::modulate:
            return own * below / 255;
        case PatchStyle::copy_alpha:
        case PatchStyle::overlay:
            return (own * own_alpha + below * (255 - own_alpha)) / 255;
        case PatchStyle::copy:
        case PatchStyle::copy_new_alpha:
            break;
    }
    return own;
}

// In most styles the patch's own alpha replaces what was there. Its holes never do.
Rgba styled(const PatchTransform& transform, Rgba own, Rgba below) {
    if (own.alpha == 0) return below;
    if (transform.effect.kind != ColourEffect::Kind::none) own = transform.effect.of(own);
    if (transform.style == PatchStyle::copy) return own;
    const auto level = [&](std::uint8_t Rgba::*channel) {
        return static_cast<std::uint8_t>(
            std::clamp(styled_level(transform, own.*channel, own.alpha, below.*channel), 0, 255));
    };
    Rgba result{level(&Rgba::red), level(&Rgba::green), level(&Rgba::blue), own.alpha};
    if (transform.style == PatchStyle::overlay) result.alpha = std::max(own.alpha, below.alpha);
    if (transform.style == PatchStyle::copy_new_alpha)
        result.alpha = static_cast<std::uint8_t>(own.alpha * transform.alpha);
    return result;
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

ImageCanvas::ImageCanvas(std::uint32_t width, std::uint32_t height, const Palette& palette)
    : image_{width, height, std::vector<Rgba>(std::size_t{width} * height, Rgba{.alpha = 0})}, palette_(palette) {}

// A colour that the palette lacks goes by five bits of each channel, which bounds the number of searches.
std::uint8_t ImageCanvas::index_of(Rgba colour) {
    const auto packed = [](auto of) { return static_cast<std::uint32_t>(of.red << 16 | of.green << 8 | of.blue); };
    if (exact_.empty()) {
        for (std::size_t index = 0; index < palette_.size(); ++index)
            exact_.try_emplace(packed(palette_[index]), static_cast<std::uint8_t>(index));
    }
    if (const auto found = exact_.find(packed(colour)); found != exact_.end()) return found->second;
    const auto [known, is_new] = nearest_.try_emplace(packed(colour) & 0xF8F8F8);
    if (!is_new) return known->second;
    const auto apart = [](int own, int other) {
        const int from_middle = (own & 0xF8) + 4 - other;
        return from_middle * from_middle;
    };
    const auto distance = [&](Rgb to) {
        return apart(colour.red, to.red) + apart(colour.green, to.green) + apart(colour.blue, to.blue);
    };
    known->second = static_cast<std::uint8_t>(std::ranges::min_element(palette_, {}, distance) - palette_.begin());
    return known->second;
}

Rgba ImageCanvas::translated_texel(const Texture& patch, std::size_t texel, const Palette& translation) {
    if (patch.picture().is_hole(texel)) return {.alpha = 0};
    const Rgb colour =
        translation[patch.is_true_colour() ? index_of(patch.colour(texel)) : patch.picture().indices[texel]];
    return {colour.red, colour.green, colour.blue};
}

void ImageCanvas::draw_patch(const Texture& patch, const PatchTransform& transform) {
    const ClippedBox overlap = overlap_of(image_.width, image_.height, patch, transform);
    const Palette translation = translated(palette_, transform.translation);
    for (std::int64_t y = overlap.top; y < overlap.bottom; ++y) {
        for (std::int64_t x = overlap.left; x < overlap.right; ++x) {
            const std::size_t texel = source_texel(patch, transform, x - transform.left, y - transform.top);
            const Rgba own =
                transform.translation.empty() ? patch.colour(texel) : translated_texel(patch, texel, translation);
            Rgba& pixel = image_.pixels[static_cast<std::size_t>(y * image_.width + x)];
            pixel = styled(transform, own, pixel);
        }
    }
}

std::int64_t drawn_texels(std::uint32_t width, std::uint32_t height, const Texture& patch,
                          const PatchTransform& transform) {
    const ClippedBox overlap = overlap_of(width, height, patch, transform);
    return (overlap.right - overlap.left) * (overlap.bottom - overlap.top);
}

}  // namespace cleave::detail::inline art
