#include "check/things/stuck_things.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "analysis/regions/sector_at.hpp"
#include "analysis/things/check_position.hpp"
#include "analysis/things/spawned_things.hpp"
#include "analysis/things/voodoo_dolls.hpp"
#include "check/things/played_things.hpp"
#include "game/definitions.hpp"
#include "game/measures.hpp"
#include "level/things.hpp"
#include "limits/engine_limits.hpp"

namespace cleave::detail::inline check {
namespace {

// The engine's things are axis-aligned square boxes. `sector` is always set.
struct SolidThing : SpawnedThing {
    Vec2 centre;
    std::uint64_t spawn_mask = 0;

    [[nodiscard]] bool is_player() const { return type->category == ThingCategory::start; }
    [[nodiscard]] Walker walker() const { return is_player() ? Walker::player : Walker::monster; }
    // It frees itself if one step takes it clear.
    [[nodiscard]] double step() const { return type->speed; }
    // The larger first, then by place: an order that renumbering leaves alone, as a baseline needs.
    [[nodiscard]] auto rank() const {
        return std::tuple(-type->radius, -centre.x, -centre.y, -type->height, spawn_mask, id);
    }
    [[nodiscard]] bool can_move() const {
        return is_player() || (type->category == ThingCategory::monster && !type->has(thing_traits::stationary));
    }
};

std::vector<SolidThing> solid_things(const CheckContext& context, const SectorPlanes& planes) {
    const Level& level = context.level;
    std::vector<SolidThing> things;
    const bool reads_scripts = context.target_or(Target::zdoom) == Target::zdoom;
    const std::vector<bool> is_doll = find_voodoo_dolls(level);
    for (SpawnedThing thing : spawn_things(level, planes, physical_sectors(context.regions))) {
        if (!reads_scripts) thing.type = level.definitions().things_without_scripts.find(level.things[thing.id].type);
        const ThingType* type = thing.type;
        if (type == nullptr || type->has(thing_traits::uncertain_collision) || is_doll[number(thing.id)]) continue;
        if (!type->has(thing_traits::solid) && type->category != ThingCategory::start) continue;
        const std::uint64_t spawn_mask = played_mask_of(context, level.things[thing.id]);
        if (!thing.sector || spawn_mask == 0) continue;
        things.push_back({thing, to_units(thing.at), spawn_mask});
    }
    return things;
}

// A uniform grid of things, so that each is tested only against its neighbours.
class ThingGrid {
public:
    ThingGrid(const Level& level, std::span<const SolidThing> things) : level_(level) {
        for (const SolidThing& thing : things) {
            cells_.push_back({cell(thing.centre.x), cell(thing.centre.y), &thing});
            max_radius_ = std::max<double>(max_radius_, thing.type->radius);
        }
        std::ranges::sort(cells_, {}, [](const Entry& entry) { return std::pair(entry.key(), entry.thing->rank()); });
    }

    // Of two monsters that block each other, the one of later rank is the stuck one.
    [[nodiscard]] const SolidThing* blocker(const SolidThing& thing) const {
        constexpr std::ptrdiff_t max_in_column = 256;
        const double range = thing.type->radius + max_radius_;
        for (int column = cell(thing.centre.x - range); column <= cell(thing.centre.x + range); ++column) {
            const auto first =
                std::ranges::lower_bound(cells_, std::pair(column, cell(thing.centre.y - range)), {}, &Entry::key);
            const auto last = std::pair(column, cell(thing.centre.y + range));
            for (auto at = first; at != cells_.end() && at->key() <= last && at - first < max_in_column; ++at) {
                if (blocks(*at->thing, thing)) return at->thing;
            }
        }
        return nullptr;
    }

private:
    struct Entry {
        int column, row;
        const SolidThing* thing;
        [[nodiscard]] std::pair<int, int> key() const { return {column, row}; }
    };

    static int cell(double units) { return static_cast<int>(std::floor(units / 64)); }

    [[nodiscard]] bool blocks(const SolidThing& other, const SolidThing& thing) const {
        if (other.is_player() || (!thing.is_player() && other.can_move() && other.rank() >= thing.rank())) return false;
        // A deathmatch is played without monsters.
        if (level_.things[thing.id].type == deathmatch_start && other.can_move()) return false;
        const double distance =
            std::max(std::abs(other.centre.x - thing.centre.x), std::abs(other.centre.y - thing.centre.y));
        if (distance >= other.type->radius + thing.type->radius - thing.step()) return false;
        if ((other.spawn_mask & thing.spawn_mask) == 0) return false;
        if (things_are_infinitely_tall(level_)) return true;
        return other.z < thing.z + thing.type->height && thing.z < other.z + other.type->height;
    }

    const Level& level_;
    std::vector<Entry> cells_;
    double max_radius_ = 0;
};

Finding stuck_finding(const SolidThing& thing, const std::string& where, std::string_view advice) {
    return {.code = "stuck-thing",
            .message = fmt::format("Thing {} ({}) is stuck {}, so {} cannot move. {}", number(thing.id),
                                   thing.type->name, where, thing.is_player() ? "the player" : "it", advice),
            .at = thing.at,
            .things = {thing.id}};
}

class StuckThingFinder {
public:
    explicit StuckThingFinder(const CheckContext& context)
        : context_(context),
          planes_(find_planes(context.level, context.regions)),
          checker_(context.level, context.regions, planes_, context.reach().may_move) {}

