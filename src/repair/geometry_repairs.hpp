// Each makes those repairs of its kind that are safe, and lists them. After any, the regions and faults are out of
// date.
#pragma once

#include "repair/level_editor.hpp"
#include "repair/repair.hpp"

namespace cleave::detail::inline repair {

Repairs join_vertices(LevelEditor& editor, const GeometryFaults& faults);
Repairs split_lines(LevelEditor& editor, const GeometryFaults& faults);
// For the sidedefs whose sector does not exist.
Repairs assign_missing_sectors(LevelEditor& editor, const Regions& regions);
Repairs correct_references(LevelEditor& editor, const Regions& regions, const GeometryFaults& faults);
Repairs add_missing_sides(LevelEditor& editor, const GeometryFaults& faults);
Repairs remove_zero_length_lines(LevelEditor& editor, const GeometryFaults& faults);

}  // namespace cleave::detail::inline repair
