#include "geom/offset_paths.hpp"

#include <algorithm>
#include <cmath>

#include "geom/vec2.hpp"

namespace cleave::detail::inline geom {
namespace {

// Draws a path beside a line of corners, in 16.16 steps.
class SidePath {
public:
    explicit SidePath(const JoinStyle& join) : join_(join) {}

    // Beside each corner but the first and the last, and beside those too if `has_ends`.
    void add(std::span<const Vec2> corners, double distance, bool has_ends) {
        distance_ = distance;
        const auto along = [&](std::size_t edge) { return corners[edge + 1] - corners[edge]; };
        const std::size_t last = corners.size() - 1;
        if (has_ends) add_point(corners[0], along(0).normalized().right());
        for (std::size_t at = 1; at < last; ++at) add_corner(corners[at], along(at - 1), along(at));
        if (has_ends) add_point(corners[last], along(last - 1).normalized().right());
    }

    Ring take() && { return std::move(ring_); }

private:
    void add_point(Vec2 corner, Vec2 away) { ring_.push_back(to_fixed((corner + away * distance_) * to_units(1))); }

    void add_corner(Vec2 corner, Vec2 in, Vec2 out) {
        const Vec2 first = in.normalized().right();
        const Vec2 second = out.normalized().right();
        const double cosine = dot(first, second);
        const double overlap = -cross(first, second) * distance_;
        const Vec2 mitre = cosine > -1 ? (first + second) * (1 / (1 + cosine)) : Vec2{};
        const bool is_straight = cosine > 0 && std::abs(overlap) < 1;
        if (overlap > 0 && !is_straight) {
            // Where the moved edges cross near their ends, the loop beyond that adds nothing.
            if (2 * overlap <= std::min(1 + cosine, 1.0) * std::min(in.length(), out.length())) {
                add_point(corner, mitre);
            } else {
                for (const Vec2 away : {first, Vec2{}, second}) add_point(corner, away);
            }
            return;
        }
        const Vec2 middle = cosine > 0 ? (first + second).normalized() : (second - first).normalized().right() * sign();
        if (join_.kind == JoinStyle::Kind::round && !is_straight) {
            add_point(corner, first);
            add_arc(corner, first, middle, second);
        } else if ((1 + cosine) * join_.mitre_limit * join_.mitre_limit >= 2) {
            add_point(corner, mitre);
        } else {
            for (const Vec2 side : {first, second}) add_point(corner, (side + middle) * (1 / (1 + dot(side, middle))));
        }
    }

    // By halving, since maths libraries round sines differently.
    void add_arc(Vec2 corner, Vec2 from, Vec2 middle, Vec2 to) {
        if ((1 - dot(from, middle)) * std::abs(distance_) <= std::max(join_.arc_error, 1)) {
            add_point(corner, to);
            return;
        }
        add_arc(corner, from, (from + middle).normalized(), middle);
        add_arc(corner, middle, (middle + to).normalized(), to);
    }

    [[nodiscard]] double sign() const { return distance_ < 0 ? -1 : 1; }

    JoinStyle join_;
    double distance_ = 0;
    Ring ring_;
};

// The distinct corners, and then the first two again. Empty if they enclose nothing.
std::vector<Vec2> wrapped_corners(const Ring& ring) {
    std::vector<Vec2> corners;
    for (std::size_t at = 0; at < ring.size(); ++at) {
        if (ring[at] != ring[at == 0 ? ring.size() - 1 : at - 1]) corners.push_back(to_units(ring[at]) * fixed_one);
    }
    if (corners.size() < 3) return {};
    corners.insert(corners.end(), {corners[0], corners[1]});
    return corners;
}

}  // namespace

Ring moved_ring(const Ring& ring, Fixed distance, const JoinStyle& join) {
    const std::vector<Vec2> corners = wrapped_corners(ring);
    SidePath path(join);
    if (!corners.empty()) path.add(corners, distance, false);
    return std::move(path).take();
}

Shape swept_strips(const Shape& shape, Fixed distance, Fixed behind, const JoinStyle& join) {
    constexpr std::size_t corners_per_strip = 16;
    Shape strips;
    for (const Ring& ring : shape) {
        std::vector<Vec2> corners = wrapped_corners(ring);
        if (distance < 0) std::ranges::reverse(corners);
        for (std::size_t first = 0; first + 2 < corners.size(); first += corners_per_strip) {
            const std::span chain =
                std::span(corners).subspan(first, std::min(corners_per_strip + 2, corners.size() - first));
            SidePath path(join);
            path.add(chain, std::abs(distance), true);
            path.add(std::vector(chain.rbegin(), chain.rend()), behind, true);
            strips.push_back(std::move(path).take());
        }
    }
    return strips;
}

}  // namespace cleave::detail::inline geom
