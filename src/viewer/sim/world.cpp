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
#include "viewer/sim/lamps.hpp"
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

LineFlag flag_for(Touch touch) {
    using enum LineFlag;
    return std::array{player_uses, player_crosses, shot_hits, player_pushes}[number(touch)];
}

}  // namespace

class World::Running {
public:
    Running(const Level& source, const SectorAt& sector_at, const Art& art, int skill, std::uint32_t seed)
        : level(source),

          sectors(resolve_sectors(source, find_planes(source, sector_at))),
          things(spawn_things(source, sectors.planes, sector_at, skill)),
          flipbook(source, art),
          mover_rules(source, {.texture_height = texture_heights(source, art)}),
          present(source),
          scrollers(mover_rules, present.now),
          polyobjects(source, present.now),
          teleports_(source, mover_rules.index(), things),
          planes_(mover_rules, present),
          lamps_(mover_rules, present, seed) {
        before = present.now;
    }

    bool tick(const Body& body) {
        catch_up();
        present.begin_tic();
        const bool is_crushing = planes_.tick(body);
        polyobjects.tick(body);
        lamps_.tick();
        scrolls_differ_ = scrollers.tick();
        std::erase_if(buttons_, [&](const auto& button) {
            if (button.second > present.now.tic) return false;
            flip(button.first);
            return true;
        });
        present.end_tic();
        return is_crushing;
    }

    [[nodiscard]] std::optional<LineSpecial> answer(LineId id, Touch touch) const {
        if (level.lines[id].special == 0 || spent_.contains(id)) return std::nullopt;
        const std::optional<LineSpecial> special = special_of(level, level.lines[id]);
        return special && special->has(flag_for(touch)) ? special : std::nullopt;
    }

    Happening set_off(LineId id, Touch touch, Facing from, const Body& body, KeyRing keys) {
        const std::optional<LineSpecial> special = answer(id, touch);
        if (!special || (from == Facing::back && !works_from_behind(id, *special, touch))) return {};
        const Definitions& definitions = level.definitions();
        const auto own_lock = static_cast<std::int32_t>(level.line_properties.integer(id, "locknumber").value_or(0));
        for (const std::int32_t lock : {own_lock, special->lock}) {
            if (!definitions.locks.opens(keys, lock))
                return {.message = fmt::format("You need {}", definitions.locks.name_of(lock, definitions.things))};
        }

        const Line& line = level.lines[id];
        Cue cue{line, *special, hexen_style_special(level, line), touch == Touch::use};
        if (reversed_stairs_.contains(id) && cue.meaning.floor) cue.meaning.floor->offset *= -1;
        Happening happening;
        if (special->effect == Effect::teleport) {
            happening.teleport = teleports_.arrival(
                id, *special, {{body.x, body.y}, body.degrees, height_above_floor(present.now.heights, body)});
            happening.acted = happening.teleport.has_value();
        } else {
            happening = act(cue);
        }
        if (happening.acted) wear(id, cue, touch);
        return happening;
    }

    Happening defeat_bosses() {
        if (std::exchange(are_bosses_dead_, true)) return {};
        Happening all;
        for (const BossAction& action : boss_actions(level)) {
            const auto is_boss = [&](const SpawnedThing& thing) {
                return level.things[thing.id].type == action.thing_type;
            };
            if (std::ranges::any_of(things, is_boss)) all.acted |= planes_.start({.meaning = action.special});
        }
        for (const SpawnedThing& thing : things) {
            const Line line = as_line(level.things[thing.id]);
            const std::optional<LineSpecial> special = special_of(level, line);
            if (!special || special->effect == Effect::exit || special->effect == Effect::secret_exit) continue;
            all.acted |= act({line, *special, hexen_style_special(level, line)}).acted;
        }
        return all;
    }

    const Level& level;
    ResolvedSectors sectors;
    std::vector<SpawnedThing> things;
    Flipbook flipbook;
    MoverRules mover_rules;
    Present present;
    Scrollers scrollers;
    MovingPolyobjects polyobjects;
    Moment before;

private:
    // Copies only what differs, so that a tic costs no more than what is active.
    void catch_up() {
        const Moment& now = present.now;
        before.tic = now.tic;
        before.polyobjects = now.polyobjects;
        for (const SectorId sector : present.changed()) {
            before.heights[sector] = now.heights[sector];
            before.looks[sector] = now.looks[sector];
        }
        if (std::exchange(switches_differ_, false)) before.switched = now.switched;
        if (!scrolls_differ_) return;
        before.wall_scrolls = now.wall_scrolls;
        before.flat_scrolls = now.flat_scrolls;
    }

