#include "analysis/sectors/level_sky.hpp"

#include "art/lumps/patch.hpp"
#include "game/maps/sky.hpp"
#include "level/map_info_of.hpp"

namespace cleave::detail::inline analysis {
namespace {

std::string sky_name_of(const Level& level, const Art& art) {
    if (MapInfo info = map_info_of(level); !info.sky.empty()) return std::move(info.sky);
    const std::string by_slot = sky_texture_name(level.name(), level.game);
    return !art.has_picture(by_slot) && art.has_picture(first_sky_texture) ? first_sky_texture : by_slot;
}

}  // namespace

TexturePtr find_sky(const Level& level, const Art& art) {
    const std::string name = sky_name_of(level, art);
    TexturePtr sky = art.wall(name);
    if (level.game != Game::heretic || sky->is_true_colour()) return sky;
    // Heretic shows the whole patch, which is taller than its texture says.
    const LoadOrder::Entry* patch = art.files().find(LumpName(name));
    std::optional<Picture> whole = patch != nullptr ? read_patch(patch->bytes()) : std::nullopt;
    if (!whole || whole->height <= sky->height()) return sky;
    return std::make_shared<Texture>(name, std::move(*whole), sky->palette());
}

}  // namespace cleave::detail::inline analysis
