#include "plot/badges.hpp"

#include <algorithm>
#include <optional>

#include "base/progress.hpp"
#include "plot/page.hpp"

namespace cleave::detail::inline plot {
namespace {

Polyline badge_outline(BadgeShape shape, Vec2 centre, double text_height) {
    struct RegularPolygon {
        int corners;
        double radius, first_degrees;
    };
    constexpr std::array<RegularPolygon, 4> polygons = {{{24, 1.15, 0}, {4, 1.4, 45}, {4, 1.45, 0}, {8, 1.35, 22.5}}};
    const RegularPolygon& polygon = polygons.at(number(shape));
    Polyline outline;
    for (int corner = 0; corner <= polygon.corners; ++corner) {
        const double degrees = polygon.first_degrees + 360.0 * corner / polygon.corners;
        outline.push_back(centre + direction(radians(degrees)) * (polygon.radius * text_height));
    }
    return outline;
}

// The nearest place round the anchor that `is_free` takes, on rings that are `step` apart.
template <class IsFree>
std::optional<Vec2> free_place_near(Vec2 anchor, double step, const IsFree& is_free) {
    constexpr int first_ring = 2;  // any nearer, and the disc would hide its own anchor
    constexpr int last_ring = 48;  // room for some 300 round a corner of the plan
    for (int ring = first_ring; ring <= last_ring; ++ring) {
        const int places = 6 * ring;
        for (int index = 0; index < places; ++index) {
            const Vec2 place = anchor + direction(radians(360.0 * index / places - 45)) * (ring * step);
            if (is_free(place)) return place;
        }
    }
    return std::nullopt;
}

}  // namespace

void add_badge(Illustration& drawing, const Badge& badge, Vec2 centre, double text_height) {
    const Polyline outline = badge_outline(badge.shape, centre, text_height);
    const bool is_dark = badge.colour == page_colour::dark;
    drawing.figures.push_back({.paths = {outline}, .colour = badge.colour, .tooltip = badge.tooltip});
    const Rgb ink = is_dark ? page_colour::bright : page_colour::dark;
    drawing.figures.push_back({.paths = {outline}, .colour = ink, .line_width = text_height / (is_dark ? 8 : 5)});
    const double height = text_height * (badge.label.size() < 3 ? 0.95 : 0.72);
    drawing.captions.push_back({badge.label, {centre.x, centre.y + height / 2}, height, ink, true});
}

std::vector<Vec2> spread_discs(std::span<const Vec2> anchors, double radius, Vec2 low, Vec2 high) {
    const auto count_within = [](std::span<const Vec2> points, Vec2 place, double distance) {
        return std::ranges::count_if(
            points, [&](Vec2 point) { return (point - place).squared_length() < distance * distance; });
    };
    const double clearance = 1.3 * radius;  // from an anchor, which is drawn as a dot
    std::vector<Vec2> centres;
    const auto has_room = [&](Vec2 place) {
        return place.x - radius >= low.x && place.x + radius <= high.x && place.y - radius >= low.y &&
               place.y + radius <= high.y && count_within(centres, place, 2 * radius) == 0;
    };
    const auto is_free = [&](Vec2 place) { return has_room(place) && count_within(anchors, place, clearance) == 0; };
    for (const Vec2 anchor : anchors) {
        ProgressScope::stop_if_cancelled();
        const bool stays = has_room(anchor) && count_within(anchors, anchor, clearance) == 1;
        centres.push_back(stays ? anchor : free_place_near(anchor, 0.9 * radius, is_free).value_or(anchor));
    }
    return centres;
}

}  // namespace cleave::detail::inline plot
