// The geometry that the builder decides with. A partition is always a whole line of the map or a whole-number axis
// line, and a split point the meeting of two such lines, so no error is ever carried from one split to the next.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "geom/vec2.hpp"
#include "level/line_sectors.hpp"

namespace cleave::detail::inline nodes::bsp {

// An infinite directed line. The level's lines come first, with their own numbers, and then the axis lines.
enum class RayId : std::uint32_t {};

inline bool is_integral(Vec2 at) {
    const auto fraction = [](double units) { return std::abs(static_cast<double>(std::lrint(units)) - units); };
    return fraction(at.x) + fraction(at.y) == 0;
}

// a·x + b·y - c is the distance to the left of a ray, to within Plan::rough_margin.
struct RoughRay {
    float a, b, c;
};

struct Ray {
    Vec2 origin;
    double dx, dy;
    double length;

    // Both grow with `length`.
    [[nodiscard]] double leftness(Vec2 at) const { return dx * (at.y - origin.y) - dy * (at.x - origin.x); }
    [[nodiscard]] double along(Vec2 at) const { return dx * (at.x - origin.x) + dy * (at.y - origin.y); }
};

inline RoughRay rough(const Ray& ray) {
    const double scale = ray.length > 0 ? 1 / ray.length : 0;
    return {static_cast<float>(-ray.dy * scale), static_cast<float>(ray.dx * scale),
            static_cast<float>((ray.dx * ray.origin.y - ray.dy * ray.origin.x) * scale)};
}

// An exact point: a vertex of the level, or where two rays meet.
struct Point {
    std::uint32_t vertex_or_ray;
    std::uint32_t other_ray;

    static constexpr std::uint32_t no_ray = ~0U;
    static Point of(VertexId vertex) { return {number(vertex), no_ray}; }
    static Point of(RayId first, RayId second) { return {number(first), number(second)}; }
    [[nodiscard]] bool is_vertex() const { return other_ray == no_ray; }
};

enum class Hand : std::int8_t { right = -1, on = 0, left = 1 };
enum class Axis : std::uint8_t { east, north };

// How to take a map whose vertices have fractions.
enum class Fractions : std::uint8_t { forgiven, literal };

class Plan {
public:
    // The level must have lines, and outlive the plan.
    explicit Plan(const Level& level, Fractions fractions = Fractions::forgiven);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const LineSectors& sectors() const { return sectors_; }
    [[nodiscard]] const Bounds& extent() const { return extent_; }
    // A point this near to a ray is on it. Zero in a map of whole numbers.
    [[nodiscard]] double tolerance() const { return whole_ ? 0 : unsure_distance_; }
    // Beyond this distance, a RoughRay gives the same hand as `hand`.
    [[nodiscard]] float rough_margin() const { return rough_margin_; }

    [[nodiscard]] Ray ray(RayId id) const { return number(id) < rays_.size() ? rays_[number(id)] : axis_ray(id); }
    [[nodiscard]] RoughRay rough_ray(RayId id) const {
        return number(id) < rays_.size() ? rough_line(id) : rough(axis_ray(id));
    }
    // Of one of the level's lines.
    [[nodiscard]] RoughRay rough_line(RayId id) const { return rough_rays_[number(id)]; }
    // The line that runs along `axis`, at `offset` on the other one.
    [[nodiscard]] RayId axis_line(Axis axis, int offset) const;

    [[nodiscard]] Vec2 position(Point point) const {
        return point.is_vertex() ? to_units(level_->vertices[VertexId{point.vertex_or_ray}]) : meeting(point);
    }

    [[nodiscard]] FixedPoint rounded_position(Point point) const {
        return point.is_vertex() ? level_->vertices[VertexId{point.vertex_or_ray}] : to_fixed(meeting(point));
    }

    // Right for a vertex or a point at whole numbers.
    [[nodiscard]] Hand plain_hand(const Ray& ray, Vec2 at) const {
        const double leftness = ray.leftness(at);
        const double unsure = unsure_distance_ * ray.length;
        return static_cast<Hand>(int{leftness > unsure} - int{leftness < -unsure});
    }

    // `at` is the point's position.
    [[nodiscard]] Hand hand(const Ray& ray, Point point, Vec2 at) const {
        const Hand plain = plain_hand(ray, at);
        return point.is_vertex() || plain != Hand::on || !whole_ ? plain : exact_hand(ray, point);
    }

    // Whether a whole-number point within the rough margin of the ray must be on it. One that is not is at least
    // 1 / length away, and much further from a level, upright or 45-degree ray.
    [[nodiscard]] bool is_coarse(const Ray& ray) const {
        const double slant = ray.dx * ray.dy * (std::abs(ray.dx) - std::abs(ray.dy));
        return whole_ && std::min(std::abs(slant), 2 * rough_margin_ * ray.length) < 1;
    }

private:
    // In a turned or scaled map, points that were on one line miss it by the editor's rounding. Taking that at its
    // word would shatter the map into slivers.
    static constexpr double fraction_tolerance = 1.0 / 128;
    static constexpr double literal_tolerance = 0x1p-17;  // less than the output can tell

    [[nodiscard]] Ray axis_ray(RayId id) const;
    [[nodiscard]] Vec2 meeting(Point point) const;
    [[nodiscard]] Hand exact_hand(const Ray& ray, Point point) const;

    const Level* level_;
    LineSectors sectors_;
    std::vector<Ray> rays_;
    std::vector<RoughRay> rough_rays_;
    Bounds extent_;
    bool whole_ = true;
    double unsure_distance_ = 0;
    float rough_margin_ = 0;
};

}  // namespace cleave::detail::inline nodes::bsp
