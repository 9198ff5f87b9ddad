#include "check/things/stuck_things.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/movers/may_move.hpp"
#include "analysis/regions/edge_finder.hpp"
#include "analysis/regions/sector_at.hpp"
#include "analysis/things/spawned_things.hpp"
#include "game/definitions.hpp"
#include "geom/square.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline check {
namespace {

// A monster frees itself if one step takes it clear.
constexpr double monster_step = 8;

// The engine's things are axis-aligned square boxes. `sector` is always set.
struct SolidThing : SpawnedThing {
    Vec2 centre;
    std::uint64_t spawn_mask = 0;

    [[nodiscard]] bool is_player() const { return type->category == ThingCategory::start; }
    [[nodiscard]] bool can_move() const {
        return is_player() || (type->category == ThingCategory::monster && !type->has(thing_traits::stationary));
    }
};

std::vector<SolidThing> solid_things(const CheckContext& context, const SectorPlanes& planes) {
    const Level& level = context.level;
    std::vector<SolidThing> things;
    const bool reads_scripts = context.target_or(Target::zdoom) == Target::zdoom;
    for (SpawnedThing thing : spawn_things(level, planes, physical_sectors(context.regions))) {
        if (!reads_scripts) thing.type = level.definitions().things_without_scripts.find(level.things[thing.id].type);
        const ThingType* type = thing.type;
        if (type == nullptr || type->has(thing_traits::uncertain_collision)) continue;
        if (!type->has(thing_traits::solid) && type->category != ThingCategory::start) continue;
        const std::uint64_t spawn_mask = spawn_mask_of(level, level.things[thing.id]);
        if (!thing.sector || spawn_mask == 0) continue;
        things.push_back({thing, to_units(thing.at), spawn_mask});
    }
    return things;
}

bool crosses_box(FixedPoint from, FixedPoint to, const SolidThing& thing, double radius) {
    return crosses_square(to_units(from), to_units(to), thing.centre, radius);
}

// Finds a blocking line in a thing's box by a breadth-first search of the triangulation from its centre.
class BlockingLineFinder {
public:
    explicit BlockingLineFinder(const CheckContext& context)
        : level_(context.level),
          regions_(context.regions),
          edge_of_(regions_),
          last_visitor_(regions_.triangulation.halves().count / 2) {}

    std::optional<LineId> blocker(const SolidThing& thing) {
        constexpr std::size_t max_triangles = 4096;
        const Triangulation& mesh = regions_.triangulation;
        const double radius = thing.type->radius - (thing.is_player() ? 1 : monster_step);
        queue_.assign(1, mesh.locate(thing.at).half);
        for (std::size_t at = 0; at < std::min(queue_.size(), max_triangles); ++at) {
            const HalfEdgeId entry = queue_[at];
            for (const HalfEdgeId half : {entry, mesh.next(entry), mesh.next(mesh.next(entry))}) {
                if (std::exchange(last_visitor_[number(half) / 2], thing.id) == thing.id) continue;
                if (!crosses_box(mesh.position(mesh.origin(half)), mesh.position(mesh.head(half)), thing, radius))
                    continue;
                if (const std::optional<LineId> line = blocker_along(half, thing)) return line;
                if (regions_.left_of[twin(half)] != RegionId::outside) queue_.push_back(twin(half));
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::optional<LineId> blocker_along(HalfEdgeId half, const SolidThing& thing) const {
        const OptionalId<EdgeId> edge = edge_of_[half];
        if (!edge) return std::nullopt;
        const std::uint32_t blocking_flags =
            mask(LineFlag::blocks, LineFlag::blocks_everything,
                 thing.is_player() ? LineFlag::blocks_players : LineFlag::blocks_monsters);
        for (const LineSpan& span : regions_.along_edge[*edge]) {
            const Line& line = level_.lines[span.line];
            if (!line.front || !line.back || (line.flags & blocking_flags) != 0) return span.line;
        }
        return std::nullopt;
    }

    const Level& level_;
    const Regions& regions_;
    EdgeFinder edge_of_;
    std::vector<OptionalId<ThingId>> last_visitor_;  // for each edge, the last thing that tested it
    std::vector<HalfEdgeId> queue_;
};

// A uniform grid of things, so that each is tested only against its neighbours.
class ThingGrid {
public:
    ThingGrid(const Level& level, std::span<const SolidThing> things) : level_(level) {
        for (const SolidThing& thing : things) {
            cells_.push_back({cell(thing.centre.x), cell(thing.centre.y), &thing});
            max_radius_ = std::max<double>(max_radius_, thing.type->radius);
        }
        std::ranges::stable_sort(cells_, {}, &Entry::key);
    }

    // Of two monsters that block each other, the later is the stuck one.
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
        if (other.is_player() || (!thing.is_player() && other.can_move() && other.id >= thing.id)) return false;
        // A deathmatch is played without monsters.
        if (level_.things[thing.id].type == deathmatch_start && other.can_move()) return false;
        const double distance =
            std::max(std::abs(other.centre.x - thing.centre.x), std::abs(other.centre.y - thing.centre.y));
        if (distance >= other.type->radius + thing.type->radius - monster_step) return false;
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

}  // namespace

Findings find_stuck_things(const CheckContext& context) {
    const Level& level = context.level;
    const SectorPlanes planes = find_planes(level, context.regions);
    const std::vector<SolidThing> things = solid_things(context, planes);
    const std::vector<bool> may_move = sectors_that_may_move(level);
    const ThingGrid grid(level, things);
    BlockingLineFinder lines(context);
    Findings findings;
    for (const SolidThing& thing : things) {
        if (!thing.can_move()) continue;
        const SectorId sector = *thing.sector;
        const double height = planes[sector].ceiling.at(thing.at) - planes[sector].floor.at(thing.at);
        // Monsters often wait in a closed sector that opens later.
        const bool may_open = may_move[number(sector)] || height <= 0;
        if (const std::optional<LineId> line = lines.blocker(thing)) {
            findings.push_back(stuck_finding(thing, fmt::format("in line {}", number(*line)),
                                             fmt::format("Keep it {} units from the line.", thing.type->radius)));
            findings.back().lines = {*line};
        } else if (const SolidThing* other = grid.blocker(thing)) {
            findings.push_back(
                stuck_finding(thing, fmt::format("in thing {} ({})", number(other->id), other->type->name),
                              fmt::format("Put them {} units apart.", thing.type->radius + other->type->radius)));
            findings.back().things.push_back(other->id);
        } else if (height < thing.type->height && !may_open) {
            findings.push_back(stuck_finding(thing,
                                             fmt::format("in sector {}, which is {:g} high", number(sector), height),
                                             fmt::format("Give it {} units of height.", thing.type->height)));
            findings.back().sectors = {sector};
        }
    }
    return findings;
}

}  // namespace cleave::detail::inline check
