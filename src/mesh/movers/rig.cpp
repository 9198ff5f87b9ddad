#include "mesh/movers/rig.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline mesh {

double PlaneExtremum::height(const SectorStates& now) const {
    double extreme = is_highest ? -HUGE_VAL : HUGE_VAL;
    for (const PlaneOf plane : planes)
        extreme = is_highest ? std::max(extreme, plane.height(now)) : std::min(extreme, plane.height(now));
    return extreme;
}

std::vector<PlaneOf> Rig::planes() const {
    std::vector<PlaneOf> all;
    for (const PlaneExtremum* each : {&peg, &below, &above})
        all.insert(all.end(), each->planes.begin(), each->planes.end());
    return all;
}

HeightTransform Rig::transform(const SectorStates& now) const {
    const double shift = peg.planes.empty() ? 0 : peg.height(now) - peg_height;
    if (!is_slat()) return {.offset = shift};
    // Importers cannot decompose a matrix that scales by zero.
    constexpr double min_scale = 1.0 / 65536;
    const double lowest = below.height(now), highest = above.height(now);
    const auto clamped = [&](double height) { return std::min(std::max(height + shift, lowest), highest); };
    const double scale = std::max(min_scale, (clamped(top) - clamped(bottom)) / (top - bottom));
    return {clamped(bottom) - scale * bottom, scale};
}

std::vector<double> Rig::breakpoints(const SectorStates& now) const {
    std::vector<double> all;
    for (const PlaneOf plane : peg.planes) {
        for (const double end : {bottom, top}) all.push_back(end + plane.height(now) - peg_height);
    }
    if (peg.planes.empty()) all = {bottom, top};
    for (const PlaneExtremum* limit : {&below, &above}) {
        for (const PlaneOf plane : limit->planes) all.push_back(plane.height(now));
    }
    return all;
}

}  // namespace cleave::detail::inline mesh
