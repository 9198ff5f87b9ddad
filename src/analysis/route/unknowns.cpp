#include "analysis/route/unknowns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/movers/movers.hpp"
#include "base/text.hpp"
#include "game/measures.hpp"
#include "level/line_keys.hpp"
#include "level/map_info_of.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline analysis {
namespace {

// It changes only looks, sounds or health, or sets up a push that the search allows for.
bool is_harmless_special(const HexenStyleSpecial& special) {
    using namespace zdoom;
    // clang-format off
    constexpr SpecialRange harmless[] = {
        {Line_Horizon}, {Autosave, Transfer_WallLight}, {ExtraFloor_LightOnly}, {Scroll_Wall, Line_SetTextureOffset},
        {Line_SetTextureScale}, {DamageThing}, {Sector_SetTranslucent}, {Scroll_Texture_Left, Scroll_Texture_Down},
        {Light_ForceLightning, Light_Stop}, {Radius_Quake, Line_SetIdentification}, {Sector_ChangeSound},
        {SetGlobalFogParameter}, {Sector_SetPlaneReflection}, {Sector_SetCeilingScale2, Sector_SetFloorScale2},
        {NoiseAlert, SendToCommunicator}, {Thing_SetTranslation}, {Line_Mirror, Sector_SetFloorScale},
        {TranslucentLine}, {Transfer_FloorLight, Sector_SetDamage}, {Sector_SetWind, Scroll_Texture_Offsets},
        {PointPush_SetForce}, {Light_StrobeDoom, ChangeCamera}, {HealThing},
        {Sector_SetFloorGlow, Sector_SetCeilingGlow}, {Line_SetAutomapFlags, Line_SetAutomapStyle},
    };
    // clang-format on
    constexpr std::int32_t under_water = 8, carries = 4, not_solid = 3, linked = 6, visual = 0;
    const SpecialArgs& args = special.args;
    switch (special.number) {
        case Transfer_Heights:
            return (args[1] & under_water) == 0;
        case Sector_CopyScroller:
            return (args[1] & carries) == 0;
        case Sector_Set3DFloor:
            return (args[1] & not_solid) == not_solid;
        case Static_Init:
            return is_any_of(args[1], {init_colour, init_damage, init_sky});
        case Sector_SetPortal:
            return args[1] != linked;
        case Line_SetPortal:
            return args[2] == visual;
        case Line_QuickPortal:
            return args[0] != 0;
        default:
            return in_ranges(harmless, special.number);
    }
}

bool is_followed_special(const LineSpecial& special) {
    constexpr std::array effects = {Effect::teleport, Effect::exit, Effect::secret_exit, Effect::light, Effect::stop};
    return special.moves() || std::ranges::find(effects, special.effect) != effects.end();
}

// For a special that is neither followed nor harmless. `own` is its number in the map.
std::string unknown_special_clause(const HexenStyleSpecial& special, Effect effect, std::int32_t own) {
    using namespace zdoom;
    const auto is = [&](std::initializer_list<std::int32_t> numbers) { return is_any_of(special.number, numbers); };
    if (effect == Effect::script || is({FS_Execute})) return "runs a script";
    if (effect == Effect::polyobject || is({Polyobj_StartLine, Polyobj_ExplicitLine})) return "works a polyobject";
    if (is({Sector_SetPortal, Line_SetPortal, Line_QuickPortal})) return "makes a portal";
    if (is({Sector_Set3DFloor})) return "makes a 3D floor";
    if (is({Plane_Align, Plane_Copy})) return "makes a slope";
    return fmt::format("has special {}, which the search does not follow", own);
}

bool is_stock_lock(const Locks& locks, std::int64_t lock) {
    using namespace zdoom;
    return (lock >= 0 && lock <= std::ssize(locks.key_things)) || lock == any_key_lock || lock == every_key_lock ||
           (lock > card_or_skull && lock <= card_or_skull + 6) || lock == card_or_skull + every_key_lock;
}

// A map for any engine may have ZDoom round off a step that can be climbed anyway.
bool only_smooths_step(const Level& level, const Line& line, const HexenStyleSpecial& special) {
    if (level.specials != SpecialStyle::doom || special.number != zdoom::Plane_Align || special.args[1] != 0)
        return false;
    const std::optional<SectorId> front = level.sector(line, Facing::front), back = level.sector(line, Facing::back);
    return !front || !back || std::abs(level.sectors[*front].floor - level.sectors[*back].floor) <= max_step_height;
}

// The first of the keys that the item has, unless its value is 0 or false. Empty if there is none.
template <class Id>
std::string first_key_set(const Properties<Id>& properties, Id id, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        const std::string_view value = properties.list.raw_value(number(id), key);
        if (!value.empty() && parse_udmf_number(value) != 0.0 && parse_udmf_bool(value) != false)
            return fmt::format("has the property {}", key);
    }
    return "";
}

