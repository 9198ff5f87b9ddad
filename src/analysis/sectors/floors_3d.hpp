// What comes of several 3D floors in one sector: which of them shows where they overlap, and whose light falls where.
#pragma once

#include <vector>

#include "analysis/sectors/resolved_sectors.hpp"

namespace cleave::detail::inline analysis {

// Both are of one sector's list. Where they overlap, an opaque one beats water or glass, and else the higher top wins.
bool yields_to(const ResolvedFloor3D& floor_3d, const ResolvedFloor3D& other);

// The engine starts water or glass anew below an opaque 3D floor that overlaps it, with its texture and its light.
inline bool is_split_by(const ResolvedFloor3D& floor_3d, const ResolvedFloor3D& other) {
    return floor_3d.rule.is_see_through() && !other.rule.is_see_through();
}

// One side of a 3D floor's top or underside.
struct Floor3DFace {
    const ResolvedFloor3D& floor_3d;
    bool is_top = false, faces_up = false;

    [[nodiscard]] const SurfacePlane& surface() const { return is_top ? floor_3d.top : floor_3d.bottom; }
    // Whether its kind of 3D floor has such a face.
    [[nodiscard]] bool exists() const;
    // Whether the engine leaves it out at a point, for another 3D floor of the sector's list.
    [[nodiscard]] bool gives_way_to(const ResolvedFloor3D& other, Vec2 at) const;
    // Whether the other has a face in the same plane, which would z-fight with it, and is the one to show.
    [[nodiscard]] bool is_overlaid_by(const ResolvedFloor3D& other) const;
};

// From the top down. `floors_3d` must be highest first, and heights are compared at the sector's `centre`.
std::vector<LightBand> light_bands_of(const std::vector<ResolvedFloor3D>& floors_3d, const Planes& sector, Vec2 centre);

}  // namespace cleave::detail::inline analysis
