#include "geom/crowding.hpp"

#include <algorithm>
#include <numbers>

#include "geom/vec2.hpp"

namespace cleave::detail::inline geom {
namespace {

struct EdgeSpan {
    Vec2 from, step;
};

// The number of edges for which counts(sample, edge) holds, averaged over a sample of the edges.
template <class Counts>
double mean_count(std::span<const Ring> rings, std::size_t samples, Counts counts) {
    std::vector<EdgeSpan> edges;
    edges.reserve(corner_count(rings));
    for (const Ring& ring : rings) {
        for (std::size_t at = 0; at < ring.size(); ++at) {
            const Vec2 from = to_units(ring[at == 0 ? ring.size() - 1 : at - 1]);
            edges.push_back({from, to_units(ring[at]) - from});
        }
    }
    if (edges.empty()) return 0;
    double total = 0;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        // Steps of the golden ratio do not fall in with any pattern in the shape.
        const double place = static_cast<double>(sample * edges.size()) * std::numbers::phi;
        const EdgeSpan chosen = edges[static_cast<std::size_t>(place) % edges.size()];
        total +=
            static_cast<double>(std::ranges::count_if(edges, [&](const EdgeSpan& it) { return counts(chosen, it); }));
    }
    return total / static_cast<double>(samples);
}

}  // namespace

std::size_t corner_count(std::span<const Ring> rings) {
    std::size_t corners = 0;
    for (const Ring& ring : rings) corners += ring.size();
    return corners;
}

double edges_in_a_row(std::span<const Ring> rings) {
    return mean_count(rings, 8, [](const EdgeSpan& sample, const EdgeSpan& edge) {
        const double below = sample.from.y - edge.from.y;
        return below * (edge.step.y - below) >= 0;
    });
}

double edges_facing(std::span<const Ring> rings, Fixed distance) {
    const double reach = to_units(distance);
    return mean_count(rings, 32, [&](const EdgeSpan& sample, const EdgeSpan& edge) {
        const Vec2 away = sample.from - edge.from;
        const double across = cross(edge.step, away);
        return across * across <= reach * reach * edge.step.squared_length() && dot(sample.step, edge.step) < 0 &&
               (edge.step * nearest_fraction(edge.step, away) - away).squared_length() <= reach * reach;
    });
}

}  // namespace cleave::detail::inline geom