// Each of these gives the end of a clause about an item, or nothing.
std::string unknown_of_special(const Level& level, const Line& line) {
    const std::optional<LineSpecial> special = special_of(level, line);
    if (!special) return "";
    if (!is_stock_lock(level.definitions().locks, special->lock)) return "has a lock of a mod's own";
    if (is_followed_special(*special)) return "";
    // Up to ID24, all the rest only scroll, push, light, tint or play music.
    if (level.specials == SpecialStyle::doom && special->engine != Engine::zdoom) return "";
    const HexenStyleSpecial drawn = drawn_special(level, line);
    if (is_harmless_special(drawn) || only_smooths_step(level, line, drawn)) return "";
    return unknown_special_clause(drawn, special->effect, line.special);
}

std::string unknown_of_line(const Level& level, LineId id) {
    const Line& line = level.lines[id];
    if (std::string clause = unknown_of_special(level, line); !clause.empty()) return clause;
    if (line.special == 0 && level.line_properties.list.empty()) return "";
    if (line.back && line_has(level, id, "midtex3d")) return "has a middle texture that can be stood on";
    if (!is_stock_lock(level.definitions().locks, level.line_properties.integer(id, "locknumber").value_or(0)))
        return "has a lock of a mod's own";
    return first_key_set(level.line_properties, id, {"anycross", "damagespecial", "deathspecial", "portal"});
}

std::string unknown_of_sector(const Level& level, SectorId id) {
    constexpr std::int32_t deadly_exit = 11;
    if (level.game == Game::heretic && level.specials == SpecialStyle::doom && level.sectors[id].special == deadly_exit)
        return "ends the level in ZDoom, but not in Heretic";
    if (level.sector_properties.list.empty()) return "";
    if (level.sector_properties.real(id, "gravity").value_or(1) != 1) return "has a gravity of its own";
    return first_key_set(level.sector_properties, id,
                         {"floorplane_a", "floorplane_b", "ceilingplane_a", "ceilingplane_b", "waterzone", "xthrust",
                          "ythrust", "scrollfloormode", "scrollceilingmode", "scroll_floor_type", "portalfloor",
                          "portalceiling", "attachfloor", "attachceiling", "damage_exitlevel"});
}

std::string unknown_of_thing(const Level& level, const Thing& thing, bool heeds_boss_death, bool has_dolls) {
    // ZDoom's sector flags, water and mover of things; Zandronum's turbosphere, spring pad and runes.
    constexpr SpecialRange changing_moves[] = {{9041}, {9045}, {9074}, {5030}, {5068}, {5108, 5109}};
    if (thing.type == 0) return "";  // every engine passes over it
    const ThingType* type = level.definitions().things.find(thing.type);
    if (type == nullptr) return fmt::format("has type {}, which no loaded file defines", thing.type);
    if (special_of(level, as_line(thing)) && !is_harmless_special({thing.special, thing.args})) return "has a special";
    if (type->has(thing_traits::slopes)) return "makes a slope";
    if (type->has(thing_traits::bridge)) return "is a bridge";
    if (!type->has(thing_traits::from_mod) && in_ranges(changing_moves, thing.type))
        return fmt::format("({}) may change how things move", type->name);
    const ThingBehaviour behaviour = level.definitions().behaviour_of(thing.type);
    if (!behaviour.unknown.empty()) return fmt::format("({}) {}", type->name, behaviour.unknown);
    if (behaviour.has_other_boss_death && heeds_boss_death)
        return fmt::format("({}) may start what a boss's death does", type->name);
    return behaviour.explodes_unprovoked && has_dolls ? fmt::format("({}) may push a voodoo doll", type->name) : "";
}