    [[nodiscard]] bool works_from_behind(LineId id, const LineSpecial& special, Touch touch) const {
        if (special.effect == Effect::teleport || level.line_properties.flag(id, "firstsideonly")) return false;
        return touch != Touch::use || level.line_properties.flag(id, "playeruseback");
    }

    Happening act(const Cue& cue) {
        if (cue.meaning.moves()) return {.acted = planes_.start(cue)};
        switch (cue.meaning.effect) {
            case Effect::stop:
                return {.acted = planes_.stop(cue)};
            case Effect::light:
                return {.acted = lamps_.start(cue)};
            case Effect::polyobject:
                return {.acted = polyobjects.start(cue)};
            case Effect::exit:
                return {.acted = true,
                        .exit = LevelExit::normal,
                        .next_map = cue.plain.number == zdoom::Teleport_NewMap ? cue.plain.args[0] : 0};
            case Effect::secret_exit:
                return {.acted = true, .exit = LevelExit::secret};
            case Effect::script:
                if (!cue.by_hand) return {};
                return {.message = fmt::format("This starts script {}, and scripts do not run", cue.plain.args[0])};
            default:
                return {.acted = planes_.copy_flats(cue)};
        }
    }

    // What being set off does to the line itself.
    void wear(LineId id, const Cue& cue, Touch touch) {
        // These stairs go up and down by turns.
        if (cue.plain.number == zdoom::Generic_Stairs && !reversed_stairs_.insert(id).second)
            reversed_stairs_.erase(id);
        const bool repeats = cue.meaning.has(LineFlag::repeats);
        if (!repeats) spent_.insert(id);
        const std::optional<SideId> side = cue.line.front;
        if (!cue.meaning.is_switch || touch == Touch::cross || !side || buttons_.contains(*side)) return;
        if (flip(*side) && repeats) buttons_[*side] = present.now.tic + button_tics;
    }

    // The first of its textures that is a switch. Returns whether there is one.
    bool flip(SideId side) {
        SideLook look = present.now.look_of(level, side);
        for (TextureId* texture : {&look.upper, &look.middle, &look.lower}) {
            if (flipbook.flipped(*texture) == TextureId::none) continue;
            *texture = flipbook.flipped(*texture);
            present.now.switched.erase(side);
            if (look != present.now.look_of(level, side)) present.now.switched[side] = look;
            switches_differ_ = true;
            return true;
        }
        return false;
    }

    Teleports teleports_;
    MovingPlanes planes_;
    Lamps lamps_;
    std::set<LineId> spent_, reversed_stairs_;
    std::map<SideId, double> buttons_;  // the tic at which each springs back
    bool switches_differ_ = false, scrolls_differ_ = false, are_bosses_dead_ = false;
};

World::World(const Level& level, const SectorAt& sector_at, const Art& art, int skill, std::uint32_t seed)
    : running_(std::make_unique<Running>(level, sector_at, art, skill, seed)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

bool World::tick(const Body& body) {
    return running_->tick(body);
}

Happening World::set_off(LineId line, Touch touch, Facing from, const Body& body, KeyRing keys) {
    return running_->set_off(line, touch, from, body, keys);
}

bool World::answers(LineId line, Touch touch) const {
    return running_->answer(line, touch).has_value();
}

Happening World::defeat_bosses() {
    return running_->defeat_bosses();
}

const Moment& World::now() const {
    return running_->present.now;
}

const Moment& World::before() const {
    return running_->before;
}

std::span<const SectorId> World::changed() const {
    return running_->present.changed();
}

Vec2 World::carry(SectorId sector) const {
    return running_->scrollers.carry(sector);
}

const Level& World::level() const {
    return running_->level;
}

const ResolvedSectors& World::sectors() const {
    return running_->sectors;
}
std::span<const SpawnedThing> World::things() const {
    return running_->things;
}
const Flipbook& World::flipbook() const {
    return running_->flipbook;
}

std::span<const Polyobject> World::polyobjects() const {
    return running_->polyobjects.all();
}

}  // namespace cleave::detail::inline viewer
