#include "check/things/stuck_things.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/movers/may_move.hpp"
#include "analysis/regions/edge_finder.hpp"
#include "analysis/regions/sector_at.hpp"
#include "analysis/things/spawned_things.hpp"
#include "geom/square.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline check {
namespace {

// A monster frees itself if one stride takes it clear.
constexpr double stride = 8;

// The engine's things are upright square boxes.
struct Body {
    ThingId id{};
    const ThingType* type = nullptr;
    double x = 0, y = 0, z = 0;
    std::uint64_t spawn_mask = 0;
    SectorId sector{};

    [[nodiscard]] bool is_player() const { return type->category == ThingCategory::start; }
    [[nodiscard]] bool walks() const { return is_player() || type->category == ThingCategory::monster; }
};

std::vector<Body> solid_bodies(const Subject& subject, const SectorPlanes& planes) {
    const Level& level = subject.level;
    std::vector<Body> bodies;
    for (const SpawnedThing& thing : spawn_things(level, planes, physical_sectors(subject.regions))) {
        const ThingType* type = thing.type;
        if (type == nullptr || (!type->has(thing_traits::solid) && type->category != ThingCategory::start)) continue;
        const std::uint64_t spawn_mask = spawn_mask_of(level, level.things[thing.id]);
        if (!thing.sector || spawn_mask == 0) continue;
        bodies.push_back(
            {thing.id, type, to_units(thing.at.x), to_units(thing.at.y), thing.z, spawn_mask, *thing.sector});
    }
    return bodies;
}

bool cuts_box(FixedPoint from, FixedPoint to, const Body& body, double radius) {
    return crosses_square(to_units(from), to_units(to), {body.x, body.y}, radius);
}

// Finds a blocking line in a body's box by spreading through the plan's triangles from its middle.
class WallProbe {
public:
    explicit WallProbe(const Subject& subject)
        : level_(subject.level),
          regions_(subject.regions),
          edge_of_(regions_),
          visitor_(regions_.triangulation.halves().count / 2) {}

