#include "regions/missing_textures.hpp"

namespace cleave {

std::vector<ShownWall> find_missing_textures(const Level& level, std::span<const ShownWall> walls,
                                             const Tricks& tricks) {
    std::vector<ShownWall> bare;
    for (const ShownWall& wall : walls) {
        if (wall.texture != TextureId::none || tricks.explains_absent(wall.line, wall.part)) continue;
        const Line& line = level.lines[wall.line];
        const bool lacks_far_side = line.has(LineFlag::two_sided) || line.side(opposite(wall.facing));
        if (wall.part != WallPart::solid || !lacks_far_side) bare.push_back(wall);
    }
    return bare;
}

}  // namespace cleave
