#include "nodes/bsp/partition_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace cleave::detail::inline nodes::bsp {
namespace {

constexpr int axis_lines = 1 << 16;
constexpr int least_coordinate = -(1 << 15);

Ray ray_through(Vec2 from, Vec2 to) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    return {.origin = from, .dx = dx, .dy = dy, .length = std::sqrt(dx * dx + dy * dy)};
}

double cross(const Ray& first, const Ray& second) {
    return first.dx * second.dy - first.dy * second.dx;
}

constexpr double editor_rounding = 0.0015;  // editors keep three decimals, at both ends and on both axes

// Whether giving `ray` the direction of `model` moves its far end by no more than the rounding.
bool could_run_like(const Ray& ray, const Ray& model) {
    return std::abs(cross(ray, model)) <= editor_rounding * model.length;
}

double way_along(const Ray& ray, const Ray& model) {
    return ray.dx * model.dx + ray.dy * model.dy > 0 ? 1 : -1;
}

// Lines that run the same way, but for their rounding.
struct Bearing {
    Ray longest;
    std::vector<std::size_t> members;
};

std::map<double, Bearing> bearings_by_slope(const std::vector<Ray>& rays) {
    std::vector<std::pair<double, std::size_t>> longest_first;
    for (std::size_t index = 0; index < rays.size(); ++index) {
        if (rays[index].length > 0) longest_first.emplace_back(-rays[index].length, index);
    }
    std::ranges::sort(longest_first);
    std::map<double, Bearing> by_slope;
    for (const auto& [unused, index] : longest_first) {
        const Ray& ray = rays[index];
        // From -1 to 1 over a half turn, and the same for opposite directions.
        const double slope =
            (ray.dy < 0 || (ray.dy == 0 && ray.dx < 0) ? -ray.dx : ray.dx) / (std::abs(ray.dx) + std::abs(ray.dy));
        const double window = editor_rounding / ray.length;
        Bearing* best = nullptr;
        for (auto near = by_slope.lower_bound(slope - window); near != by_slope.end() && near->first <= slope + window;
             ++near) {
            const Ray& other = near->second.longest;
            if (could_run_like(ray, other) && (best == nullptr || other.length > best->longest.length))
                best = &near->second;
        }
        if (best == nullptr) best = &by_slope.try_emplace(slope, Bearing{ray, {}}).first->second;
        best->members.push_back(index);
    }
    return by_slope;
}

// In a sum of many lines their roundings cancel, so a turned grid of short lines has as sure a direction as a long one.
Ray mean_direction(const Bearing& bearing, const std::vector<Ray>& rays) {
    constexpr double mean_length = 4096;  // so that 16.16 numbers hold the direction well
    const Ray& longest = bearing.longest;
    const bool is_exact = longest.dx == std::floor(longest.dx) && longest.dy == std::floor(longest.dy);
    if (is_exact || bearing.members.size() < 2) return longest;
    Vec2 sum{0, 0};
    for (const std::size_t index : bearing.members) {
        const double weight = way_along(rays[index], longest) * rays[index].length;
        sum = {sum.x + weight * rays[index].dx, sum.y + weight * rays[index].dy};
    }
    const double scale = mean_length / ray_through({0, 0}, sum).length;
    return ray_through({0, 0}, to_units(to_fixed(Vec2{sum.x * scale, sum.y * scale})));
}

// A short line's direction is unsure by its ends' rounding, and far away it would miss the walls that it is in line
// with. So each line takes the mean direction of its like, or failing that the direction of the longest of them.
void share_directions(std::vector<Ray>& rays) {
    for (const auto& [slope, bearing] : bearings_by_slope(rays)) {
        const Ray mean = mean_direction(bearing, rays);
        const auto fits_mean = [&](std::size_t index) { return could_run_like(rays[index], mean); };
        const bool suits_longest = fits_mean(bearing.members.front());
        for (const std::size_t index : bearing.members) {
            const Ray& model = suits_longest && fits_mean(index) ? mean : bearing.longest;
            const double way = way_along(rays[index], model);
            rays[index] = {rays[index].origin, way * model.dx, way * model.dy, model.length};
        }
    }
}

}  // namespace

Plan::Plan(const Level& level, Fractions fractions)
    : level_(&level), sectors_(line_sectors(level)), extent_(bounds(level).value_or(Bounds{})) {
    rays_.reserve(level.lines.size());
    rough_rays_.reserve(level.lines.size());
    for (const Line& line : level.lines) {
        const Vertex from = level.vertices[line.from];
        const Vertex to = level.vertices[line.to];
        whole_ = whole_ && is_whole(from) && is_whole(to);
        rays_.push_back(ray_through(to_units(from), to_units(to)));
    }
    const bool forgives = fractions == Fractions::forgiven;
    if (!whole_ && forgives) share_directions(rays_);
    for (const Ray& each : rays_) rough_rays_.push_back(rough(each));

    // A position is within 2^-38 of the truth, and `leftness` rounds three times at 2^-37 per unit of length. With
    // whole numbers a vertex that is off a ray is at least 2^-17 away, so only meetings can be in doubt.
    unsure_distance_ = forgives ? fraction_tolerance : literal_tolerance;
    if (whole_) unsure_distance_ = 0x1p-30;

    // A rough distance has five roundings, each of at most 2^-24 of the coordinates' size.
    const Vec2 low = to_units(extent_.low);
    const Vec2 high = to_units(extent_.high);
    const Vec2 farthest{std::max(-low.x, high.x), std::max(-low.y, high.y)};
    const double size = std::sqrt(farthest.x * farthest.x + farthest.y * farthest.y);
    rough_margin_ = static_cast<float>(unsure_distance_ + (size + 1) * 0x1.8p-22);
}

RayId Plan::axis_line(Axis axis, int offset) const {
    const int index = (axis == Axis::north ? axis_lines : 0) + offset - least_coordinate;
    return RayId{static_cast<std::uint32_t>(rays_.size()) + static_cast<std::uint32_t>(index)};
}

Ray Plan::axis_ray(RayId id) const {
    const auto index = static_cast<int>(number(id) - rays_.size());
    const double offset = index % axis_lines + least_coordinate;
    return index < axis_lines ? ray_through({0, offset}, {1, offset}) : ray_through({offset, 0}, {offset, 1});
}

// With whole numbers all is exact up to the division, so one point has one position however it was reached.
Vec2 Plan::meeting(Point point) const {
    const Ray first = ray(RayId{point.vertex_or_ray});
    const Ray second = ray(RayId{point.other_ray});
    const double numerator = second.leftness(first.origin);
    const double denominator = cross(first, second);
    return {(first.origin.x * denominator + first.dx * numerator) / denominator,
            (first.origin.y * denominator + first.dy * numerator) / denominator};
}

// Whole numbers only: each factor is an exact integer of 34 bits at most.
Hand Plan::exact_hand(const Ray& ray, Point point) const {
    __extension__ using Wide = __int128;
    const auto wide = [](double whole) { return Wide{static_cast<std::int64_t>(whole)}; };
    const Ray first = this->ray(RayId{point.vertex_or_ray});
    const Ray second = this->ray(RayId{point.other_ray});
    const double denominator = cross(first, second);
    const Wide scaled_leftness = wide(ray.leftness(first.origin)) * wide(denominator) +
                                 wide(cross(ray, first)) * wide(second.leftness(first.origin));
    if (scaled_leftness == 0) return Hand::on;
    return (scaled_leftness > 0) == (denominator > 0) ? Hand::left : Hand::right;
}

}  // namespace cleave::detail::inline nodes::bsp
