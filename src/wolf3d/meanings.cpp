#include "wolf3d/meanings.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace cleave::detail::inline wolf3d {
namespace {

bool in_range(int value, int first, int last) {
    return value >= first && value <= last;
}

bool is_among(int value, std::initializer_list<int> values) {
    return std::ranges::find(values, value) != values.end();
}

TileMeaning door_meaning(int value, int first_elevator) {
    TileMeaning door{
        .kind = TileKind::door, .runs_north_south = value % 2 == 0, .is_elevator = value >= first_elevator};
    if (value < 92 || door.is_elevator) return door;
    door.lock = TileLock::keyless;
    if (value < 96) door.lock = value < 94 ? TileLock::gold : TileLock::silver;
    return door;
}

TileMeaning wolf_tile_meaning(int value) {
    constexpr int exit_switch = 21;
    if (value >= 107) return {.kind = TileKind::floor, .area = value - 107, .is_secret_exit = value == 107};
    if (value == 106) return {.kind = TileKind::floor, .is_ambush = true};
    if (in_range(value, 90, 101)) return door_meaning(value, 100);
    const int page = 2 * std::max(value - 1, 0);
    return {.light_page = page, .dark_page = page + 1, .is_switch = value == exit_switch};
}

TileMeaning noah_tile_meaning(int value) {
    if (value >= 108) return {.kind = TileKind::floor, .area = value - 108};
    if (in_range(value, 90, 97)) return door_meaning(value, 96);
    const int page = 2 * std::max(value % 32 - 1, 0);
    return {.light_page = page, .dark_page = page + 1};
}

TilePickup wolf_pickup(int value) {
    if (in_range(value, 43, 44)) return TilePickup::key;
    if (is_among(value, {29, 47, 48, 57, 61})) return TilePickup::health;
    if (is_among(value, {49, 72})) return TilePickup::ammunition;
    if (in_range(value, 50, 51)) return TilePickup::weapon;
    if (in_range(value, 52, 55)) return TilePickup::treasure;
    if (value == 56) return TilePickup::extra_life;
    return value == 74 ? TilePickup::spear : TilePickup::none;
}

TilePickup noah_pickup(int value) {
    if (in_range(value, 39, 40)) return TilePickup::key;
    if (in_range(value, 43, 44)) return TilePickup::health;
    if (is_among(value, {41, 42, 45, 56, 58})) return TilePickup::ammunition;
    if (is_among(value, {46, 47, 55, 57})) return TilePickup::weapon;
    if (in_range(value, 48, 51)) return TilePickup::treasure;
    if (value == 52) return TilePickup::extra_life;
    if (value == 28) return TilePickup::quiz;
    return value == 59 ? TilePickup::map : TilePickup::none;
}

TileLock key_numbered(int value, int gold) {
    if (value == gold) return TileLock::gold;
    return value == gold + 1 ? TileLock::silver : TileLock::none;
}

ObjectMeaning wolf_static_object(int value, bool is_spear) {
    const bool blocks =
        is_among(value, {24, 25, 26, 28, 30, 31, 33, 34, 35, 36, 39, 40, 41, 45, 58, 59, 60, 62, 68, 69}) ||
        (is_spear ? is_among(value, {38, 67, 71, 73}) : value == 63);
    return {.kind = ObjectKind::static_object,
            .sprite = value - 21,
            .blocks = blocks,
            .hangs = is_among(value, {27, 37}),
            .pickup = wolf_pickup(value),
            .key = key_numbered(value, 43)};
}

// Each kind has eight values for each skill: standing east, north, west and south, then patrolling the same.
std::optional<ObjectMeaning> wolf_soldier(int value) {
    struct Block {
        TileEnemy enemy;
        int first, skill_step;
    };
    constexpr std::array<Block, 5> blocks{{{TileEnemy::guard, 108, 36},
                                           {TileEnemy::officer, 116, 36},
                                           {TileEnemy::ss, 126, 36},
                                           {TileEnemy::dog, 134, 36},
                                           {TileEnemy::mutant, 216, 18}}};
    constexpr std::array facings{Compass::east, Compass::north, Compass::west, Compass::south};
    for (const Block& block : blocks) {
        const int skill = (value - block.first) / block.skill_step;
        const int variant = (value - block.first) % block.skill_step;
        if (value < block.first || skill > 2 || variant >= 8) continue;
        return ObjectMeaning{.kind = ObjectKind::enemy,
                             .facing = facings[static_cast<std::size_t>(variant % 4)],
                             .enemy = block.enemy,
                             .skill = static_cast<TileSkill>(skill)};
    }
    return std::nullopt;
}

ObjectMeaning wolf_enemy(int value, bool is_spear) {
    if (const std::optional<ObjectMeaning> soldier = wolf_soldier(value)) return *soldier;
    if (value == 124) return {.kind = ObjectKind::enemy, .enemy = TileEnemy::corpse};
    if (!is_spear && in_range(value, 224, 227)) return {.kind = ObjectKind::enemy, .enemy = TileEnemy::ghost};
    if (!(is_spear ? is_among(value, {106, 107, 125, 142, 143, 161})
                   : is_among(value, {160, 178, 179, 196, 197, 214, 215}))) {
        return {.kind = ObjectKind::unknown};
    }
    return {.kind = ObjectKind::enemy,
            .enemy = TileEnemy::boss,
            .drops = is_among(value, {125, 142, 143, 161, 197, 214}) ? TileLock::gold : TileLock::none,
            .ends_level = is_among(value, {107, 178, 179, 196, 215})};
}

ObjectMeaning wolf_object_meaning(int value, bool is_spear) {
    // The clip that guards drop ends the game's table, where Spear has a pillar.
    constexpr int clip = 49, dropped_clip = 71;
    if (value == dropped_clip && !is_spear) return wolf_static_object(clip, false);
    if (in_range(value, 23, is_spear ? 74 : 70)) return wolf_static_object(value, is_spear);
    if (in_range(value, 90, 97)) return {.kind = ObjectKind::turn};
    if (value == 99) return {.kind = ObjectKind::exit};
    return wolf_enemy(value, is_spear);
}

ObjectMeaning noah_object_meaning(int value) {
    if (in_range(value, 23, 59)) {
        return {.kind = ObjectKind::static_object,
                .sprite = value - 22,
                .blocks = is_among(value, {24, 25, 26, 29, 30, 31, 32, 33, 37, 38, 53, 54}),
                .pickup = noah_pickup(value),
                .key = key_numbered(value, 39)};
    }
    if (value == 99) return {.kind = ObjectKind::slot};
    if (value == 100) return {.kind = ObjectKind::exit};
    if (value == 101) return {.kind = ObjectKind::secret_exit};
    const bool in_ambush = value >= 126;
    const int plain = in_ambush ? value - 18 : value;
    if (!in_range(plain, 108, 118)) return {.kind = ObjectKind::unknown};
    return {
        .kind = ObjectKind::enemy, .enemy = plain < 113 ? TileEnemy::animal : TileEnemy::boss, .in_ambush = in_ambush};
}

}  // namespace

