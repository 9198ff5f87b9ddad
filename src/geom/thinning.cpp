#include "geom/thinning.hpp"

#include <algorithm>

#include "geom/vec2.hpp"

namespace cleave::detail::inline geom {
namespace {

// Adds the path's first corner, and those that are needed before its last.
void add_thinned(std::span<const FixedPoint> path, double distance, Ring& kept) {
    const Vec2 chord = to_units(path.back()) - to_units(path.front());
    std::size_t farthest = 0;
    double most = distance * distance;
    for (std::size_t at = 1; at + 1 < path.size(); ++at) {
        const Vec2 away = to_units(path[at]) - to_units(path.front());
        const double squared = (away - chord * nearest_fraction(chord, away)).squared_length();
        if (squared <= most) continue;
        most = squared;
        farthest = at;
    }
    if (farthest == 0) {
        kept.push_back(path.front());
        return;
    }
    add_thinned(path.first(farthest + 1), distance, kept);
    add_thinned(path.subspan(farthest), distance, kept);
}

}  // namespace

std::vector<Ring> thinned(std::vector<Ring> rings, Fixed distance) {
    constexpr std::size_t stretch = 64;  // the method is quadratic on a zigzag
    for (Ring& ring : rings) {
        if (ring.empty()) continue;
        ring.push_back(ring.front());
        Ring kept;
        for (std::size_t first = 0; first + 1 < ring.size(); first += stretch)
            add_thinned(std::span(ring).subspan(first, std::min(stretch + 1, ring.size() - first)), to_units(distance),
                        kept);
        ring = std::move(kept);
    }
    std::erase_if(rings, [](const Ring& ring) { return ring.size() < 3; });
    return rings;
}

}  // namespace cleave::detail::inline geom
