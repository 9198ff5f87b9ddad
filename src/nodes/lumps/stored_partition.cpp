#include "nodes/lumps/stored_partition.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace cleave::detail::inline nodes {
namespace {

constexpr std::int64_t longest = std::int64_t{INT16_MAX} * fixed_one;

Partition lengthened(const Partition& partition) {
    const int doublings = std::max(0, std::countl_zero(static_cast<std::uint64_t>(span_of(partition))) -
                                          std::countl_zero(std::uint64_t{shortest_partition}));
    return {partition.origin, partition.dx * (std::int64_t{1} << doublings),
            partition.dy * (std::int64_t{1} << doublings)};
}

// The smallest integer step along an integer line.
Partition reduced(Partition partition) {
    const std::int64_t steps = std::gcd(partition.dx, partition.dy) / fixed_one;
    return {partition.origin, partition.dx / steps, partition.dy / steps};
}

std::optional<Partition> moved(Partition partition, double dx, double dy) {
    const double x = to_units(partition.origin.x) + dx;
    const double y = to_units(partition.origin.y) + dy;
    if (std::min(x, y) < INT16_MIN || std::max(x, y) > INT16_MAX) return std::nullopt;
    return Partition{{to_fixed(x), to_fixed(y)}, partition.dx, partition.dy};
}

// Engines subtract the origin in 16.16, which wraps past 32,767 units.
bool is_within_reach(const Partition& partition, const Box& box) {
    const int x = partition.origin.x >> 16;
    const int y = partition.origin.y >> 16;
    return std::max({box.right - x, x - box.left, box.top - y, y - box.bottom}) < INT16_MAX;
}

Partition within_reach(const Partition& partition, const Box& box, bool on_integers) {
    if (is_within_reach(partition, box)) return partition;
    const int x = partition.origin.x >> 16;
    const int y = partition.origin.y >> 16;
    const Partition step = on_integers ? reduced(partition) : partition;
    const double dx = to_units(step.dx);
    const double dy = to_units(step.dy);
    const double to_centre =
        (((box.left + box.right) / 2.0 - x) * dx + ((box.bottom + box.top) / 2.0 - y) * dy) / (dx * dx + dy * dy);
    const double steps = on_integers ? std::round(to_centre) : to_centre;
    return moved(partition, steps * dx, steps * dy).value_or(partition);
}

// The integer direction that fits its field and turns least from the line's own.
Partition nearest_short_direction(const Partition& exact) {
    Partition best = exact;
    double least_turn = INFINITY;
    for (int span = INT16_MAX; span > INT16_MAX / 2; --span) {
        const double scale = span / static_cast<double>(span_of(exact));
        const double dx = static_cast<double>(exact.dx) * scale;
        const double dy = static_cast<double>(exact.dy) * scale;
        const double turn = (std::abs(dx - std::round(dx)) + std::abs(dy - std::round(dy))) / span;
        if (turn >= least_turn) continue;
        least_turn = turn;
        best = {exact.origin, std::llround(dx) * fixed_one, std::llround(dy) * fixed_one};
    }
    return best;
}

double largest_deviation(const Partition& exact, const Partition& stored, Box box) {
    const auto distance = [](const Partition& line, double x, double y) {
        const double dx = to_units(line.dx);
        const double dy = to_units(line.dy);
        return (dx * (y - to_units(line.origin.y)) - dy * (x - to_units(line.origin.x))) / std::sqrt(dx * dx + dy * dy);
    };
    double farthest = 0;
    for (const double x : {box.left, box.right}) {
        for (const double y : {box.bottom, box.top}) {
            farthest = std::max(farthest, std::abs(distance(exact, x, y) - distance(stored, x, y)));
        }
    }
    return farthest;
}

}  // namespace

std::optional<Partition> integer_partition(const Node& node, double slack) {
    const Partition& exact = node.partition;
    if (!is_whole(exact.origin) || ((exact.dx | exact.dy) & (fixed_one - 1)) != 0) return std::nullopt;
    const Box box = box_union(node.boxes[0], node.boxes[1]);
    if (is_within_reach(exact, box) && span_of(exact) <= longest) return lengthened(exact);
    Partition partition = within_reach(exact, box, true);
    if (span_of(partition) > longest) partition = reduced(partition);
    if (span_of(partition) <= longest) return lengthened(partition);
    const Partition nearest = nearest_short_direction(partition);
    return largest_deviation(partition, nearest, box) <= slack ? std::optional(nearest) : std::nullopt;
}

Partition fractional_partition(const Node& node) {
    Partition partition = within_reach(node.partition, box_union(node.boxes[0], node.boxes[1]), false);
    while (span_of(partition) > longest) partition = {partition.origin, partition.dx / 2, partition.dy / 2};
    return lengthened(partition);
}

Partition with_other_origin(Partition partition) {
    const Partition step = reduced(partition);
    const std::optional<Partition> ahead = moved(partition, to_units(step.dx), to_units(step.dy));
    return ahead.value_or(moved(partition, -to_units(step.dx), -to_units(step.dy)).value_or(partition));
}

}  // namespace cleave::detail::inline nodes
