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

bool is_shown(const Thing& thing, const ThingType& type, const RenderOptions& options) {
    if (type.sprite.empty() || type.category == ThingCategory::start || thing.has(ThingFlag::invisible)) return false;
    return type.category != ThingCategory::monster || options.monsters;
}

RenderLevel::SpriteRotation rotation_of(const ThingType& type, const std::optional<SpriteView>& view) {
    if (!view) return {.left = 1.0 * type.radius, .width = 2.0 * type.radius, .top = 1.0 * type.height};
    const TextureMapping& mapping = view->texture->mapping();
    return {.texture = view->texture,
            .is_mirrored = view->is_mirrored,
            .left = mapping.offset.left / mapping.scale_x,
            .width = view->texture->map_width(),
            .top = mapping.offset.top / mapping.scale_y};
}

RenderLevel::SpriteFrame frame_of_type(const ThingType& type, Game game, const SpriteViews& views) {
    RenderLevel::SpriteFrame frame{.is_bright = type.has(thing_traits::bright),
                                   .is_fuzzy = is_spectre(type.number, game)};
    int side = SpriteViews::from_the_front;
    for (RenderLevel::SpriteRotation& rotation : frame.rotations)
        rotation = rotation_of(type, views.find(type.sprite, side++));
    return frame;
}

RenderLevel::Actor actor_of(const SpawnedThing& thing) {
    constexpr double front_starts_at = -202.5;
    return {.at = to_units(thing.at),
            .z = thing.z,
            .first_rotation = direction(radians(thing.degrees + front_starts_at)),
            .sector = *thing.sector};
}

}  // namespace

void add_actors(RenderLevel& render_level, const SectorPlanes& planes, const Art& art, const RenderOptions& options) {
    const Level& level = *render_level.level;
    const SpriteViews views(art);
    std::map<const ThingType*, std::uint32_t> sprite_frames;
    const auto in_tree = [&](FixedPoint at) { return sector_at(level, *render_level.tree, at); };
    for (const SpawnedThing& thing : spawn_things(level, planes, in_tree, options.skill)) {
        const ThingType* type = thing.type;
        if (type == nullptr || !thing.sector || !is_shown(level.things[thing.id], *type, options)) continue;
        const auto [known, is_new] =
            sprite_frames.try_emplace(type, static_cast<std::uint32_t>(render_level.sprite_frames.size()));
        if (is_new) render_level.sprite_frames.push_back(frame_of_type(*type, level.game, views));
        render_level.actors.push_back(actor_of(thing));
        render_level.actors.back().frame = known->second;
    }

    // The engine meets a sector's newest thing first, which decides between sprites at one depth.
    std::ranges::reverse(render_level.actors);
    std::ranges::stable_sort(render_level.actors, {}, &RenderLevel::Actor::sector);
    for (std::uint32_t index = 0; index < render_level.actors.size(); ++index) {
        RenderSector& sector = render_level.sectors[render_level.actors[index].sector];
        if (sector.first_actor == sector.end_actor) sector.first_actor = index;
        sector.end_actor = index + 1;
    }
}

}  // namespace cleave::detail::inline render
