#include "render/actors.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "art/sprite_views.hpp"
#include "level/things.hpp"
#include "nodes/locate.hpp"
#include "render/camera.hpp"

namespace cleave::detail::inline render {
namespace {

bool is_shown(const Level& level, const Thing& thing, const ThingType& type, const StageOptions& options) {
    if (type.sprite.empty() || type.category == ThingCategory::start || thing.has(ThingFlag::invisible)) return false;
    if (type.category == ThingCategory::monster && !options.monsters) return false;
    return spawns(level, thing, options.skill, PlayMode::single);
}

Stage::Pose pose_of(const ThingType& type, const std::optional<SpriteView>& view) {
    if (!view) return {.left = 1.0 * type.radius, .width = 2.0 * type.radius, .top = 1.0 * type.height};
    const TextureMapping& mapping = view->texture->mapping();
    return {.texture = view->texture,
            .is_mirrored = view->is_mirrored,
            .left = mapping.offset.left / mapping.scale_x,
            .width = view->texture->map_width(),
            .top = mapping.offset.top / mapping.scale_y};
}

Stage::Costume costume_of(const ThingType& type, Game game, const SpriteViews& views) {
    Stage::Costume costume{.is_bright = type.has(thing_traits::bright), .is_fuzzy = is_spectre(type.number, game)};
    int rotation = SpriteViews::from_the_front;
    for (Stage::Pose& pose : costume.poses) pose = pose_of(type, views.find(type.sprite, rotation++));
    return costume;
}

Stage::Actor actor_of(const Thing& thing, const ThingType& type, const Level& level, SectorId sector) {
    constexpr double front_starts_at = -202.5;
    const std::int32_t angle = spawn_degrees(level, thing);
    const Sector& room = level.sectors[sector];
    return {
        .x = to_units(thing.at.x),
        .y = to_units(thing.at.y),
        .z = type.has(thing_traits::hanging) ? room.ceiling - type.height - thing.height : room.floor + thing.height,
        .turn_x = std::cos(radians(angle + front_starts_at)),
        .turn_y = std::sin(radians(angle + front_starts_at)),
        .sector = sector};
}

}  // namespace

void add_actors(Stage& stage, const Art& art, const StageOptions& options) {
    const Level& level = *stage.level;
    const SpriteViews views(art);
    std::map<const ThingType*, std::uint32_t> costumes;
    for (const Thing& thing : level.things) {
        const ThingType* type = type_of(level, thing);
        if (type == nullptr || !is_shown(level, thing, *type, options)) continue;
        const OptionalId<SectorId> sector = stage.cells[subsector_at(*stage.tree, thing.at)].sector;
        if (!sector) continue;
        const auto [known, is_new] = costumes.try_emplace(type, static_cast<std::uint32_t>(stage.costumes.size()));
        if (is_new) stage.costumes.push_back(costume_of(*type, level.game, views));
        stage.actors.push_back(actor_of(thing, *type, level, *sector));
        stage.actors.back().costume = known->second;
    }

    // The engine meets a sector's newest thing first, which decides between sprites at one depth.
    std::ranges::reverse(stage.actors);
    std::ranges::stable_sort(stage.actors, {}, &Stage::Actor::sector);
    for (std::uint32_t index = 0; index < stage.actors.size(); ++index) {
        Stage::Room& room = stage.rooms[stage.actors[index].sector];
        if (room.first_actor == room.end_actor) room.first_actor = index;
        room.end_actor = index + 1;
    }
}

}  // namespace cleave::detail::inline render