    Findings run() {
        const std::vector<SolidThing> things = solid_things(context_, planes_);
        const ThingGrid grid(context_.level, things);
        Findings findings;
        for (const SolidThing& thing : things) {
            if (!thing.can_move()) continue;
            const CheckedPosition here = checker_.check(thing.centre, thing.type->radius, thing.walker());
            std::optional<Finding> finding = here.wall ? in_wall(thing) : std::nullopt;
            if (!finding) finding = in_low_sector(thing);
            if (finding) finding->kind = error_if(holds_first_player(thing));
            if (!finding) finding = in_thing(thing, grid.blocker(thing));
            if (!finding) finding = astride_line(thing, here);
            if (finding) findings.push_back(std::move(*finding));
        }
        return findings;
    }

private:
    // A first step at a run frees a player from the edge of a wall. One in a sector that moves may be meant to wait, or
    // to be crushed.
    bool holds_first_player(const SolidThing& thing) {
        constexpr double first_step = 3;
        if (context_.level.things[thing.id].type != first_player_start ||
            context_.reach().may_move[number(thing.sector.value_or(SectorId{}))])
            return false;
        // Later engines let a player walk out of a wall.
        const bool is_original = is_played_by_original(context_.level, context_.target_or(Target::vanilla));
        return in_low_sector(thing) ||
               (is_original && checker_.check(thing.centre, thing.type->radius - first_step, thing.walker()).wall);
    }

    static Finding at_line(const SolidThing& thing, std::string_view where, LineId line) {
        Finding finding = stuck_finding(thing, fmt::format("{} line {}", where, number(line)),
                                        fmt::format("Keep it {} units from the line.", thing.type->radius));
        finding.lines = {line};
        return finding;
    }

    std::optional<Finding> in_wall(const SolidThing& thing) {
        const double core = thing.type->radius - (thing.is_player() ? 1 : thing.step());
        const std::optional<LineId> wall = checker_.check(thing.centre, core, thing.walker()).wall;
        return wall ? std::optional(at_line(thing, "in", *wall)) : std::nullopt;
    }

    static std::optional<Finding> in_thing(const SolidThing& thing, const SolidThing* other) {
        if (other == nullptr) return std::nullopt;
        Finding finding =
            stuck_finding(thing, fmt::format("in thing {} ({})", number(other->id), other->type->name),
                          fmt::format("Put them {} units apart.", thing.type->radius + other->type->radius));
        finding.things.push_back(other->id);
        return finding;
    }

    [[nodiscard]] std::optional<Finding> in_low_sector(const SolidThing& thing) const {
        const SectorId sector = thing.sector.value_or(SectorId{});
        const double height = planes_[sector].ceiling.at(thing.at) - planes_[sector].floor.at(thing.at);
        // Monsters often wait in a closed sector that opens later.
        if (height >= thing.type->height || height <= 0 || context_.reach().may_move[number(sector)])
            return std::nullopt;
        Finding finding = stuck_finding(thing, fmt::format("in sector {}, which is {:g} high", number(sector), height),
                                        fmt::format("Give it {} units of height.", thing.type->height));
        finding.sectors = {sector};
        return finding;
    }

    struct Hindrance {
        std::string_view where;
        std::optional<LineId> line;
    };

    // What P_TryMove finds wrong with the heights at a place. A thing starts on the floor of its own sector.
    [[nodiscard]] std::optional<Hindrance> hindrance(const SolidThing& thing, const CheckedPosition& place) const {
        if (place.may_change) return std::nullopt;
        const Hindrance step{"in the high step of", place.floor.line},
            ceiling{"in the low ceiling beyond", place.ceiling.line};
        if (place.opening() < thing.type->height) return ceiling.line ? ceiling : step;
        if (thing.type->has(thing_traits::takes_any_step) || thing.offset != 0) return std::nullopt;
        if (place.ceiling.z - thing.z < thing.type->height) return ceiling;
        if (place.floor.z - thing.z > max_step_height) return step;
        // Since MBF, a monster walks back from a ledge.
        const bool fears_ledges = !thing.is_player() && is_played_by_original(context_.level, context_.options.target);
        if (!fears_ledges || place.floor.z - place.drop_off.z <= max_step_height) return std::nullopt;
        return Hindrance{"over the drop at", place.drop_off.line ? place.drop_off.line : place.floor.line};
    }

    // It is stuck if the heights are wrong where it is, and a step in none of the eight directions is allowed.
    std::optional<Finding> astride_line(const SolidThing& thing, const CheckedPosition& here) {
        constexpr int directions = 8;
        const std::optional<Hindrance> found = here.is_clear() ? hindrance(thing, here) : std::nullopt;
        if (!found || !found->line) return std::nullopt;
        const Planes& own = planes_[here.sector.value_or(SectorId{})];
        if (own.ceiling.at(thing.at) <= own.floor.at(thing.at)) return std::nullopt;
        for (int turn = 0; turn < directions; ++turn) {
            // A shade smaller, so that rounding does not hold one that ends exactly at the line.
            const Vec2 to = thing.centre + direction(radians(360.0 * turn / directions)) * thing.step();
            const CheckedPosition there = checker_.check(to, thing.type->radius - 1e-6, thing.walker());
            if (there.is_clear() && !hindrance(thing, there)) return std::nullopt;
        }
        return at_line(thing, found->where, *found->line);
    }

    const CheckContext& context_;
    SectorPlanes planes_;
    PositionChecker checker_;
};

}  // namespace

Findings find_stuck_things(const CheckContext& context) {
    return StuckThingFinder(context).run();
}

}  // namespace cleave::detail::inline check
