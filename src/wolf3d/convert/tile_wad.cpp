#include "wolf3d/convert/tile_wad.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "art/lumps/palette.hpp"
#include "art/lumps/write_art.hpp"
#include "formats/write_level.hpp"
#include "game/definitions.hpp"
#include "game/maps/sky.hpp"
#include "level/things.hpp"
#include "nodes/rebuild_map.hpp"
#include "wolf3d/convert/placement.hpp"
#include "wolf3d/convert/tile_things.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

struct BuiltTileMap {
    RebuiltMap built;
    TileSurfaces surfaces;
};

void add_lumps(Wad& wad, const std::vector<Lump>& lumps) {
    wad.lumps.insert(wad.lumps.end(), lumps.begin(), lumps.end());
}

BuiltTileMap build_tile_map(const TileMap& map, const std::string& name, const TileArt& art, ThreadPool& pool) {
    TileLevel made = tile_level(map, static_cast<int>(art.vswap.walls.size()));
    if (made.level.lines.empty()) throw Error(made.level.origin, "has no floor: every cell is a wall");
    const std::vector<Lump> lumps = write_level(made.level, LumpName(name));
    made.level.origin.map = name;
    return {build_map(std::move(made.level), lumps, {}, pool), std::move(made.surfaces)};
}

Palette palette_of_iwad(const Archive& iwad, const LoadOrder& files) {
    const std::optional<Palette> palette = read_palette(files);
    if (game_of_lumps(iwad.wad().lumps, true) != Game::doom2 || files.find("TEXTURE1") == nullptr || !palette) {
        throw Error({.file = iwad.path()}, "tile maps need the IWAD of Doom II or Freedoom 2", "iwad");
    }
    return *palette;
}

// The original engine repeats a wall every 128 rows whatever its height, and would show stray memory below row 64.
Picture twice_as_tall(Picture picture) {
    const ByteBuffer once = picture.indices;
    append_bytes(picture.indices, once);
    picture.height *= 2;
    return picture;
}

void add_walls(Wad& wad, const TileSurfaces& surfaces, const TilePainter& painter, const LoadOrder& base,
               const Origin& base_origin) {
    std::vector<SinglePatchTexture> textures;
    for (const auto& [name, surface] : surfaces) textures.push_back({LumpName(name), tile_units, 2 * tile_units});
    add_lumps(wad, texture_lumps_with(base, textures, base_origin));
    wad.lumps.push_back(make_lump("PP_START"));
    for (const auto& [name, surface] : surfaces) {
        wad.lumps.push_back(make_lump(LumpName(name), patch_bytes(twice_as_tall(painter.wall(surface)))));
    }
    wad.lumps.push_back(make_lump("PP_END"));
}

// The original engine counts flats from the last F_START to the last F_END, so these markers add to the IWAD's.
void add_flats(Wad& wad, const TilePainter& painter) {
    add_lumps(wad, {make_lump("FF_START"), make_lump(tile_floor_flat, painter.floor().indices),
                    make_lump(tile_ceiling_flat, painter.ceiling().indices),
                    make_lump(tile_exit_flat, painter.exit_pad().indices), make_lump("F_END")});
}

// In a game the enemies keep Doom's sprites, which have frames to fight with.
void add_sprites(Wad& wad, TileGame game, const TilePainter& painter, bool with_enemies) {
    wad.lumps.push_back(make_lump("SS_START"));
    for (const auto& [type_number, object] : tile_thing_meanings(game)) {
        if (object.kind == ObjectKind::enemy && !with_enemies) continue;
        const ThingType& type = *game_definitions(Game::doom2).things.find(type_number);
        const int top = type.has(thing_traits::hanging) ? type.height : tile_units;
        const SharedBytes patch = share(patch_bytes(painter.sprite(game, object), {tile_units / 2, top}));
        // None of these Doom things has more than four frames, and a corpse is one late frame of another's sprite.
        const char first = type.sprite.back(), last = first == 'A' ? 'D' : first;
        for (char frame = first; frame <= last; ++frame) {
            wad.lumps.push_back({.name = LumpName(fmt::format("{:.4}{}0", type.sprite, frame)), .data = patch});
        }
    }
    wad.lumps.push_back(make_lump("SS_END"));
}

// What a viewer looks for in an IWAD.
void add_palette_and_sky(Wad& wad, const TileArt& art, const TilePainter& painter) {
    ByteBuffer palette;
    append(palette, art.palette);
    add_lumps(wad, {make_lump("PLAYPAL", std::move(palette)),
                    make_lump(LumpName(first_sky_texture), patch_bytes(painter.ceiling()))});
}

