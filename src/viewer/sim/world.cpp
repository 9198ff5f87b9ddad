#include "viewer/sim/world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "game/definitions.hpp"
#include "game/measures.hpp"
#include "game/specials/special_names.hpp"
#include "level/things.hpp"
#include "viewer/sim/light_thinkers.hpp"
#include "viewer/sim/moving_planes.hpp"
#include "viewer/sim/moving_polyobjects.hpp"
#include "viewer/sim/scrollers.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr double button_tics = tics_per_second;

double height_above_floor(const SectorStates& heights, const Body& body) {
    double floor = body.sectors.empty() ? body.z : -HUGE_VAL;
    for (const SectorId sector : body.sectors) floor = std::max(floor, heights[sector].floor);
    return std::max(0.0, body.z - floor);
}

LineFlag flag_for(Trigger trigger) {
    using enum LineFlag;
    return std::array{player_uses, player_crosses, shot_hits, player_pushes}[number(trigger)];
}

}  // namespace

class World::Impl {
public:
    Impl(const Level& source, const SectorAt& sector_at, const Art& art, int skill, std::uint32_t seed)
        : level(source),

          sectors(resolve_sectors(source, find_planes(source, sector_at))),
          things(spawn_things(source, sectors.planes, sector_at, skill)),
          animations(source, art),
          mover_rules(source, {.texture_height = texture_heights(source, art)}),
          context(source),
          scrollers(mover_rules, context.now),
          polyobjects(source, context.now),
          teleports_(source, mover_rules.index(), things),
          planes_(mover_rules, context),
          lights_(mover_rules, context, seed) {
        before = context.now;
    }

    void tick(const Body& body) {
        update_previous_state();
        context.begin_tic();
        planes_.tick(body);
        polyobjects.tick(body);
        lights_.tick();
        scrolls_differ_ = scrollers.tick();
        std::erase_if(buttons_, [&](const auto& button) {
            if (button.second > context.now.tic) return false;
            toggle_switch(button.first);
            return true;
        });
        context.end_tic();
    }

    [[nodiscard]] std::optional<LineSpecial> special_for(LineId id, Trigger trigger) const {
        if (level.lines[id].special == 0 || used_up_.contains(id)) return std::nullopt;
        const std::optional<LineSpecial> special = special_of(level, level.lines[id]);
        return special && special->has(flag_for(trigger)) ? special : std::nullopt;
    }

    ActivationResult activate(LineId id, Trigger trigger, Facing from, const Body& body, KeyRing keys) {
        const std::optional<LineSpecial> special = special_for(id, trigger);
        if (!special || (from == Facing::back && !works_from_behind(id, *special, trigger))) return {};
        const Definitions& definitions = level.definitions();
        const auto own_lock = static_cast<std::int32_t>(level.line_properties.integer(id, "locknumber").value_or(0));
        for (const std::int32_t lock : {own_lock, special->lock}) {
            if (!definitions.locks.opens(keys, lock))
                return {.message = fmt::format("You need {}", definitions.locks.name_of(lock, definitions.things))};
        }

        const Line& line = level.lines[id];
        Activation activation{line, *special, hexen_style_special(level, line), trigger == Trigger::use};
        if (reversed_stairs_.contains(id) && activation.special.floor) activation.special.floor->offset *= -1;
        ActivationResult result;
        if (special->effect == Effect::teleport) {
            result.teleport = teleports_.arrival(
                id, *special, {body.at, body.degrees, height_above_floor(context.now.heights, body)});
            result.acted = result.teleport.has_value();
        } else {
            result = execute(activation);
        }
        if (result.acted) mark_activated(id, activation, trigger);
        return result;
    }

    ActivationResult kill_bosses() {
        if (std::exchange(are_bosses_dead_, true)) return {};
        ActivationResult all;
        for (const BossAction& action : boss_actions(level)) {
            const auto is_boss = [&](const SpawnedThing& thing) {
                return level.things[thing.id].type == action.thing_type;
            };
            if (action.special.moves() && !action.is_accidental && std::ranges::any_of(things, is_boss))
                all.acted |= planes_.start({.special = action.special});
        }
        for (const SpawnedThing& thing : things) {
            const Line line = as_line(level.things[thing.id]);
            const std::optional<LineSpecial> special = special_of(level, line);
            if (!special || special->effect == Effect::exit || special->effect == Effect::secret_exit) continue;
            all.acted |= execute({line, *special, hexen_style_special(level, line)}).acted;
        }
        return all;
    }

