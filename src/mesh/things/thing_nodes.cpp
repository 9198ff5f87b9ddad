#include "mesh/things/thing_nodes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/things/spawned_things.hpp"
#include "game/measures.hpp"
#include "geom/trigonometry.hpp"
#include "geom/vec2.hpp"
#include "level/things.hpp"
#include "mesh/things/sprite_meshes.hpp"

namespace cleave::detail::inline mesh {
namespace {

constexpr std::array category_names = {"start",  "destination", "camera", "marker",   "monster", "character",
                                       "weapon", "ammunition",  "health", "power_up", "key",     "decoration"};
static_assert(category_names.size() == number(ThingCategory::decoration) + 1);

// In the order of ThingFlag's bits.
constexpr std::array flag_names = {"skill1",     "skill2",      "skill3",   "skill4",         "skill5",
                                   "ambush",     "not_single",  "not_coop", "not_deathmatch", "not_fighter",
                                   "not_cleric", "not_mage",    "friendly", "dormant",        "stands",
                                   "ally",       "translucent", "invisible"};
static_assert(1U << (flag_names.size() - 1) == number(ThingFlag::invisible));

std::string flags_text(const Thing& thing) {
    std::string words;
    constexpr std::size_t usual_most = 48;
    words.reserve(usual_most);
    for (std::uint32_t rest = thing.flags & ((1U << flag_names.size()) - 1); rest != 0; rest &= rest - 1) {
        if (!words.empty()) words += ' ';
        words += flag_names[static_cast<std::size_t>(std::countr_zero(rest))];
    }
    return words;
}

std::vector<Extra> extras_of(const Thing& thing, const ThingType* type) {
    const auto whole = [](std::int32_t value) { return static_cast<double>(value); };
    std::vector<Extra> extras;
    extras.reserve(4);
    extras.push_back({"type", whole(thing.type)});
    extras.push_back({"angle", whole(thing.angle)});
    extras.push_back({"flags", flags_text(thing)});
    if (type != nullptr) extras.push_back({"category", std::string(category_names[number(type->category)])});
    if (thing.id != 0) extras.push_back({"id", whole(thing.id)});
    if (thing.special != 0) extras.push_back({"special", whole(thing.special)});
    for (std::size_t arg = 0; arg < thing.args.size(); ++arg) {
        if (thing.args[arg] != 0) extras.push_back({fmt::format("arg{}", arg), whole(thing.args[arg])});
    }
    return extras;
}

// Importers drop or change all but letters, digits and `_`.
std::string name_of(ThingId id, const Thing& thing, const ThingType* type) {
    std::string name = type != nullptr ? std::string(type->name) : fmt::format("type_{}", thing.type);
    std::ranges::replace_if(
        name,
        [](char letter) {
            return (upper_case(letter) < 'A' || upper_case(letter) > 'Z') && (letter < '0' || letter > '9');
        },
        '_');
    (name += '_') += std::to_string(number(id));
    return name;
}

// A node faces north until it is turned, and a thing east.
Quaternion facing(std::int32_t degrees) {
    const double half = radians(degrees % 360 - 90) / 2;
    return {0, to_float(trig::sin(half)), 0, to_float(trig::cos(half))};
}

// A thing on a wall, or just inside one, belongs to the sector beside it.
std::optional<SectorId> sector_near(const Regions& regions, FixedPoint at) {
    if (const auto sector = regions.regions[regions.at(at)].physical) return sector;
    const auto moved = [](Fixed from, int units) {
        return static_cast<Fixed>(
            std::clamp<std::int64_t>(from + std::int64_t{units} * 0x1'0000, -0x7FFF'FFFF, 0x7FFF'FFFF));
    };
    for (const int distance : {1, 16}) {
        for (const auto& [east, north] :
             {std::pair{distance, distance}, {-distance, distance}, {-distance, -distance}, {distance, -distance}}) {
            if (const auto sector = regions.regions[regions.at({moved(at.x, east), moved(at.y, north)})].physical)
                return sector;
        }
    }
    return std::nullopt;
}

class ThingNodeBuilder {
public:
    ThingNodeBuilder(const Level& level, const MeshSectors& resolved, MeshScale scale)
        : level_(&level), resolved_(&resolved), scale_(scale) {}

    // `sprites` may be null.
    [[nodiscard]] SceneNode node_for(const SpawnedThing& spawned, SpriteMeshes* sprites, bool is_full_bright) const {
        const Thing& thing = level_->things[spawned.id];
        const ThingType* type = spawned.type;
        SceneNode node{.name = name_of(spawned.id, thing, type),
                       .translation = scale_.of(spawned.at, spawned.z),
                       .rotation = facing(spawned.degrees),
                       .extras = extras_of(thing, type)};
        if (sprites != nullptr && has_sprite(spawned)) {
            const bool is_bright = is_full_bright || type->has(thing_traits::bright);
            node.shared_mesh = sprites->mesh_for(style_of(spawned, is_bright ? Light{} : light_on(spawned)));
        }
        return node;
    }

    [[nodiscard]] std::optional<PlacedThing> placed(const SpawnedThing& thing) const {
        if (!has_sprite(thing) || thing.type->category == ThingCategory::start) return std::nullopt;
        if (thing.type->has(thing_traits::bright)) return PlacedThing{thing, {}, style_of(thing, {})};
        return PlacedThing{thing, resolved_->sectors[*thing.sector].light_sector_at(thing.at, thing.z, *thing.sector),
                           style_of(thing, light_on(thing))};
    }

    // The game's view: 90 degrees across a screen of 320 by 200 pixels.
    [[nodiscard]] SceneNode camera_at(const SpawnedThing& start) const {
        constexpr double nearest = 4;
        constexpr double beyond_any_map = 1 << 20;
        const double ceiling = start.sector ? resolved_->planes[*start.sector].ceiling.at(start.at) : HUGE_VAL;
        const double eye = std::max(start.z, eye_z(level_->game, start.z, ceiling));
        const double aspect = 320 * scale_.across / (200 * scale_.up);
        return {.name = "camera",
                .translation = scale_.of(start.at, eye),
                .rotation = facing(start.degrees),
                .camera = SceneCamera{to_float(2 * trig::atan(1 / aspect)), to_float(aspect),
                                      to_float(nearest * scale_.across), to_float(beyond_any_map * scale_.across)}};
    }

private:
    static bool has_sprite(const SpawnedThing& thing) {
        return thing.sector && thing.type != nullptr && !thing.type->sprite.empty();
    }

    // A 3D floor overhead may shade it.
    [[nodiscard]] Light light_on(const SpawnedThing& thing) const {
        const ResolvedSector& resolved_sector = resolved_->sectors[*thing.sector];
        return resolved_sector.light_at(thing.at, thing.z, resolved_sector.light);
    }

    [[nodiscard]] SpriteStyle style_of(const SpawnedThing& spawned, Light light) const {
        const Thing& thing = level_->things[spawned.id];
        const ThingType& type = *spawned.type;
        return {.frame = type.sprite,
                .light = light.level,
                .light_colour = light.colour,
                .scale_x = spawned.scale.x,
                .scale_y = spawned.scale.y,
                .is_on_floor = !type.has(thing_traits::hanging),
                .is_translucent = type.has(thing_traits::fuzzy | thing_traits::translucent) ||
                                  thing.has(ThingFlag::translucent) || thing.has(ThingFlag::invisible)};
    }

    const Level* level_;
    const MeshSectors* resolved_;
    MeshScale scale_;
};

}  // namespace

std::vector<PlacedThing> place_things(const Level& level, const Regions& regions, const MeshSectors& resolved,
                                      int skill) {
    const ThingNodeBuilder builder(level, resolved, MeshScale::map_units());
    std::vector<PlacedThing> things;
    const auto sector_at = [&](FixedPoint at) { return sector_near(regions, at); };
    for (const SpawnedThing& spawned : spawn_things(level, resolved.planes, sector_at, skill)) {
        if (const std::optional<PlacedThing> thing = builder.placed(spawned)) things.push_back(*thing);
    }
    return things;
}

void add_things(Scene& scene, const Level& level, const Regions& regions, const MeshSectors& resolved, const Art& art,
                MeshScale scale, const MeshOptions& options, MovingParts* moving) {
    if (level.things.empty() || (options.things == ThingStyle::none && !options.camera)) return;
    const ThingNodeBuilder builder(level, resolved, scale);
    const auto sector_at = [&](FixedPoint at) { return sector_near(regions, at); };
    if (const auto start = options.camera ? spawn_start(level, resolved.planes, sector_at) : std::nullopt)
        scene.add(builder.camera_at(*start));
    if (options.things == ThingStyle::none) return;

    std::optional<SpriteMeshes> sprites;
    if (options.things == ThingStyle::sprites) sprites.emplace(scene, art, scale, options.flat_sprites);
    scene.nodes.reserve(scene.nodes.size() + 1 + level.things.size());
    const SceneNodeId group = scene.add({.name = "things"});
    for (const SpawnedThing& thing : spawn_things(level, resolved.planes, sector_at, options.skill)) {
        SceneNode node = builder.node_for(thing, sprites ? &*sprites : nullptr, options.full_bright);
        const OptionalId<SceneNodeId> plane_node = moving != nullptr && thing.sector
                                                       ? moving->node_following(scene, {*thing.sector, thing.support})
                                                       : OptionalId<SceneNodeId>();
        node.parent = plane_node ? plane_node : group;
        scene.add(std::move(node));
    }
}

}  // namespace cleave::detail::inline mesh
