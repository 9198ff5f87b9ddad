#pragma once

#include <span>

#include "analysis/visibility/shown_walls.hpp"
#include "repair/level_editor.hpp"
#include "repair/repair.hpp"

namespace cleave::detail::inline repair {

// Gives each of `untextured` a texture, which it borrows from `walls`, the level's own, if it can.
Repairs supply_textures(LevelEditor& editor, std::span<const ShownWall> walls, std::span<const ShownWall> untextured);

}  // namespace cleave::detail::inline repair
