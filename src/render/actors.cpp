#include "render/actors.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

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

RenderLevel::SpriteRotation rotation_of(const SpawnedThing& thing, const std::optional<SpriteView>& view) {
    const ThingType& type = *thing.type;
    if (!view) return {.left = 1.0 * type.radius, .width = 2.0 * type.radius, .top = 1.0 * type.height};
    constexpr double smallest_scale = 1.0 / 1024;
    const TextureMapping& mapping = view->texture->mapping();
    const Vec2 scale{std::max(std::abs(thing.scale.x), smallest_scale),
                     std::max(std::abs(thing.scale.y), smallest_scale)};
    const double left = mapping.offset.left / mapping.scale_x, width = view->texture->map_width();
    const bool is_flipped = thing.scale.x < 0;
    return {.texture = view->texture,
            .is_mirrored = view->is_mirrored != is_flipped,
            .left = (is_flipped ? width - left : left) * scale.x,
            .width = width * scale.x,
            .top = mapping.offset.top / mapping.scale_y * scale.y,
            .scale = scale};
}

RenderLevel::SpriteFrame frame_of_thing(const SpawnedThing& thing, const SpriteViews& views) {
    RenderLevel::SpriteFrame frame{.is_bright = thing.type->has(thing_traits::bright),
                                   .is_fuzzy = thing.type->has(thing_traits::fuzzy)};
    int side = SpriteViews::from_the_front;
    for (RenderLevel::SpriteRotation& rotation : frame.rotations)
        rotation = rotation_of(thing, views.find(thing.type->sprite, side++));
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
    std::map<std::tuple<const ThingType*, double, double>, std::uint32_t> sprite_frames;
    const auto in_tree = [&](FixedPoint at) { return sector_at(level, *render_level.tree, at); };
    for (const SpawnedThing& thing : spawn_things(level, planes, in_tree, options.skill)) {
        const ThingType* type = thing.type;
        if (type == nullptr || !thing.sector || !is_shown(level.things[thing.id], *type, options)) continue;
        const auto [known, is_new] = sprite_frames.try_emplace(
            {type, thing.scale.x, thing.scale.y}, static_cast<std::uint32_t>(render_level.sprite_frames.size()));
        if (is_new) render_level.sprite_frames.push_back(frame_of_thing(thing, views));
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
