#include "nodes/bsp/partition_geometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>

namespace cleave::detail::inline nodes::bsp {
namespace {

constexpr int axis_lines = 1 << 16;
constexpr int least_coordinate = -(1 << 15);

Divline divline_through(Vec2 from, Vec2 to) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    return {.origin = from, .dx = dx, .dy = dy, .length = std::sqrt(dx * dx + dy * dy)};
}

double cross(const Divline& first, const Divline& second) {
    return first.dx * second.dy - first.dy * second.dx;
}

constexpr double editor_rounding = 0.0015;  // editors keep three decimals, at both ends and on both axes

// Whether giving `divline` the direction of `reference` moves its far end by no more than the rounding.
bool is_nearly_parallel(const Divline& divline, const Divline& reference) {
    return std::abs(cross(divline, reference)) <= editor_rounding * reference.length;
}

double direction_sign(const Divline& divline, const Divline& reference) {
    return divline.dx * reference.dx + divline.dy * reference.dy > 0 ? 1 : -1;
}

// Lines that are parallel but for their rounding.
struct ParallelLines {
    Divline longest;
    std::vector<std::size_t> members;
};

std::map<double, ParallelLines> parallel_groups(const std::vector<Divline>& divlines) {
    std::vector<std::pair<double, std::size_t>> longest_first;
    // A line along a whole number's axis has not been rounded. Most are such, and the longest each way stands for all.
    std::array<std::pair<double, std::size_t>, 2> on_axis{};
    for (std::size_t index = 0; index < divlines.size(); ++index) {
        const Divline& line = divlines[index];
        const std::pair entry(-line.length, index);
        if (line.dx * line.dy == 0 && is_integral(line.origin) && is_integral({line.dx, line.dy})) {
            on_axis[line.dx == 0 ? 1 : 0] = std::min(on_axis[line.dx == 0 ? 1 : 0], entry);
        } else if (line.length > 0) {
            longest_first.push_back(entry);
        }
    }
    std::ranges::copy_if(on_axis, std::back_inserter(longest_first), [](const auto& entry) { return entry.first < 0; });
    std::ranges::sort(longest_first);
    std::map<double, ParallelLines> by_slope;
    for (const auto& [unused, index] : longest_first) {
        const Divline& divline = divlines[index];
        // From -1 to 1 over a half turn, and the same for opposite directions.
        const double slope = (divline.dy < 0 || (divline.dy == 0 && divline.dx < 0) ? -divline.dx : divline.dx) /
                             (std::abs(divline.dx) + std::abs(divline.dy));
        const double window = editor_rounding / divline.length;
        ParallelLines* best = nullptr;
        for (auto near = by_slope.lower_bound(slope - window); near != by_slope.end() && near->first <= slope + window;
             ++near) {
            const Divline& other = near->second.longest;
            if (is_nearly_parallel(divline, other) && (best == nullptr || other.length > best->longest.length))
                best = &near->second;
        }
        if (best == nullptr) best = &by_slope.try_emplace(slope, ParallelLines{divline, {}}).first->second;
        best->members.push_back(index);
    }
    return by_slope;
}

// Rounding errors cancel in a sum, so a rotated grid of short lines gives as accurate a direction as one long line.
Divline mean_direction(const ParallelLines& group, const std::vector<Divline>& divlines) {
    constexpr double mean_length = 4096;  // so that 16.16 numbers hold the direction well
    const Divline& longest = group.longest;
    const bool is_exact = longest.dx == std::floor(longest.dx) && longest.dy == std::floor(longest.dy);
    if (is_exact || group.members.size() < 2) return longest;
    Vec2 sum{0, 0};
    for (const std::size_t index : group.members) {
        const double weight = direction_sign(divlines[index], longest) * divlines[index].length;
        sum = {sum.x + weight * divlines[index].dx, sum.y + weight * divlines[index].dy};
    }
    const double scale = mean_length / divline_through({0, 0}, sum).length;
    return divline_through({0, 0}, to_units(to_fixed(Vec2{sum.x * scale, sum.y * scale})));
}

// Rounding a short line's ends changes its direction, so that far away it misses the walls that it is in line with.
// Each line therefore takes the mean direction of those parallel to it, or failing that the direction of the longest of
// them.
void share_directions(std::vector<Divline>& divlines) {
    for (const auto& [slope, group] : parallel_groups(divlines)) {
        const Divline mean = mean_direction(group, divlines);
        const auto fits_mean = [&](std::size_t index) { return is_nearly_parallel(divlines[index], mean); };
        const bool suits_longest = fits_mean(group.members.front());
        for (const std::size_t index : group.members) {
            const Divline& reference = suits_longest && fits_mean(index) ? mean : group.longest;
            const double sign = direction_sign(divlines[index], reference);
            divlines[index] = {divlines[index].origin, sign * reference.dx, sign * reference.dy, reference.length};
        }
    }
}

}  // namespace