// This and the next two give a whole clause.
std::string unknown_of_mod(const Level& level) {
    if (level.game == Game::hexen || level.game == Game::strife)
        return fmt::format("it is a level of {}", game_info(level.game).title);
    if (level.has_scripts.value_or(level.specials == SpecialStyle::hexen)) return "it has scripts";
    const Definitions& definitions = level.definitions();
    std::string key = definitions.map_infos.unknown_key();
    for (const MapPlay& play : definitions.map_infos.plays_of(level.name())) {
        if (key.empty()) key = play.unknown_key;
    }
    return key.empty() ? definitions.behaviours.unknown : fmt::format("its MAPINFO has {}", key);
}

std::string unknown_of_bosses(const MapBosses& bosses) {
    if (!bosses.unknown_class.empty())
        return fmt::format("its MAPINFO waits for the death of {}, which is not known", bosses.unknown_class);
    // A boss's teleport would move the player in some engines, and the corpse in others.
    const auto is_followed = [](const BossAction& action) {
        return is_followed_special(action.special) && action.special.effect != Effect::teleport;
    };
    return std::ranges::all_of(bosses.actions, is_followed)
               ? ""
               : "a boss's death runs a special that the search does not follow";
}

std::string unknown_of_vertices(const Level& level) {
    if (level.vertex_properties.list.empty()) return "";
    for (const VertexId id : level.vertices.ids()) {
        if (level.vertex_properties.real(id, "zfloor") || level.vertex_properties.real(id, "zceiling"))
            return fmt::format("vertex {} makes a slope", number(id));
    }
    return "";
}

// Only ZDoom, its heirs and Eternity can play it, and they let the player jump.
bool needs_jumping_engine(const Level& level) {
    const auto is_ports_thing = [&](const Thing& thing) {
        const ThingType* type = level.definitions().things.find(thing.type);
        return type != nullptr && type->has(thing_traits::from_zdoom | thing_traits::from_eternity) &&
               !type->has(thing_traits::obsolete);
    };
    const auto has_ports_special = [&](const auto& item) {
        const auto special = item.special != 0 ? special_of(level, item) : std::nullopt;
        return special && special->engine == Engine::zdoom;
    };
    return level.specials == SpecialStyle::hexen || upper_case(level.udmf_namespace) == "ZDOOMTRANSLATED" ||
           std::ranges::any_of(level.things, is_ports_thing) || std::ranges::any_of(level.lines, has_ports_special) ||
           std::ranges::any_of(level.sectors, has_ports_special);
}

}  // namespace

std::optional<RouteUnknown> find_route_unknown(const Level& level) {
    const MapBosses bosses = level_bosses(level);
    for (const std::string& clause : {unknown_of_mod(level), unknown_of_bosses(bosses), unknown_of_vertices(level)}) {
        if (!clause.empty()) return RouteUnknown{clause};
    }
    for (const LineId id : level.lines.ids()) {
        if (const std::string clause = unknown_of_line(level, id); !clause.empty())
            return RouteUnknown{.reason = fmt::format("line {} {}", number(id), clause), .line = id};
    }
    for (const SectorId id : level.sectors.ids()) {
        if (const std::string clause = unknown_of_sector(level, id); !clause.empty())
            return RouteUnknown{fmt::format("sector {} {}", number(id), clause)};
    }
    const bool has_dolls = std::ranges::count(level.things, first_player_start, &Thing::type) > 1;
    for (const ThingId id : level.things.ids()) {
        const std::string clause = unknown_of_thing(level, level.things[id], bosses.heeds_boss_death, has_dolls);
        if (!clause.empty()) return RouteUnknown{.reason = fmt::format("thing {} {}", number(id), clause), .thing = id};
    }
    return std::nullopt;
}

PlayerMoves player_moves(const Level& level) {
    const std::vector<MapPlay> plays = level.definitions().map_infos.plays_of(level.name());
    const auto allows = [&](std::optional<bool> MapPlay::*move, bool usual) {
        const auto says = [&](bool is_allowed) {
            return std::ranges::any_of(plays, [&](const MapPlay& play) { return play.*move == is_allowed; });
        };
        return says(true) || (usual && !says(false));
    };
    const bool is_for_port = level.game != Game::hexen && needs_jumping_engine(level);
    return {allows(&MapPlay::jumps, is_for_port || level.game == Game::hexen), allows(&MapPlay::crouches, is_for_port)};
}

}  // namespace cleave::detail::inline analysis
