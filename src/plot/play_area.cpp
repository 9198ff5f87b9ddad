// The level falls into parts, with void between them. Those count that a player sees, or that a script may lead to.
#include "plot/play_area.hpp"

#include <algorithm>

#include "analysis/regions/union_find.hpp"
#include "analysis/route/reach.hpp"
#include "analysis/things/voodoo_dolls.hpp"
#include "geom/vec2.hpp"
#include "level/polyobjects.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline plot {
namespace {

void grow_to(std::optional<Bounds>& box, FixedPoint at) {
    box = bounds_union(box.value_or(Bounds{at, at}), {at, at});
}

struct LevelPart {
    std::optional<Bounds> whole, seen;
    bool has_start = false, has_doll = false, has_pickup = false;
    bool is_played = false;
    std::size_t edge_sides = 0;

    [[nodiscard]] double extent() const { return whole ? (to_units(whole->high) - to_units(whole->low)).length() : 0; }

    // For a level in which a script or a portal can take the player where no teleport line leads.
    [[nodiscard]] bool looks_played_beside(const LevelPart& home) const {
        return (extent() > home.extent() && edge_sides > home.edge_sides) || (!has_doll && has_pickup);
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

    void note_things() {
        const std::vector<bool> is_doll = find_voodoo_dolls(level_);
        for (const ThingId id : level_.things.ids()) {
            const ThingType* type = type_of(level_, level_.things[id]);
            if (type == nullptr) continue;
            LevelPart& part = part_of(regions_.at(level_.things[id].at));
            part.has_doll |= is_doll[number(id)];
            part.has_start |= type->category == ThingCategory::start && !is_doll[number(id)] && part.whole.has_value();
            part.has_pickup |= type->is_pickup();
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
        for (LevelPart& part : parts_.rows) {
            part.is_played = home == nullptr ? part.has_pickup || part.extent() >= least_share * largest
                                             : part.seen || (level_.specials == SpecialStyle::hexen &&
                                                             part.looks_played_beside(*home));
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
