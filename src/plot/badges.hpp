// Small labelled shapes that mark places on a plan.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "plot/drawing.hpp"

namespace cleave::detail::inline plot {

enum class BadgeShape : std::uint8_t { circle, square, diamond, octagon };

struct Badge {
    BadgeShape shape{};
    Rgb colour;
    std::string label;  // up to three characters
    std::string tooltip;
};

// In heights of the text: a badge of any shape lies within this distance of its centre.
constexpr double badge_radius = 1.55;

void add_badge(Illustration& drawing, const Badge& badge, Vec2 centre, double text_height);

// A centre for a disc at each anchor: the anchor itself, or else the nearest place between `low` and `high` at which
// the disc covers no other disc and no anchor. Where there is none nearby it is the anchor all the same.
// The time grows with the square of their number.
std::vector<Vec2> spread_discs(std::span<const Vec2> anchors, double radius, Vec2 low, Vec2 high);

}  // namespace cleave::detail::inline plot