TileMeaning tile_meaning(TileGame game, std::uint16_t value) {
    return game == TileGame::noah ? noah_tile_meaning(value) : wolf_tile_meaning(value);
}

DoorPages door_pages(TileGame game, const TileMeaning& door, int wall_pages) {
    if (game == TileGame::noah) {
        return {.slab = door.is_elevator ? 61 : 58 + static_cast<int>(door.lock), .jamb = 62};
    }
    // A slab that runs north-south looks east and west, and so is dark; its jambs look north and south.
    const int first = std::max(wall_pages - 8, 0);
    const int dark = door.runs_north_south ? 1 : 0;
    int slab = door.lock == TileLock::none ? 0 : 6;
    if (door.is_elevator) slab = 4;
    return {.slab = first + slab + dark, .jamb = first + 3 - dark};
}

ObjectMeaning object_meaning(TileGame game, std::uint16_t value) {
    if (value == 0) return {};
    if (in_range(value, 19, 22)) return {.kind = ObjectKind::start, .facing = static_cast<Compass>(value - 19)};
    if (value == 98) return {.kind = ObjectKind::push_wall};
    return game == TileGame::noah ? noah_object_meaning(value) : wolf_object_meaning(value, game == TileGame::spear);
}

std::optional<int> area_at(const TileMap& map, TileCell cell) {
    const TileMeaning tile = tile_at(map, cell);
    if (!tile.is_ambush) return tile.area;
    for (const Compass way : {Compass::west, Compass::south, Compass::north, Compass::east}) {
        if (const std::optional<int> area = tile_at(map, cell.towards(way)).area) return area;
    }
    return std::nullopt;
}

std::optional<Compass> slot_direction(const TileMap& map, TileCell push_wall) {
    for (const Compass way : {Compass::west, Compass::east, Compass::north, Compass::south}) {
        if (object_at(map, push_wall.towards(way)).kind == ObjectKind::slot) return way;
    }
    return std::nullopt;
}

}  // namespace cleave::detail::inline wolf3d