    std::optional<LineId> blocker(const Body& body) {
        constexpr std::size_t max_triangles = 4096;
        const Triangulation& plan = regions_.triangulation;
        const double radius = body.type->radius - (body.is_player() ? 1 : stride);
        entries_.assign(1, plan.locate(level_.things[body.id].at).half);
        for (std::size_t at = 0; at < std::min(entries_.size(), max_triangles); ++at) {
            const HalfEdgeId entry = entries_[at];
            for (const HalfEdgeId half : {entry, plan.next(entry), plan.next(plan.next(entry))}) {
                if (std::exchange(visitor_[number(half) / 2], body.id) == body.id) continue;
                if (!cuts_box(plan.position(plan.origin(half)), plan.position(plan.head(half)), body, radius)) continue;
                if (const std::optional<LineId> line = blocker_along(half, body)) return line;
                if (regions_.left_of[twin(half)] != RegionId::outside) entries_.push_back(twin(half));
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::optional<LineId> blocker_along(HalfEdgeId half, const Body& body) const {
        const OptionalId<EdgeId> edge = edge_of_[half];
        if (!edge) return std::nullopt;
        const std::uint32_t bars = mask(LineFlag::blocks, LineFlag::blocks_everything,
                                        body.is_player() ? LineFlag::blocks_players : LineFlag::blocks_monsters);
        for (const LineSpan& stretch : regions_.along_edge[*edge]) {
            const Line& line = level_.lines[stretch.line];
            if (!line.front || !line.back || (line.flags & bars) != 0) return stretch.line;
        }
        return std::nullopt;
    }

    const Level& level_;
    const Regions& regions_;
    EdgeFinder edge_of_;
    std::vector<OptionalId<ThingId>> visitor_;  // for each edge, the last body that looked at it
    std::vector<HalfEdgeId> entries_;
};

// Bodies by their square of a grid, so that each meets only its neighbours.
class Crowd {
public:
    Crowd(const Level& level, std::span<const Body> bodies) : level_(level) {
        for (const Body& body : bodies) {
            cells_.push_back({cell(body.x), cell(body.y), &body});
            widest_ = std::max<double>(widest_, body.type->radius);
        }
        std::ranges::stable_sort(cells_, {}, &Entry::key);
    }

    // Of two monsters that hold each other, the later is the stuck one.
    [[nodiscard]] const Body* holder(const Body& body) const {
        constexpr std::ptrdiff_t max_in_column = 256;
        const double range = body.type->radius + widest_;
        for (int column = cell(body.x - range); column <= cell(body.x + range); ++column) {
            const auto first =
                std::ranges::lower_bound(cells_, std::pair(column, cell(body.y - range)), {}, &Entry::key);
            const auto last = std::pair(column, cell(body.y + range));
            for (auto at = first; at != cells_.end() && at->key() <= last && at - first < max_in_column; ++at) {
                if (holds(*at->body, body)) return at->body;
            }
        }
        return nullptr;
    }

private:
    struct Entry {
        int column, row;
        const Body* body;
        [[nodiscard]] std::pair<int, int> key() const { return {column, row}; }
    };

    static int cell(double units) { return static_cast<int>(std::floor(units / 64)); }

    [[nodiscard]] bool holds(const Body& other, const Body& body) const {
        if (other.is_player() || (!body.is_player() && other.walks() && other.id >= body.id)) return false;
        // A deathmatch is played without monsters.
        if (level_.things[body.id].type == deathmatch_start && other.walks()) return false;
        const double apart = std::max(std::abs(other.x - body.x), std::abs(other.y - body.y));
        if (apart >= other.type->radius + body.type->radius - stride) return false;
        if ((other.spawn_mask & body.spawn_mask) == 0) return false;
        if (things_are_infinitely_tall(level_)) return true;
        return other.z < body.z + body.type->height && body.z < other.z + other.type->height;
    }

    const Level& level_;
    std::vector<Entry> cells_;
    double widest_ = 0;
};

Finding stuck(const Level& level, const Body& body, const std::string& where, std::string_view cure) {
    return {.code = "stuck-thing",
            .message = fmt::format("Thing {} ({}) is stuck {}, so {} cannot move. {}", number(body.id), body.type->name,
                                   where, body.is_player() ? "the player" : "it", cure),
            .at = level.things[body.id].at,
            .things = {body.id}};
}

}  // namespace

Findings find_stuck_things(const Subject& subject) {
    const Level& level = subject.level;
    const SectorPlanes planes = find_planes(level, subject.regions);
    const std::vector<Body> bodies = solid_bodies(subject, planes);
    const std::vector<bool> may_move = sectors_that_may_move(level);
    const Crowd crowd(level, bodies);
    WallProbe probe(subject);
    Findings findings;
    for (const Body& body : bodies) {
        if (!body.walks()) continue;
        const FixedPoint at = level.things[body.id].at;
        const double room = planes[body.sector].ceiling.at(at) - planes[body.sector].floor.at(at);
        // Monsters often wait in a shut sector that opens later.
        const bool may_open = may_move[number(body.sector)] || room <= 0;
        if (const std::optional<LineId> line = probe.blocker(body)) {
            findings.push_back(stuck(level, body, fmt::format("in line {}", number(*line)),
                                     fmt::format("Keep it {} units from the line.", body.type->radius)));
            findings.back().lines = {*line};
        } else if (const Body* other = crowd.holder(body)) {
            findings.push_back(stuck(level, body, fmt::format("in thing {} ({})", number(other->id), other->type->name),
                                     fmt::format("Put them {} units apart.", body.type->radius + other->type->radius)));
            findings.back().things.push_back(other->id);
        } else if (room < body.type->height && !may_open) {
            findings.push_back(stuck(level, body,
                                     fmt::format("in sector {}, which is {:g} high", number(body.sector), room),
                                     fmt::format("Give it {} units of height.", body.type->height)));
            findings.back().sectors = {body.sector};
        }
    }
    return findings;
}

}  // namespace cleave::detail::inline check
