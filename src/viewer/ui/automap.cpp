#include "viewer/ui/automap.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>

#include "analysis/things/spawned_things.hpp"
#include "geom/vec2.hpp"
#include "level/things.hpp"
#include "plot/automap_colours.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr double min_span = 64, max_span = 1 << 18;

Rgba opaque(const LegendColour& legend) {
    return {legend.colour.red, legend.colour.green, legend.colour.blue};
}

// A shape is drawn facing east with y up, and a radius of 1.
struct Marker {
    Vec2 centre;
    double radius = 1, degrees = 0;
    Rgba colour;

    void path(DrawList& list, std::initializer_list<Vec2> points) const {
        const Vec2 turn = direction(radians(degrees)) * radius;
        std::optional<Vec2> last;
        for (const Vec2 point : points) {
            const Vec2 turned = point.rotated(turn), next{centre.x + turned.x, centre.y - turned.y};
            if (last) list.line(*last, next, colour);
            last = next;
        }
    }

    // Two pixels wide.
    void bold_path(DrawList& list, std::initializer_list<Vec2> points) const {
        for (const Vec2 shift : {Vec2{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}})
            Marker{{centre.x + shift.x, centre.y + shift.y}, radius, degrees, colour}.path(list, points);
    }

    [[nodiscard]] bool is_in(ScreenSize window) const {
        return centre.x > -radius && centre.y > -radius && centre.x < window.width + radius &&
               centre.y < window.height + radius;
    }
};

}  // namespace

Automap::Automap(const Level& level) {
    reload(level);
    centre_ = {(low_.x + high_.x) / 2, (low_.y + high_.y) / 2};
}

void Automap::reload(const Level& level) {
    std::array<std::vector<MapLine>, automap_colours.size()> by_kind;
    for (const Line& line : level.lines) {
        if (line.has(LineFlag::hidden_on_map) || line.from == line.to) continue;
        const std::uint32_t kind = number(automap_kind(level, line));
        const Vec2 from = to_units(level.vertices[line.from]);
        const Vec2 to = to_units(level.vertices[line.to]);
        by_kind.at(kind).push_back({static_cast<float>(from.x), static_cast<float>(from.y), static_cast<float>(to.x),
                                    static_cast<float>(to.y), opaque(automap_colours.at(kind))});
        if (kind > number(AutomapLine::floor)) continue;
        by_kind.at(kind).back().front = *level.sector(line, Facing::front);
        by_kind.at(kind).back().back = *level.sector(line, Facing::back);
    }
    lines_.clear();
    for (const std::vector<MapLine>& lines : by_kind) lines_.insert(lines_.end(), lines.begin(), lines.end());

    things_.clear();
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        const double radius = type != nullptr && type->category == ThingCategory::monster ? type->radius : 12;
        things_.push_back({to_units(thing.at), static_cast<double>(spawn_degrees(level, thing)), radius,
                           opaque(thing_colours.at(thing_colour_index(type)))});
    }
    const Bounds box = bounds(level).value_or(Bounds{});
    low_ = to_units(box.low);
    high_ = to_units(box.high);
}

double Automap::pixels_per_unit(ScreenSize window) const {
    return std::max(std::min(window.width, window.height - bar_height_), 1) / span_;
}

Vec2 Automap::middle(ScreenSize window) const {
    return {window.width / 2.0, (window.height - bar_height_) / 2.0};
}

Vec2 Automap::pixel_of(Vec2 point, ScreenSize window) const {
    const double scale = pixels_per_unit(window);
    return {middle(window).x + (point.x - centre_.x) * scale, middle(window).y - (point.y - centre_.y) * scale};
}

Vec2 Automap::point_at(Vec2 pixel, ScreenSize window) const {
    const double scale = pixels_per_unit(window);
    return {centre_.x + (pixel.x - middle(window).x) / scale, centre_.y - (pixel.y - middle(window).y) / scale};
}

// So that the level cannot be lost off the edge.
void Automap::keep_in_bounds() {
    centre_ = {std::clamp(centre_.x, low_.x, high_.x), std::clamp(centre_.y, low_.y, high_.y)};
}

void Automap::pan(double right, double down, ScreenSize window) {
    if (right == 0 && down == 0) return;
    follows_ = false;
    centre_ = point_at({middle(window).x + right, middle(window).y + down}, window);
    keep_in_bounds();
}

