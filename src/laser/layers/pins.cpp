// Pins are chosen from a grid of candidates by greedy farthest-point sampling.
#include "laser/layers/pins.hpp"

namespace cleave::detail::inline laser {
namespace {

// Smaller parts are placed well enough by their outlines.
constexpr double large_part_area = 2500;
constexpr double min_pin_spacing = 20;
// Distances between pins that differ by this much cannot be confused.
constexpr double min_side_difference = 3;

// Points on the part, in rows, that are at least `radius` inside the covering layer.
std::vector<Vec2> candidate_positions(const BoundingBox& bbox, std::uint32_t part, const EdgeGrid& grid,
                                      const EdgeGrid& cover, double radius) {
    const double step = std::max(bbox.longer_side() / 60, radius / 2);
    const double inset = radius * 1.1;
    std::vector<Vec2> candidates;
    for (double y = bbox.low.y + inset; y < bbox.high.y - radius; y += step) {
        for (const EdgeGrid::Span span : cover.spans_at(y, {bbox.low.x, bbox.high.x})) {
            const double slack = span.east - span.west - 2 * inset;
            if (slack < 0 || grid.part_at({span.west + inset, y}) != part) continue;
            const double steps = std::ceil(slack / (2 * step)) + 1;
            for (double index = 0; index <= steps; ++index) {
                const Vec2 point{span.west + inset + slack * index / steps, y};
                if (cover.clearance(point, radius) >= radius) candidates.push_back(point);
            }
        }
    }
    return candidates;
}

double distance_to_nearest(Vec2 point, std::span<const Vec2> others) {
    double nearest = infinite_distance;
    for (const Vec2 other : others) nearest = std::min(nearest, (point - other).length());
    return nearest;
}

// A triangle with three different sides fits its holes in one way only.
bool is_scalene(Vec2 a, Vec2 b, Vec2 c) {
    std::array sides{(a - b).length(), (b - c).length(), (c - a).length()};
    std::ranges::sort(sides);
    return sides[1] - sides[0] > min_side_difference && sides[2] - sides[1] > min_side_difference &&
           sides[0] + sides[1] - sides[2] > min_side_difference;
}

std::optional<Vec2> farthest_candidate(std::span<const Vec2> candidates, std::span<const Vec2> chosen, Vec2 centre,
                                       double spacing) {
    std::optional<Vec2> best;
    double farthest = chosen.empty() ? -1 : spacing;
    for (const Vec2 point : candidates) {
        const double distance = chosen.empty() ? (point - centre).length() : distance_to_nearest(point, chosen);
        if (distance <= farthest || (chosen.size() == 2 && !is_scalene(chosen[0], chosen[1], point))) continue;
        farthest = distance;
        best = point;
    }
    return best;
}

}  // namespace

std::vector<Pin> place_pins(std::span<const std::vector<Polygon>> layers, std::span<const EdgeGrid> grids,
                            unsigned count, double diameter) {
    std::vector<Pin> pins;
    if (layers.size() < 2 || count == 0) return pins;
    // With only two layers none is left to cover the pins.
    for (std::size_t layer = std::max<std::size_t>(layers.size() - 2, 1); layer > 0; --layer) {
        const EdgeGrid& cover = grids[std::min(layer + 1, layers.size() - 1)];
        for (std::uint32_t part = 0; part < layers[layer].size(); ++part) {
            const Polygon& shape = layers[layer][part];
            if (part > 0 && signed_area(shape_of(shape)) < large_part_area) break;
            std::vector<Vec2> chosen;
            for (const Pin& pin : pins) {
                if (grids[layer].part_at(to_units(pin.at)) == part) chosen.push_back(to_units(pin.at));
            }
            const std::size_t wanted = part == 0 ? count : std::min(count, 2U);
            if (chosen.size() >= wanted) continue;
            const BoundingBox bbox = bounding_box(shape.outline);
            const std::vector<Vec2> candidates =
                candidate_positions(bbox, part, grids[layer], cover, diameter / 2 + pin_margin);
            while (chosen.size() < wanted) {
                const std::optional<Vec2> point =
                    farthest_candidate(candidates, chosen, (bbox.low + bbox.high) * 0.5, min_pin_spacing + diameter);
                if (!point) break;
                chosen.push_back(*point);
                pins.push_back({.at = to_fixed(*point), .last = layer});
            }
        }
    }
    return pins;
}

Ring pin_hole(const Pin& pin, double diameter) {
    // A 48th of a turn, spelled out because maths libraries round differently.
    constexpr int sides = 48;
    constexpr double cosine = 0.9914448613738104, sine = 0.13052619222005157;
    Ring hole;
    Vec2 radial{diameter / 2, 0};
    for (int side = 0; side < sides; ++side) {
        hole.push_back(to_fixed(to_units(pin.at) + radial));
        radial = radial * cosine - radial.left() * sine;
    }
    return hole;
}

Shape hollows_under(const Shape& above, double rim, std::span<const Pin> pins, double pin_diameter) {
    // The final inset by this much keeps any two hollows twice as far apart.
    constexpr double half_web = 1.5;
    constexpr double min_area = 150;
    const JoinStyle round{.kind = JoinStyle::Kind::round, .arc_error = fixed_one / 5};
    const Shape core = offset(above, -to_fixed(std::max(rim - half_web, 0.0)), round);

    Shape hollows;
    for (const Polygon& piece : simple_polygons(core)) {
        if (signed_area(piece.outline) < min_area) continue;
        const BoundingBox bbox = bounding_box(piece.outline).grown(1);
        Shape ribs;
        const auto add_rib = [&](double y, double width) {
            ribs.push_back(thick_segment({bbox.low.x, y}, {bbox.high.x, y}, {1, 0}, width));
        };
        for (const Ring& island : piece.holes) {
            const BoundingBox box = bounding_box(island);
            add_rib((box.low.y + box.high.y) / 2, std::max(rim - 2 * half_web, 1.0));
        }
        for (const Pin& pin : pins) {
            const Vec2 at = to_units(pin.at);
            const double half = pin_diameter / 2 + pin_margin;
            const BoundingBox collar = BoundingBox{at, at}.grown(half);
            if (intersection(shape_of(piece), {collar.ring()}).empty()) continue;
            ribs.push_back(collar.ring());
            // To the nearer side only: a pin in a corner then takes almost nothing from the hollow.
            const double side = at.x - bbox.low.x < bbox.high.x - at.x ? bbox.low.x : bbox.high.x;
            ribs.push_back(thick_segment({std::min(side, at.x), at.y}, {std::max(side, at.x), at.y}, {1, 0}, half));
        }
        const Shape shrunk = offset(difference(shape_of(piece), ribs), -to_fixed(half_web));
        for (const Polygon& hollow : simple_polygons(simplified(shrunk, fixed_one / 50))) {
            if (!hollow.holes.empty() || signed_area(hollow.outline) < min_area) continue;
            hollows.emplace_back(hollow.outline.rbegin(), hollow.outline.rend());
        }
    }
    return hollows;
}

}  // namespace cleave::detail::inline laser
