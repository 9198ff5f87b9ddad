#pragma once

#include "repair/level_editor.hpp"
#include "repair/repair.hpp"

namespace cleave::detail::inline repair {

// Gives each untextured wall the texture of an adjoining wall, else of another part of its side, else the level's most
// common one. Regions and tricks stay as they were.
Repairs supply_textures(LevelEditor& editor, const Regions& regions, const Tricks& tricks, bool even_unseen);

}  // namespace cleave::detail::inline repair
