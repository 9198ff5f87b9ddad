#include "laser/layers/pins.hpp"

namespace cleave::detail::inline laser {
namespace {

// Smaller parts are placed well enough by their outlines.
constexpr double large_part_area = 2500;
constexpr double least_pin_spacing = 20;
// Distances between pins that differ by this much cannot be taken for each other.
constexpr double telling_difference = 3;

// Places on the part with `room` to spare on the covering layer, in rows.
std::vector<Vec2> seats_on(const Extent& extent, std::uint32_t part, const WoodIndex& wood, const WoodIndex& cover,
                           double room) {
    const double step = std::max(extent.longer_side() / 60, room / 2);
    const double inset = room * 1.1;
    std::vector<Vec2> seats;
    for (double y = extent.low.y + inset; y < extent.high.y - room; y += step) {
        for (const WoodIndex::Run run : cover.runs(y, {extent.low.x, extent.high.x})) {
            const double slack = run.east - run.west - 2 * inset;
            if (slack < 0 || wood.part_at({run.west + inset, y}) != part) continue;
            const double stops = std::ceil(slack / (2 * step)) + 1;
            for (double stop = 0; stop <= stops; ++stop) {
                const Vec2 seat{run.west + inset + slack * stop / stops, y};
                if (cover.clearance(seat, room) >= room) seats.push_back(seat);
            }
        }
    }
    return seats;
}

double distance_to_nearest(Vec2 seat, std::span<const Vec2> others) {
    double nearest = Extent::far;
    for (const Vec2 other : others) nearest = std::min(nearest, (seat - other).length());
    return nearest;
}

// A triangle with three different sides fits its holes in one way only.
bool is_lopsided(Vec2 a, Vec2 b, Vec2 c) {
    std::array sides{(a - b).length(), (b - c).length(), (c - a).length()};
    std::ranges::sort(sides);
    return sides[1] - sides[0] > telling_difference && sides[2] - sides[1] > telling_difference &&
           sides[0] + sides[1] - sides[2] > telling_difference;
}

std::optional<Vec2> farthest_seat(std::span<const Vec2> seats, std::span<const Vec2> held, Vec2 centre,
                                  double spacing) {
    std::optional<Vec2> best;
    double farthest = held.empty() ? -1 : spacing;
    for (const Vec2 seat : seats) {
        const double distance = held.empty() ? (seat - centre).length() : distance_to_nearest(seat, held);
        if (distance <= farthest || (held.size() == 2 && !is_lopsided(held[0], held[1], seat))) continue;
        farthest = distance;
        best = seat;
    }
    return best;
}

}  // namespace

std::vector<Pin> place_pins(std::span<const std::vector<Polygon>> layers, std::span<const WoodIndex> woods,
                            unsigned count, double diameter) {
    std::vector<Pin> pins;
    if (layers.size() < 2 || count == 0) return pins;
    // With only two layers there is none to spare for a lid.
    for (std::size_t layer = std::max<std::size_t>(layers.size() - 2, 1); layer > 0; --layer) {
        const WoodIndex& cover = woods[std::min(layer + 1, layers.size() - 1)];
        for (std::uint32_t part = 0; part < layers[layer].size(); ++part) {
            const Polygon& shape = layers[layer][part];
            if (part > 0 && area_within(shape_of(shape)) < large_part_area) break;
            std::vector<Vec2> held;
            for (const Pin& pin : pins) {
                if (woods[layer].part_at(to_units(pin.at)) == part) held.push_back(to_units(pin.at));
            }
            const std::size_t wanted = part == 0 ? count : std::min(count, 2U);
            if (held.size() >= wanted) continue;
            const Extent extent = extent_of(shape.outline);
            const std::vector<Vec2> seats = seats_on(extent, part, woods[layer], cover, diameter / 2 + pin_seat);
            while (held.size() < wanted) {
                const std::optional<Vec2> seat =
                    farthest_seat(seats, held, (extent.low + extent.high) * 0.5, least_pin_spacing + diameter);
                if (!seat) break;
                held.push_back(*seat);
                pins.push_back({.at = to_fixed(*seat), .first = 0, .last = layer});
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
    Vec2 spoke{diameter / 2, 0};
    for (int side = 0; side < sides; ++side) {
        hole.push_back(to_fixed(to_units(pin.at) + spoke));
        spoke = spoke * cosine - spoke.left() * sine;
    }
    return hole;
}

Shape hollows_under(const Shape& above, double rim, std::span<const Pin> pins, double pin_diameter) {
    // Shrinking by this last of all keeps any two hollows twice as far apart.
    constexpr double half_web = 1.5;
    constexpr double least_area = 150;
    const JoinStyle round{.kind = JoinStyle::Kind::round, .arc_error = fixed_one / 5};
    const Shape core = offset(above, -to_fixed(std::max(rim - half_web, 0.0)), round);

    Shape hollows;
    for (const Polygon& piece : simple_polygons(core)) {
        if (area_within(piece.outline) < least_area) continue;
        const Extent extent = extent_of(piece.outline).grown(1);
        Shape ribs;
        const auto add_rib = [&](double y, double width) {
            ribs.push_back(bar_between({extent.low.x, y}, {extent.high.x, y}, {1, 0}, width));
        };
        for (const Ring& island : piece.holes) {
            const Extent held = extent_of(island);
            add_rib((held.low.y + held.high.y) / 2, std::max(rim - 2 * half_web, 1.0));
        }
        for (const Pin& pin : pins) {
            const Vec2 at = to_units(pin.at);
            const double half = pin_diameter / 2 + pin_seat;
            const Extent seat = Extent{at, at}.grown(half);
            if (intersection(shape_of(piece), {seat.ring()}).empty()) continue;
            ribs.push_back(seat.ring());
            // To the nearer side only: a seat in a corner then costs the hollow next to nothing.
            const double side = at.x - extent.low.x < extent.high.x - at.x ? extent.low.x : extent.high.x;
            ribs.push_back(bar_between({std::min(side, at.x), at.y}, {std::max(side, at.x), at.y}, {1, 0}, half));
        }
        const Shape shrunk = offset(difference(shape_of(piece), ribs), -to_fixed(half_web));
        for (const Polygon& hollow : simple_polygons(simplified(shrunk, fixed_one / 50))) {
            if (!hollow.holes.empty() || area_within(hollow.outline) < least_area) continue;
            hollows.emplace_back(hollow.outline.rbegin(), hollow.outline.rend());
        }
    }
    return hollows;
}

}  // namespace cleave::detail::inline laser