PartitionGeometry::PartitionGeometry(const Level& level, FractionMode fractions)
    : level_(&level), sectors_(line_sectors(level)) {
    if (!level.lines.empty()) extent_.low = extent_.high = level.vertices[level.lines.rows.front().from];
    divlines_.reserve(level.lines.size());
    float_lines_.reserve(level.lines.size());
    for (const Line& line : level.lines) {
        const Vertex from = level.vertices[line.from];
        const Vertex to = level.vertices[line.to];
        extent_ = bounds_union(extent_, bounds_of(from, to));
        is_integer_map_ &= is_whole({from.x | to.x, from.y | to.y});
        divlines_.push_back(divline_through(to_units(from), to_units(to)));
    }
    const bool is_tolerant = fractions == FractionMode::tolerant;
    if (!is_integer_map_ && is_tolerant) share_directions(divlines_);
    for (const Divline& each : divlines_) float_lines_.push_back(to_float_line(each));

    // A position is within 2^-38 of the truth, and `cross` rounds three times at 2^-37 per unit of length. With
    // integers a vertex that is off a divline is at least 2^-17 away, so only intersections can be in doubt.
    epsilon_ = is_tolerant ? fraction_tolerance : strict_tolerance;
    if (is_integer_map_) epsilon_ = 0x1p-30;

    // A float distance has five roundings, each of at most 2^-24 of the coordinates' size.
    const Vec2 low = to_units(extent_.low);
    const Vec2 high = to_units(extent_.high);
    const Vec2 farthest{std::max(-low.x, high.x), std::max(-low.y, high.y)};
    const double size = std::sqrt(farthest.x * farthest.x + farthest.y * farthest.y);
    float_margin_ = static_cast<float>(epsilon_ + (size + 1) * 0x1.8p-22);
}

DivlineId PartitionGeometry::axis_line(Axis axis, int offset) const {
    const int index = (axis == Axis::north ? axis_lines : 0) + offset - least_coordinate;
    return DivlineId{static_cast<std::uint32_t>(divlines_.size()) + static_cast<std::uint32_t>(index)};
}

Divline PartitionGeometry::axis_divline(DivlineId id) const {
    const auto index = static_cast<int>(number(id) - divlines_.size());
    const double offset = index % axis_lines + least_coordinate;
    return index < axis_lines ? divline_through({0, offset}, {1, offset}) : divline_through({offset, 0}, {offset, 1});
}

// With integers everything is exact up to the division, so a point has one position however it was reached.
Vec2 PartitionGeometry::intersection(ExactPoint point) const {
    const Divline first = divline(DivlineId{point.vertex_or_divline});
    const Divline second = divline(DivlineId{point.other_divline});
    const double numerator = second.cross(first.origin);
    const double denominator = cross(first, second);
    return {(first.origin.x * denominator + first.dx * numerator) / denominator,
            (first.origin.y * denominator + first.dy * numerator) / denominator};
}

// For integer maps only: each factor is exact, and has 34 bits at most.
LineSide PartitionGeometry::exact_side(const Divline& divline, ExactPoint point) const {
    __extension__ using Wide = __int128;
    const auto wide = [](double whole) { return Wide{static_cast<std::int64_t>(whole)}; };
    const Divline first = this->divline(DivlineId{point.vertex_or_divline});
    const Divline second = this->divline(DivlineId{point.other_divline});
    const double denominator = cross(first, second);
    const Wide scaled_cross = wide(divline.cross(first.origin)) * wide(denominator) +
                              wide(cross(divline, first)) * wide(second.cross(first.origin));
    if (scaled_cross == 0) return LineSide::on;
    return (scaled_cross > 0) == (denominator > 0) ? LineSide::left : LineSide::right;
}

}  // namespace cleave::detail::inline nodes::bsp
