#include "level/surfaces/walls.hpp"

#include <algorithm>

namespace cleave::detail::inline level {
namespace {

// The engine clips a masked texture only where it draws a boundary, and it draws none between planes that look alike.
HeightSpan masked_limits(const Sector& near, const Sector& far, bool between_skies) {
    constexpr double unbounded = 1e9;
    const bool same_light = near.light == far.light;
    const bool same_floor = same_light && near.floor == far.floor && near.floor_flat == far.floor_flat;
    const bool same_ceiling =
        same_light && (between_skies || (near.ceiling == far.ceiling && near.ceiling_flat == far.ceiling_flat));
    return {same_floor ? -unbounded : std::max(near.floor, far.floor),
            same_ceiling ? unbounded : std::min(near.ceiling, far.ceiling)};
}

double pegged_top(const Wall& wall, WallPart part, double texture_height) {
    const Pegging peg = wall.pegging(part);
    const Sector& one = peg.to_near ? wall.near : *wall.far;
    const Sector& other = peg.to_far ? *wall.far : wall.near;
    const double height = peg.to_floor ? std::max(one.floor, other.floor) : std::min(one.ceiling, other.ceiling);
    return peg.from_bottom ? height + texture_height : height;
}

}  // namespace

TextureId Wall::texture(WallPart part) const {
    if (part == WallPart::upper) return side.upper;
    return part == WallPart::lower ? side.lower : side.middle;
}

HeightSpan Wall::span(WallPart part) const {
    if ((far == nullptr) != (part == WallPart::solid)) return {};
    if (far == nullptr) return {near.floor, near.ceiling};
    if (part == WallPart::upper) return {std::max(far->ceiling, near.floor), near.ceiling};
    // Where the far floor is above its ceiling, the upper part is drawn first and keeps what both would cover.
    if (part == WallPart::lower) return {near.floor, std::min({far->floor, far->ceiling, near.ceiling})};
    return masked_limits(near, *far, between_skies);
}

HeightSpan Wall::masked_span(double texture_height, double raised) const {
    const HeightSpan limits = span(WallPart::masked);
    const double top = texture_top(WallPart::masked, texture_height) + raised;
    return {std::max(limits.bottom, top - texture_height), std::min(limits.top, top)};
}

Pegging Wall::pegging(WallPart part) const {
    const bool lower_unpegged = line.has(LineFlag::lower_unpegged), has_far = far != nullptr;
    if (has_far && part == WallPart::upper) {
        if (line.has(LineFlag::upper_unpegged)) return {.to_near = true};
        return {.to_far = true, .from_bottom = true};
    }
    if (has_far && part == WallPart::lower) {
        if (!lower_unpegged) return {.to_floor = true, .to_far = true};
        // Between two skies the engine pretends that the near ceiling is at the far one's height.
        return {.to_near = !between_skies, .to_far = between_skies};
    }
    return {.to_floor = lower_unpegged, .to_near = true, .to_far = has_far, .from_bottom = lower_unpegged};
}

double Wall::texture_top(WallPart part, double texture_height) const {
    return pegged_top(*this, part, texture_height) + side.offset_y * pan_y;
}

int fake_contrast(Vertex from, Vertex to) {
    constexpr int light_step = 16;
    if (from.y == to.y) return -light_step;
    return from.x == to.x ? light_step : 0;
}

}  // namespace cleave::detail::inline level
