#include "bsp/plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace cleave::bsp {
namespace {

constexpr int axis_lines = 1 << 16;
constexpr int least_coordinate = -(1 << 15);

Ray ray_through(Position from, Position to) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    return {.origin = from, .dx = dx, .dy = dy, .length = std::sqrt(dx * dx + dy * dy)};
}

double cross(const Ray& first, const Ray& second) {
    return first.dx * second.dy - first.dy * second.dx;
}

// A short line's direction is unsure by its ends' rounding, and far away it would miss the walls that it is in line
// with. So each line takes the direction of a longer one, if that moves its far end by no more than the rounding.
void share_directions(std::vector<Ray>& rays) {
    constexpr double rounding = 0.0015;  // editors keep three decimals, at both ends and on both axes
    std::vector<std::pair<double, std::size_t>> longest_first;
    for (std::size_t index = 0; index < rays.size(); ++index) {
        if (rays[index].length > 0) longest_first.emplace_back(-rays[index].length, index);
    }
    std::ranges::sort(longest_first);
    std::map<double, Ray> by_slope;
    for (const auto& [unused, index] : longest_first) {
        Ray& ray = rays[index];
        // From -1 to 1 over a half turn, and the same for opposite directions.
        const double slope =
            (ray.dy < 0 || (ray.dy == 0 && ray.dx < 0) ? -ray.dx : ray.dx) / (std::abs(ray.dx) + std::abs(ray.dy));
        const double window = rounding / ray.length;
        const Ray* model = nullptr;
        for (auto near = by_slope.lower_bound(slope - window); near != by_slope.end() && near->first <= slope + window;
             ++near) {
            const Ray& other = near->second;
            if (std::abs(cross(ray, other)) <= rounding * other.length &&
                (model == nullptr || other.length > model->length))
                model = &other;
        }
        if (model == nullptr) {
            by_slope.emplace(slope, ray);
        } else {
            const double way = ray.dx * model->dx + ray.dy * model->dy > 0 ? 1 : -1;
            ray = {ray.origin, way * model->dx, way * model->dy, model->length};
        }
    }
}

}  // namespace

Plan::Plan(const Level& level)
    : level_(&level), sectors_(line_sectors(level)), extent_(bounds(level).value_or(Bounds{})) {
    rays_.reserve(level.lines.size());
    rough_rays_.reserve(level.lines.size());
    for (const Line& line : level.lines) {
        const Vertex from = level.vertices[line.from];
        const Vertex to = level.vertices[line.to];
        whole_ = whole_ && is_whole(from) && is_whole(to);
        rays_.push_back(ray_through(position_of(from), position_of(to)));
    }
    if (!whole_) share_directions(rays_);
    for (const Ray& each : rays_) rough_rays_.push_back(rough(each));

    // A position is within 2^-38 of the truth, and `leftness` rounds three times at 2^-37 per unit of length. With
    // whole numbers a vertex that is off a ray is at least 2^-17 away, so only meetings can be in doubt.
    unsure_distance_ = whole_ ? 0x1p-30 : fraction_tolerance;

    // A rough distance has five roundings, each of at most 2^-24 of the coordinates' size.
    const Position low = position_of(extent_.low);
    const Position high = position_of(extent_.high);
    const Position farthest{std::max(-low.x, high.x), std::max(-low.y, high.y)};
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
Position Plan::meeting(Point point) const {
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

}  // namespace cleave::bsp
