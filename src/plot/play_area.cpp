// The level falls into parts, with void between them. find_reach enters each that has any start or teleport
// destination. Here a part counts only if a real player can come to it.
#include "plot/play_area.hpp"

#include <algorithm>
#include <set>

#include "analysis/regions/sector_at.hpp"
#include "analysis/regions/union_find.hpp"
#include "analysis/things/teleports.hpp"
#include "analysis/visibility/reach.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline plot {
namespace {

void grow_to(std::optional<Bounds>& box, FixedPoint at) {
    const auto [low, high] = box.value_or(Bounds{at, at});
    box = Bounds{{std::min(low.x, at.x), std::min(low.y, at.y)}, {std::max(high.x, at.x), std::max(high.y, at.y)}};
}

struct LevelPart {
    std::optional<Bounds> whole, seen;
    bool has_start = false, has_doll = false, has_camera = false, has_pickup = false;
    bool is_played = false;
    std::size_t edge_sides = 0;
    std::vector<RegionId> teleports;  // the parts that they lead to

    [[nodiscard]] double extent() const { return whole ? (to_units(whole->high) - to_units(whole->low)).length() : 0; }

    // For a level in which a script or a portal can take the player where no teleport line leads.
    [[nodiscard]] bool looks_played_beside(const LevelPart& home) const {
        return (extent() > home.extent() && edge_sides > home.edge_sides) || (!has_doll && (seen || has_pickup));
    }
};

class LevelParts {
public:
    LevelParts(const Level& level, const Regions& regions)
        : level_(level), regions_(regions), joined_(regions.regions.size()) {
        parts_.rows.resize(regions.regions.size());
        for (const Edge& edge : regions.edges) {
            if (regions.regions[edge.front].physical && regions.regions[edge.back].physical)
                joined_.join(edge.front, edge.back);
        }
        measure();
        note_things();
        note_teleports();
        mark_played();
    }

    [[nodiscard]] std::optional<Bounds> played_bounds() const {
        std::optional<Bounds> area;
        for (const LevelPart& part : parts_) {
            const std::optional<Bounds> box = part.seen ? part.seen : part.whole;
            if (!part.is_played || !box) continue;
            grow_to(area, box->low);
            grow_to(area, box->high);
        }
        return area;
    }

private:
    LevelPart& part_of(RegionId region) { return parts_[joined_.root(region)]; }

    void measure() {
        const Reach reach = find_reach(level_, regions_);
        for (const Edge& edge : regions_.edges) {
            for (const RegionId region : {edge.front, edge.back}) {
                if (!regions_.regions[region].physical) continue;
                ++part_of(region).edge_sides;
                for (const PointId end : {edge.from, edge.to}) {
                    const FixedPoint at = regions_.triangulation.position(end);
                    grow_to(part_of(region).whole, at);
                    if (reach.regions[region] != Access::none) grow_to(part_of(region).seen, at);
                }
            }
        }
    }

    // Of a player's starts for one entrance, all but the last are voodoo dolls.
    void note_things() {
        constexpr std::int32_t last_player_start = 4;
        std::set<std::pair<std::int32_t, std::int32_t>> starts;
        for (std::size_t index = level_.things.size(); index-- > 0;) {
            const Thing& thing = level_.things.rows[index];
            const ThingType* type = type_of(level_, thing);
            if (type == nullptr) continue;
            LevelPart& part = part_of(regions_.at(thing.at));
            if (type->category == ThingCategory::start) {
                const bool is_doll =
                    thing.type <= last_player_start && !starts.emplace(thing.type, thing.args[0]).second;
                part.has_doll |= is_doll;
                part.has_start |= !is_doll && part.whole.has_value();
            }
            part.has_camera |= type->category == ThingCategory::camera;
            part.has_pickup |= type->is_pickup();
        }
    }

    [[nodiscard]] std::optional<RegionId> in_front_of(std::optional<LineId> line) const {
        if (!line || regions_.of_line[*line].empty()) return std::nullopt;
        return regions_.beside(regions_.of_line[*line].front(), Facing::front);
    }

    void note_teleports() {
        constexpr std::uint32_t by_player =
            mask(LineFlag::player_crosses, LineFlag::player_uses, LineFlag::player_pushes);
        const SectorIndex index(level_);
        const std::vector<SpawnedThing> things =
            spawn_things(level_, find_planes(level_, regions_), physical_sectors(regions_));
        const Teleports teleports(level_, index, things);
        for (const LineId id : level_.lines.ids()) {
            const std::optional<LineSpecial> special = special_of(level_, level_.lines[id]);
            if (!special || special->effect != Effect::teleport || (special->trigger & by_player) == 0) continue;
            const std::optional<RegionId> from = in_front_of(id);
            std::optional<RegionId> to;
            if (special->target == TargetKind::lines) {
                to = in_front_of(teleports.exit_line(id, *special));
            } else if (const SpawnedThing* spot = teleports.destination(*special)) {
                to = regions_.at(spot->at);
            }
            if (from && to) part_of(*from).teleports.push_back(*to);
        }
    }

    void mark_played() {
        constexpr double least_share = 1.0 / 3;  // of the largest part's extent
        const LevelPart* home = nullptr;         // the largest with a start
        double largest = 0;
        for (const LevelPart& part : parts_) {
            largest = std::max(largest, part.extent());
            if (part.has_start && (home == nullptr || part.extent() > home->extent())) home = &part;
        }
        const auto is_entered = [&](const LevelPart& part) {
            if (home == nullptr) return part.has_pickup || part.extent() >= least_share * largest;
            return part.has_start || part.has_camera ||
                   (level_.specials == SpecialStyle::hexen && part.looks_played_beside(*home));
        };
        std::vector<RegionId> waiting;
        for (const RegionId id : parts_.ids()) {
            if (parts_[id].whole && is_entered(parts_[id])) waiting.push_back(id);
        }
        while (!waiting.empty()) {
            LevelPart& part = part_of(waiting.back());
            waiting.pop_back();
            if (part.is_played) continue;
            part.is_played = true;
            waiting.insert(waiting.end(), part.teleports.begin(), part.teleports.end());
        }
    }

    const Level& level_;
    const Regions& regions_;
    UnionFind<RegionId> joined_;
    Table<RegionId, LevelPart> parts_;  // each at its lowest region
};

}  // namespace

std::optional<Bounds> play_area(const Level& level) {
    std::optional<Regions> regions;
    try {
        regions = find_regions(level);
    } catch (const Error&) {
        return bounds(level);  // too many lines cross to tell what they enclose, but they can still be drawn
    }
    const std::optional<Bounds> area = LevelParts(level, *regions).played_bounds();
    return area ? area : bounds(level);
}

std::vector<PlacedLine> placed_polyobject_lines(const Level& level) {
    std::vector<PlacedLine> placed;
    for (const Polyobject& polyobject : find_polyobjects(level)) {
        for (const LineId id : polyobject.lines) {
            const Line& line = level.lines[id];
            placed.push_back(
                {polyobject.placed(level.vertices[line.from]), polyobject.placed(level.vertices[line.to])});
        }
    }
    return placed;
}

}  // namespace cleave::detail::inline plot
