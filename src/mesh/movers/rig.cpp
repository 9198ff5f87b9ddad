#include "mesh/movers/rig.hpp"

#include <algorithm>
#include <cmath>

namespace cleave::detail::inline mesh {

double Extreme::height(const SectorStates& now) const {
    double extreme = is_highest ? -HUGE_VAL : HUGE_VAL;
    for (const PlaneOf plane : planes)
        extreme = is_highest ? std::max(extreme, plane.height(now)) : std::min(extreme, plane.height(now));
    return extreme;
}

std::vector<PlaneOf> Rig::planes() const {
    std::vector<PlaneOf> all;
    for (const Extreme* each : {&peg, &below, &above}) all.insert(all.end(), each->planes.begin(), each->planes.end());
    return all;
}

Pose Rig::pose(const SectorStates& now) const {
    const double shift = peg.planes.empty() ? 0 : peg.height(now) - peg_height;
    if (!is_slat()) return {.lift = shift};
    // Importers cannot take apart a matrix that scales by zero.
    constexpr double folded = 1.0 / 65536;
    const double least = below.height(now), most = above.height(now);
    const auto kept = [&](double height) { return std::min(std::max(height + shift, least), most); };
    const double stretch = std::max(folded, (kept(top) - kept(bottom)) / (top - bottom));
    return {kept(bottom) - stretch * bottom, stretch};
}

std::vector<double> Rig::marks(const SectorStates& now) const {
    std::vector<double> all;
    for (const PlaneOf plane : peg.planes) {
        for (const double end : {bottom, top}) all.push_back(end + plane.height(now) - peg_height);
    }
    if (peg.planes.empty()) all = {bottom, top};
    for (const Extreme* limit : {&below, &above}) {
        for (const PlaneOf plane : limit->planes) all.push_back(plane.height(now));
    }
    return all;
}

}  // namespace cleave::detail::inline mesh
