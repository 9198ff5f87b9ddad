#include "analysis/faults/missing_textures.hpp"

namespace cleave::detail::inline analysis {

void clear_null_textures(const Level& level, const Art& art, std::span<ShownWall> walls) {
    std::vector<bool> is_null;
    for (const std::string& name : level.textures) is_null.push_back(art.is_null_texture(name));
    for (ShownWall& wall : walls) {
        if (wall.part == WallPart::solid && is_null[number(wall.texture)]) wall.texture = TextureId::none;
    }
}

std::vector<ShownWall> find_missing_textures(const Level& level, std::span<const ShownWall> walls,
                                             const Tricks& tricks) {
    std::vector<ShownWall> untextured;
    for (const ShownWall& wall : walls) {
        if (wall.texture != TextureId::none || tricks.explains_absent(wall.line, wall.part)) continue;
        const Line& line = level.lines[wall.line];
        const bool lacks_far_side = line.has(LineFlag::two_sided) || line.side(opposite(wall.facing));
        if (wall.part != WallPart::solid || !lacks_far_side) untextured.push_back(wall);
    }
    return untextured;
}

}  // namespace cleave::detail::inline analysis