void Automap::zoom(double factor) {
    const double widest = std::clamp(3 * std::max(high_.x - low_.x, high_.y - low_.y), 4096.0, max_span);
    if (factor > 0) span_ = std::clamp(span_ / factor, min_span, widest);
}

void Automap::zoom_at(double factor, Vec2 pixel, ScreenSize window) {
    const Vec2 before = point_at(pixel, window);
    zoom(factor);
    if (follows_) return;
    const Vec2 after = point_at(pixel, window);
    centre_ = {centre_.x + before.x - after.x, centre_.y + before.y - after.y};
    keep_in_bounds();
}

void Automap::show_area(const Bounds& area, ScreenSize window) {
    constexpr double with_margin = 1.06;
    const Vec2 low = to_units(area.low), high = to_units(area.high);
    const double width = std::max(window.width, 1);
    const double height = std::max(window.height - bar_height_, 1);
    const double units_per_pixel = std::max((high.x - low.x) / width, (high.y - low.y) / height);
    follows_ = false;
    centre_ = {(low.x + high.x) / 2, (low.y + high.y) / 2};
    span_ = std::max(with_margin * units_per_pixel * std::min(width, height), min_span);
}

void Automap::draw_lines(DrawList& list, const SectorStates* heights) const {
    const double scale = pixels_per_unit(list.window);
    const Vec2 origin = pixel_of({}, list.window);
    const Vec2 top_left = point_at({-1, -1}, list.window);
    const Vec2 bottom_right = point_at({list.window.width + 1.0, list.window.height + 1.0}, list.window);
    for (const MapLine& line : lines_) {
        if (std::max(line.x1, line.x2) < top_left.x || std::min(line.x1, line.x2) > bottom_right.x ||
            std::max(line.y1, line.y2) < bottom_right.y || std::min(line.y1, line.y2) > top_left.y)
            continue;
        // Between the centres of pixels, lines that meet leave no gap, and one within a pixel adds nothing.
        const auto snapped = [&](double x, double y) {
            return Vec2{std::floor(origin.x + x * scale) + 0.5, std::floor(origin.y - y * scale) + 0.5};
        };
        const Vec2 from = snapped(line.x1, line.y1);
        const Vec2 to = snapped(line.x2, line.y2);
        if (from == to) continue;
        Rgba colour = line.colour;
        if (heights != nullptr && line.front && line.back)
            colour = opaque(automap_colours.at(number(automap_step((*heights)[*line.front], (*heights)[*line.back]))));
        list.line(from, to, colour);
    }
}

void Automap::draw_things(DrawList& list) const {
    constexpr double min_pixels = 1.5;  // below which a thing is drawn as a dot
    const double scale = pixels_per_unit(list.window);
    for (const ThingMarker& thing : things_) {
        const Marker marker{pixel_of(thing.at, list.window), thing.radius * scale, thing.degrees, thing.colour};
        if (!marker.is_in(list.window)) continue;
        if (marker.radius < min_pixels) {
            list.line(marker.centre, {marker.centre.x + 1, marker.centre.y}, thing.colour);
        } else {
            marker.path(list, {{1, 0}, {-0.75, 0.65}, {-0.75, -0.65}, {1, 0}});
        }
    }
}

void Automap::draw(DrawList& list, const AutomapFrame& frame) {
    bar_height_ = frame.bar_height;
    if (follows_) centre_ = frame.player;
    list.clears = true;
    draw_lines(list, frame.heights);
    if (frame.things) draw_things(list);

    const double mark_size = std::max(std::min(list.window.width, list.window.height) / 100.0, 4.0);
    for (const AutomapMark& mark : frame.marks) {
        const Marker marker{pixel_of(mark.at, list.window), mark.is_chosen ? 2.5 * mark_size : mark_size, 0,
                            mark.colour};
        if (!marker.is_in(list.window)) continue;
        marker.bold_path(list, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}});
    }
    constexpr double arrow_radius = 18;
    const Marker arrow{pixel_of(frame.player, list.window),
                       std::max(arrow_radius * pixels_per_unit(list.window), 1.8 * mark_size), frame.degrees,
                       Rgba{255, 255, 255}};
    arrow.bold_path(list, {{-1, 0}, {1, 0}});
    arrow.bold_path(list, {{0.35, 0.45}, {1, 0}, {0.35, -0.45}});
    arrow.bold_path(list, {{-1, 0.3}, {-0.65, 0}, {-1, -0.3}});
}

}  // namespace cleave::detail::inline viewer