    const Level& level;
    ResolvedSectors sectors;
    std::vector<SpawnedThing> things;
    TextureAnimations animations;
    MoverRules mover_rules;
    TickContext context;
    Scrollers scrollers;
    MovingPolyobjects polyobjects;
    WorldState before;

private:
    // Copies only what has changed, so that the cost of a tic depends on what is active.
    void update_previous_state() {
        const WorldState& now = context.now;
        before.tic = now.tic;
        before.polyobjects = now.polyobjects;
        for (const SectorId sector : context.changed()) {
            before.heights[sector] = now.heights[sector];
            before.appearance[sector] = now.appearance[sector];
        }
        if (std::exchange(switches_differ_, false)) before.switched = now.switched;
        if (!scrolls_differ_) return;
        before.wall_scrolls = now.wall_scrolls;
        before.flat_scrolls = now.flat_scrolls;
    }

    [[nodiscard]] bool works_from_behind(LineId id, const LineSpecial& special, Trigger trigger) const {
        if (special.effect == Effect::teleport || level.line_properties.flag(id, "firstsideonly")) return false;
        return trigger != Trigger::use || level.line_properties.flag(id, "playeruseback");
    }

    ActivationResult execute(const Activation& activation) {
        if (activation.special.moves()) return {.acted = planes_.start(activation)};
        switch (activation.special.effect) {
            case Effect::stop:
                return {.acted = planes_.stop(activation)};
            case Effect::light:
                return {.acted = lights_.start(activation)};
            case Effect::polyobject:
                return {.acted = polyobjects.start(activation)};
            case Effect::exit:
                return {.acted = true,
                        .exit = LevelExit::normal,
                        .next_map = activation.hexen_style.number == zdoom::Teleport_NewMap
                                        ? activation.hexen_style.args[0]
                                        : 0};
            case Effect::secret_exit:
                return {.acted = true, .exit = LevelExit::secret};
            case Effect::script:
                if (!activation.is_use) return {};
                return {.message = fmt::format("This starts script {}, and scripts do not run",
                                               activation.hexen_style.args[0])};
            default:
                return {.acted = planes_.copy_flats(activation)};
        }
    }

    // Uses up the line if it does not repeat, and toggles its switch texture.
    void mark_activated(LineId id, const Activation& activation, Trigger trigger) {
        // These stairs alternate between building up and down.
        if (activation.hexen_style.number == zdoom::Generic_Stairs && !reversed_stairs_.insert(id).second)
            reversed_stairs_.erase(id);
        const bool repeats = activation.special.has(LineFlag::repeats);
        if (!repeats) used_up_.insert(id);
        const std::optional<SideId> side = activation.line.front;
        if (!activation.special.is_switch || trigger == Trigger::cross || !side || buttons_.contains(*side)) return;
        if (toggle_switch(*side) && repeats) buttons_[*side] = context.now.tic + button_tics;
    }

    // Toggles the first of the side's textures that is a switch. Returns whether there is one.
    bool toggle_switch(SideId side) {
        SideTextures textures = context.now.textures_of(level, side);
        for (TextureId* texture : {&textures.upper, &textures.middle, &textures.lower}) {
            if (animations.switch_partner(*texture) == TextureId::none) continue;
            *texture = animations.switch_partner(*texture);
            context.now.switched.erase(side);
            if (textures != context.now.textures_of(level, side)) context.now.switched[side] = textures;
            switches_differ_ = true;
            return true;
        }
        return false;
    }

    Teleports teleports_;
    MovingPlanes planes_;
    LightThinkers lights_;
    std::set<LineId> used_up_, reversed_stairs_;
    std::map<SideId, double> buttons_;  // the tic at which each resets
    bool switches_differ_ = false, scrolls_differ_ = false, are_bosses_dead_ = false;
};

World::World(const Level& level, const SectorAt& sector_at, const Art& art, int skill, std::uint32_t seed)
    : impl_(std::make_unique<Impl>(level, sector_at, art, skill, seed)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::tick(const Body& body) {
    impl_->tick(body);
}

ActivationResult World::activate(LineId line, Trigger trigger, Facing from, const Body& body, KeyRing keys) {
    return impl_->activate(line, trigger, from, body, keys);
}

bool World::can_activate(LineId line, Trigger trigger) const {
    return impl_->special_for(line, trigger).has_value();
}

ActivationResult World::kill_bosses() {
    return impl_->kill_bosses();
}

const WorldState& World::now() const {
    return impl_->context.now;
}

const WorldState& World::before() const {
    return impl_->before;
}

Vec2 World::carry(SectorId sector) const {
    return impl_->scrollers.carry(sector);
}

const Level& World::level() const {
    return impl_->level;
}

const ResolvedSectors& World::sectors() const {
    return impl_->sectors;
}
std::span<const SpawnedThing> World::things() const {
    return impl_->things;
}
const TextureAnimations& World::animations() const {
    return impl_->animations;
}

std::span<const Polyobject> World::polyobjects() const {
    return impl_->polyobjects.all();
}

}  // namespace cleave::detail::inline viewer
