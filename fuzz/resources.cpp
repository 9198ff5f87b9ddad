// The targets for pictures, texture definitions and text lumps.

#include <array>

#include "archive/text_lump.hpp"
#include "art/art.hpp"
#include "art/lumps/binary_definitions.hpp"
#include "art/lumps/flat.hpp"
#include "art/lumps/patch.hpp"
#include "art/lumps/text_definitions.hpp"
#include "art/lumps/write_art.hpp"
#include "game/maps/map_info.hpp"
#include "support/art_wad.hpp"
#include "support/wads.hpp"
#include "targets.hpp"
#include "viewer/sim/animation_definitions.hpp"

namespace cleave::detail::fuzz {
namespace {

void examine_texture(const TexturePtr& texture) {
    const std::size_t texels = std::size_t{texture->width()} * texture->height();
    require(texels > 0 && texels <= max_texels_in_texture, "a texture's size is within the limit");
    require(texture->map_width() > 0 && texture->map_height() > 0, "a texture covers some of the world");
    require(texture->colour(texels - 1).alpha == 255 || texture->has_holes() || texture->is_true_colour(),
            "a texture without holes is opaque");
}

// Any one texture may be large enough to take a second, so an input gets only a few.
constexpr std::size_t most_textures_made = 6;

}  // namespace

void feed_art(Bytes input) {
    const Wad wad = unbundle(input);
    const Art art{test::load_order_of({wad})};
    std::vector<LumpName> names;
    for (const Lump& lump : wad.lumps) {
        if (lump.name.starts_with("TEXTURE")) {
            for (const LumpName name : defined_names(lump.bytes())) names.push_back(name);
        } else if (!lump.bytes().empty()) {
            names.push_back(lump.name);
        }
        if (read_patch(lump.bytes())) patch_offset(lump.bytes());
        read_flat(lump.bytes());
    }
    for (const LumpName name : std::span(names).last(std::min(names.size(), most_textures_made))) {
        const std::string text = name.text();
        require(art.wall_info(text).has_value() || !art.has_wall(text) || art.wall(text)->is_placeholder(),
                "a wall texture has a shape");
        for (const TexturePtr& texture : {art.wall(text), art.flat(text), art.sprite(text)}) examine_texture(texture);
    }
    texture_lumps_with(art.files(), std::array{SinglePatchTexture{"ADDED", 64, 64}}, {});
}

void feed_text(Bytes input) {
    const std::string decoded = decode_text(input);
    require(decoded.find('\r') == std::string::npos, "decoded text has only LF line ends");

    static const Wad pictures =
        test::art_wad({{"WALL1", 8, 8}, {"WALL2", 8, 8, true}, {"WALL3", 8, 8}}, {"FLAT1", "FLAT2"});
    const Art art{test::load_order_of({pictures, unbundle(input)})};
    const MapInfos infos(art.files());
    require(infos.of("map01") == infos.of("MAP01"), "a map's name may be in any case");
    for (const auto& cycle : read_animations(art, game_definitions(Game::doom2), {"WALL1", "SW1WALL"}).cycles) {
        for (const AnimationFrame& frame : cycle) require(frame.tics >= 1, "a frame lasts a tic or more");
    }
    for (const char* name : {"A", "B", "C"}) examine_texture(art.wall(name));
}

}  // namespace cleave::detail::fuzz
