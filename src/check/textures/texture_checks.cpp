#include "check/textures/texture_checks.hpp"

#include "analysis/faults/missing_textures.hpp"
#include "check/textures/floor_3d_checks.hpp"
#include "check/textures/missing_texture_checks.hpp"
#include "check/textures/texture_glitches.hpp"
#include "check/textures/unknown_textures.hpp"

namespace cleave::detail::inline check {

void check_textures(const CheckContext& context, Findings& findings) {
    std::vector<ShownWall> walls = find_shown_walls(context.level, context.regions);
    check_texture_names(context, walls, findings);
    check_texture_glitches(context, walls, findings);
    check_floor_3d_sides(context, findings);
    clear_null_textures(context.level, context.art, walls);
    check_missing_textures(context, walls, findings);
}

}  // namespace cleave::detail::inline check
