#include "analysis/things/spawned_things.hpp"

#include <cmath>

#include "game/definitions.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline analysis {
namespace {

Vec2 sprite_scale(const Level& level, ThingId id, const ThingType* type) {
    constexpr double largest_scale = 1024;
    // Zero means that none is given.
    const auto own = [&](std::string_view key) {
        for (const std::string_view tried : {key, std::string_view("scale")}) {
            const double value = level.thing_properties.real(id, tried).value_or(0);
            if (value != 0 && std::abs(value) <= largest_scale) return value;
        }
        return 1.0;
    };
    if (type == nullptr) return {1, 1};
    return {type->scale_x * own("scalex"), type->scale_y * own("scaley")};
}

}  // namespace

SpawnedThing spawn_thing(const Level& level, ThingId id, const SectorPlanes& planes, const SectorAt& sector_at) {
    const Thing& thing = level.things[id];
    const ThingType* type = type_of(level, thing);
    const bool hangs = type != nullptr && type->has(thing_traits::hanging);
    const bool is_start = type != nullptr && type->category == ThingCategory::start;
    const double height =
        is_start && !level.definitions().map_infos.rules_of(level.name()).uses_start_height ? 0 : thing.height;
    SpawnedThing spawned{.id = id,
                         .type = type,
                         .at = thing.at,
                         .sector = sector_at(thing.at),
                         .support = hangs ? SectorPlane::ceiling : SectorPlane::floor,
                         .offset = hangs ? -type->height - height : height,
                         .z = height,
                         .degrees = spawn_degrees(level, thing),
                         .scale = sprite_scale(level, id, type)};
    if (spawned.sector) spawned.z = planes[*spawned.sector].of(spawned.support).at(thing.at) + spawned.offset;
    return spawned;
}

std::vector<SpawnedThing> spawn_things(const Level& level, const SectorPlanes& planes, const SectorAt& sector_at,
                                       std::optional<int> skill) {
    std::vector<SpawnedThing> things;
    things.reserve(level.things.size());
    for (const ThingId id : level.things.ids()) {
        if (!skill || spawns(level, level.things[id], *skill, PlayMode::single))
            things.push_back(spawn_thing(level, id, planes, sector_at));
    }
    return things;
}

std::int32_t spawn_degrees(const Level& level, const Thing& thing) {
    const ThingType* type = type_of(level, thing);
    const bool is_zdooms = type != nullptr && type->has(thing_traits::from_zdoom);
    const bool walks =
        type != nullptr && (type->category == ThingCategory::start || type->category == ThingCategory::monster);
    const bool is_rounded = level.format == MapFormat::doom
                                ? !is_zdooms
                                : level.format == MapFormat::hexen && level.game == Game::hexen && walks;
    return is_rounded ? thing.angle / 45 * 45 : thing.angle;
}

const Thing* find_start(const Level& level) {
    const Thing* best = nullptr;
    int best_rank = 1;
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        if (type == nullptr || type->category != ThingCategory::start) continue;
        // The first argument picks the entrance, and of several starts the last is the real one.
        const int rank = thing.type != first_player_start ? 1 : 2 + int{thing.args[0] == 0};
        if (rank < best_rank) continue;
        best = &thing;
        best_rank = rank;
    }
    return best;
}

std::optional<SpawnedThing> spawn_start(const Level& level, const SectorPlanes& planes, const SectorAt& sector_at) {
    const Thing* start = find_start(level);
    if (start == nullptr) return std::nullopt;
    return spawn_thing(level, ThingId{static_cast<std::uint32_t>(start - level.things.rows.data())}, planes, sector_at);
}

}  // namespace cleave::detail::inline analysis
