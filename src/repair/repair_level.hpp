#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "analysis/faults/geometry_faults.hpp"
#include "analysis/visibility/shown_walls.hpp"
#include "art/art.hpp"
#include "repair/repair.hpp"

namespace cleave::detail::inline repair {

struct Repaired {
    Level level;
    Repairs repairs;
    // Of the repaired level.
    Regions regions;
    Tricks tricks;
};

struct RepairOptions {
    std::vector<std::string> spared;  // the codes of faults to leave as they are
    // Each is given the level as it has been repaired so far. The first takes out the faults that are to be left, and
    // the second says which of the level's walls get a texture. Without them, all is repaired that can be.
    std::function<void(const Repaired&, GeometryFaults&)> choose_faults;
    std::function<std::vector<ShownWall>(const Repaired&, std::span<const ShownWall>)> choose_walls;

    [[nodiscard]] bool spares(std::string_view code) const { return std::ranges::find(spared, code) != spared.end(); }
};

// Makes the repairs that have only one possible result, and supplies missing textures. Tricks are left alone, and so
// is a level that has been repaired. Things and sectors never change. Lines after a removed one move down; every other
// item keeps its number.
Repaired repair_level(Level level, const Art& art, const RepairOptions& options = {});

}  // namespace cleave::detail::inline repair
