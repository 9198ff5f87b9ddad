#include "check/baseline/place.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "geom/vec2.hpp"

namespace cleave::detail::inline check {
namespace {

bool is_lesser_point(FixedPoint one, FixedPoint other) {
    return std::pair(one.x, one.y) < std::pair(other.x, other.y);
}

// The x of each crossing with a level line, sorted.
std::vector<double> outline_crossings(std::span<const OutlineEdge> outline, double y) {
    std::vector<double> crossings;
    for (const OutlineEdge& edge : outline) {
        const Vec2 from = to_units(edge.from), to = to_units(edge.to);
        if ((from.y > y) != (to.y > y)) crossings.push_back(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
    }
    std::ranges::sort(crossings);
    return crossings;
}

// Between the whole units where there is room, since lines seldom lie there.
double part_way(double low, double high, double fraction) {
    const double exact = low + (high - low) * fraction;
    return high - low >= 4 ? std::floor(exact) + 0.5 : exact;
}

std::optional<FixedPoint> inside_at_height(std::span<const OutlineEdge> outline, double y, double fraction) {
    const std::vector<double> crossings = outline_crossings(outline, y);
    double left = 0, right = 0;
    for (std::size_t at = 1; at < crossings.size(); at += 2) {
        if (crossings[at] - crossings[at - 1] <= right - left) continue;
        left = crossings[at - 1];
        right = crossings[at];
    }
    if (left == right) return std::nullopt;
    return to_fixed(Vec2{part_way(left, right, fraction), y});
}

std::optional<FixedPoint> point_inside(std::span<const OutlineEdge> outline, double fraction) {
    double low = INT16_MAX, high = INT16_MIN;
    for (const OutlineEdge& edge : outline) {
        low = std::min({low, to_units(edge.from.y), to_units(edge.to.y)});
        high = std::max({high, to_units(edge.from.y), to_units(edge.to.y)});
    }
    if (high <= low) return std::nullopt;
    if (const auto point = inside_at_height(outline, part_way(low, high, fraction), fraction)) return point;
    // That height lies between two pieces of the sector.
    const double margin = std::min(0.5, (high - low) / 2);
    return inside_at_height(outline, fraction < 0.5 ? low + margin : high - margin, fraction);
}

}  // namespace

Place point_place(FixedPoint at, std::string detail) {
    return {Place::Shape::point, at, at, std::move(detail)};
}

Place side_place(const Level& level, LineId line, Facing facing, std::string detail) {
    if (level.vertices.empty()) return {.detail = std::move(detail)};
    FixedPoint from = level.vertices[level.lines[line].from], to = level.vertices[level.lines[line].to];
    if (facing == Facing::back) std::swap(from, to);
    return {from == to ? Place::Shape::point : Place::Shape::side, from, to, std::move(detail)};
}

Place line_place(const Level& level, LineId line, std::string detail) {
    Place place = side_place(level, line, Facing::front, std::move(detail));
    if (place.shape == Place::Shape::side) place.shape = Place::Shape::line;
    if (is_lesser_point(place.to, place.from)) std::swap(place.from, place.to);
    return place;
}

PlacedItem placed_sector(const Level& level, const SectorIndex& index, SectorId sector, std::string detail) {
    PlacedItem item;
    std::vector<FixedPoint> corners;
    for (const LineId id : index.lines_of(sector)) {
        const Place ends = line_place(level, id);
        const Line& line = level.lines[id];
        corners.push_back(ends.from);
        if (level.sector(line, Facing::front) != level.sector(line, Facing::back))
            item.outline.push_back({ends.from, ends.to});
    }
    const std::optional<FixedPoint> first = point_inside(item.outline, 0.25), second = point_inside(item.outline, 0.75);
    if (first) {
        item.place = {Place::Shape::sector, *first, second.value_or(*first)};
    } else if (!corners.empty()) {
        item.place = point_place(std::ranges::min(corners, is_lesser_point));
    }
    item.place.detail = std::move(detail);
    return item;
}

bool encloses(std::span<const OutlineEdge> outline, FixedPoint point) {
    const std::vector<double> crossings = outline_crossings(outline, to_units(point.y));
    const auto next = std::ranges::upper_bound(crossings, to_units(point.x));
    return next != crossings.end() && (next - crossings.begin()) % 2 == 1;
}

}  // namespace cleave::detail::inline check
