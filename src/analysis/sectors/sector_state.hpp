// The plain heights of sectors at one moment.
#pragma once

#include "level/level.hpp"
#include "level/sector_plane.hpp"

namespace cleave::detail::inline analysis {

struct SectorState {
    double floor = 0, ceiling = 0;
    bool is_moving = false;  // the engine starts nothing in a sector that is

    [[nodiscard]] double height(SectorPlane plane) const { return plane == SectorPlane::floor ? floor : ceiling; }
};
using SectorStates = Table<SectorId, SectorState>;

inline SectorStates start_states(const Level& level) {
    SectorStates states;
    for (const Sector& sector : level.sectors) states.add({sector.floor, sector.ceiling});
    return states;
}

// A floor or a ceiling.
struct PlaneOf {
    SectorId sector{};
    SectorPlane plane{};
    auto operator<=>(const PlaneOf&) const = default;

    [[nodiscard]] double height(const SectorStates& now) const { return now[sector].height(plane); }
};

}  // namespace cleave::detail::inline analysis