constexpr int episode_slots = 10;

// Where the exit leads, if not to the next slot. Spear's secret levels are 18 and 19, and the spear itself leads to 20.
std::optional<int> slot_after(const TileMap& map) {
    if (map.game == TileGame::spear && map.slot >= 17 && map.slot <= 19)
        return std::array{20, 4, 12}[static_cast<std::size_t>(map.slot - 17)];
    if (map.game != TileGame::wolf) return std::nullopt;
    constexpr int boss = 8;
    constexpr std::array back_to{1, 1, 7, 3, 5, 3};
    const int episode = map.slot / episode_slots, place = map.slot % episode_slots;
    if (place == boss) return (episode + 1) * episode_slots;
    if (place < boss || episode >= std::ssize(back_to)) return std::nullopt;
    return episode * episode_slots + back_to[static_cast<std::size_t>(episode)];
}

std::optional<int> secret_slot_after(const TileMap& map) {
    if (map.game == TileGame::wolf) return (map.slot / episode_slots + 1) * episode_slots - 1;
    if (map.game != TileGame::spear || (map.slot != 3 && map.slot != 11)) return slot_after(map);
    return map.slot == 3 ? 18 : 19;
}

// Each episode of Wolfenstein has ten slots. The last is its secret level, which leads back to the level after the
// one with the secret exit.
ByteBuffer tile_map_info(std::span<const TileMap* const> maps, const std::vector<TileWad::Map>& written) {
    const auto name_of = [&](int slot) {
        const auto found = std::ranges::find(written, slot, &TileWad::Map::slot);
        return found != written.end() && !found->failure ? found->name : "";
    };
    std::string text;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (written[index].failure) continue;
        const TileMap& map = *maps[index];
        std::string title = map.name;
        std::erase_if(title,
                      [](char letter) { return letter < ' ' || letter > '~' || letter == '"' || letter == '\\'; });
        text += fmt::format("map {}\n{{\n    levelname = \"{}\"\n", written[index].name, title);
        std::string next = index + 1 < maps.size() ? name_of(maps[index + 1]->slot) : "", secret = next;
        const auto prefer = [&](std::string& name, std::optional<int> slot) {
            if (const std::string other = slot ? name_of(*slot) : ""; !other.empty()) name = other;
        };
        prefer(next, slot_after(map));
        prefer(secret, secret_slot_after(map));
        if (!next.empty()) text += fmt::format("    next = \"{}\"\n", next);
        if (!secret.empty()) text += fmt::format("    nextsecret = \"{}\"\n", secret);
        text += "}\n";
    }
    return {text.begin(), text.end()};
}

}  // namespace

TileWad tile_wad(std::span<const TileMap* const> maps, const TileArt& art, const TileWadOptions& options,
                 ThreadPool& pool) {
    const LoadOrder base = options.iwad ? LoadOrder::of({options.iwad}) : LoadOrder();
    const TilePainter painter(art, options.iwad ? palette_of_iwad(*options.iwad, base) : art.palette);
    TileWad result;
    if (maps.empty()) return result;
    result.maps.resize(maps.size());
    std::vector<BuiltTileMap> built(maps.size());
    pool.for_each(maps.size(), [&](std::size_t index) {
        TileWad::Map& map = result.maps[index];
        map.slot = maps[index]->slot;
        map.name = tile_map_label(options.renumber ? static_cast<int>(index) : map.slot);
        try {
            built[index] = build_tile_map(*maps[index], map.name, art, pool);
        } catch (const Error& failure) {
            map.failure = failure.diagnostic();
        }
    });

    Wad& wad = result.wad;
    wad.path = maps.front()->origin.file;
    TileSurfaces surfaces;
    for (BuiltTileMap& map : built) {
        add_lumps(wad, map.built.lumps);
        surfaces.merge(map.surfaces);
        result.warnings.insert(result.warnings.end(), map.built.warnings.begin(), map.built.warnings.end());
    }
    wad.lumps.push_back(make_lump("UMAPINFO", tile_map_info(maps, result.maps)));
    if (!options.iwad) add_palette_and_sky(wad, art, painter);
    add_walls(wad, surfaces, painter, base, {.file = options.iwad ? options.iwad->path() : ""});
    if (!options.iwad || options.sprites) add_sprites(wad, maps.front()->game, painter, !options.iwad);
    add_flats(wad, painter);
    return result;
}

}  // namespace cleave::detail::inline wolf3d
