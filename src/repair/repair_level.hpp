#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/tricks/tricks.hpp"
#include "art/art.hpp"
#include "repair/repair.hpp"

namespace cleave::detail::inline repair {

struct RepairOptions {
    std::vector<std::string> spared;  // the codes of faults to leave as they are
    // Whether walls that no player can see get a texture too. In a file they should not: on the lines of a control
    // sector, texture names are the settings of an effect.
    bool unseen_walls = false;

    [[nodiscard]] bool spares(std::string_view code) const { return std::ranges::find(spared, code) != spared.end(); }
};

struct Repaired {
    Level level;
    Repairs repairs;
    // Of the repaired level.
    Regions regions;
    Tricks tricks;
};

// Makes the repairs that have only one possible result, and supplies missing textures. Tricks are left alone, and so
// is a level that has been repaired. Things and sectors never change. Lines after a removed one move down; every other
// item keeps its number.
Repaired repair_level(Level level, const Art& art, const RepairOptions& options = {});

}  // namespace cleave::detail::inline repair
