// Sight from a point is found by triangular expansion (Bungiu and others, 2014).
#include "nodes/reject/hidden_pairs.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/regions/edge_finder.hpp"
#include "game/measures.hpp"
#include "level/builder_hints.hpp"
#include "level/lines.hpp"
#include "level/things.hpp"
#include "nodes/reject/reject_bits.hpp"

namespace cleave::detail::inline nodes {
namespace {

// Builders differ over what shows through a slit, and it matters little in play.
constexpr double narrowest_sight = 16;
constexpr double narrowest_wedge = narrowest_sight / 2048;  // in radians

// The sight lines that enter a triangle through one of its edges.
struct SightWedge {
    HalfEdgeId entry{};
    Vec2 right, left;                               // from the eye
    double lowest = -HUGE_VAL, highest = HUGE_VAL;  // slopes
    RegionId region{};                              // that it leaves
};

struct Lookout {
    Vec2 at;
    double eye = 0;
    HalfEdgeId triangle{};
    SectorId sector{};
    bool is_player = false;
};

class HiddenPairSearch {
public:
    HiddenPairSearch(Bytes table, const Level& level, const Regions& regions, const Reach& reach)
        : table_(table), level_(level), regions_(regions), reach_(reach), hints_(level, true), edge_of_(regions) {}

    std::vector<HiddenPair> run() && {
        constexpr std::size_t least_steps = 1024, edges_for_a_step = 2;
        steps_left_ = least_steps + regions_.edges.size() / edges_for_a_step;
        for (const Lookout& lookout : lookouts()) look_from(lookout);
        for (const EdgeId id : regions_.edges.ids()) look_across(id);
        return std::move(pairs_);
    }

private:
    // Inside a self-referencing loop the nodes decide the sector, so it has none here.
    [[nodiscard]] std::optional<SectorId> sector_of(RegionId id) const {
        const Region& region = regions_.regions[id];
        return region.physical == region.drawn ? region.physical : std::nullopt;
    }

    [[nodiscard]] bool hides(SectorId viewer, SectorId target) const {
        return is_rejected(table_, level_.sectors.size(), number(viewer), number(target));
    }

    void note(SectorId viewer, SectorId target, FixedPoint at) {
        if (noted_.insert(std::minmax(viewer, target)).second) pairs_.push_back({viewer, target, at});
    }

    [[nodiscard]] bool lets_sight_through(EdgeId id) const {
        const std::span<const LineSpan> spans = regions_.along_edge[id];
        return !spans.empty() && std::ranges::all_of(spans, [&](const LineSpan& span) {
            const Line& line = level_.lines[span.line];
            return line.front && line.back && line.has(LineFlag::two_sided) && !hints_.of(line).blocks_sight;
        });
    }

    void look_across(EdgeId id) {
        const Edge& edge = regions_.edges[id];
        const std::optional<SectorId> front = sector_of(edge.front), back = sector_of(edge.back);
        if (!front || !back || (!hides(*front, *back) && !hides(*back, *front))) return;
        if (std::min(reach_.regions[edge.front], reach_.regions[edge.back]) != Access::reached ||
            !lets_sight_through(id))
            return;
        const Sector &a = level_.sectors[*front], &b = level_.sectors[*back];
        const bool may_open = reach_.may_move[number(*front)] || reach_.may_move[number(*back)];
        if (!may_open && std::min(a.ceiling, b.ceiling) - std::max(a.floor, b.floor) < player_height) return;
        const FixedPoint at =
            midpoint(regions_.triangulation.position(edge.from), regions_.triangulation.position(edge.to));
        if (hides(*front, *back)) note(*front, *back, at);
        if (hides(*back, *front)) note(*back, *front, at);
    }

    // The first in each sector come before the rest, in case the steps run out.
    [[nodiscard]] std::vector<Lookout> lookouts() const {
        std::vector<Lookout> firsts, others;
        std::vector<bool> has_one(level_.sectors.size());
        for (const Thing& thing : level_.things) {
            const ThingType* type = type_of(level_, thing);
            const bool is_player = type != nullptr && type->category == ThingCategory::start;
            const bool is_monster = type != nullptr && type->category == ThingCategory::monster;
            if (!is_player && (!is_monster || (thing.flags & every_skill) == 0)) continue;
            const HalfEdgeId half = regions_.triangulation.locate(thing.at).half;
            const std::optional<SectorId> sector = sector_of(regions_.left_of[half]);
            if (!sector) continue;
            const double eye = level_.sectors[*sector].floor + view_height;
            if (eye >= level_.sectors[*sector].ceiling) continue;
            (has_one[number(*sector)] ? others : firsts).push_back({to_units(thing.at), eye, half, *sector, is_player});
            has_one[number(*sector)] = true;
        }
        firsts.insert(firsts.end(), others.begin(), others.end());
        return firsts;
    }

    [[nodiscard]] Vec2 from_eye(const Lookout& lookout, PointId point) const {
        return to_units(regions_.triangulation.position(point)) - lookout.at;
    }

    void look_from(const Lookout& lookout) {
        const HalfEdgeId first = lookout.triangle;
        const Triangulation& mesh = regions_.triangulation;
        const RegionId home = regions_.left_of[first];
        if (reach_.regions[home] == Access::reached && hides(lookout.sector, lookout.sector))
            note(lookout.sector, lookout.sector, to_fixed(lookout.at));
        for (const HalfEdgeId half : {first, mesh.next(first), mesh.next(mesh.next(first))}) {
            leave_by(half, {.right = from_eye(lookout, mesh.origin(half)),
                            .left = from_eye(lookout, mesh.head(half)),
                            .region = home});
        }
        while (!open_.empty() && steps_left_ > 0) {
            --steps_left_;
            SightWedge wedge = open_.back();
            open_.pop_back();
            if (regions_.left_of[wedge.entry] != wedge.region && !enter_region(lookout, wedge)) continue;
            const HalfEdgeId on_right = mesh.next(wedge.entry);
            const Vec2 apex = from_eye(lookout, mesh.head(on_right));
            SightWedge part = wedge;
            if (cross(apex, wedge.left) > 0) part.left = apex;
            leave_by(on_right, part);
            if (cross(wedge.right, apex) > 0) wedge.right = apex;
            leave_by(mesh.next(on_right), wedge);
        }
        open_.clear();
    }

    void leave_by(HalfEdgeId half, SightWedge wedge) {
        const double width = cross(wedge.right, wedge.left);
        if (width <= 0 || width < narrowest_wedge * dot(wedge.right, wedge.left)) return;
        if (const OptionalId<EdgeId> edge = edge_of_[half]; edge && !lets_sight_through(*edge)) return;
        wedge.entry = twin(half);
        if (regions_.left_of[wedge.entry] != RegionId::outside) open_.push_back(wedge);
    }

    // Narrows the slopes, as the wedge's middle has them, and tests the sector. False if sight ends here.
    bool enter_region(const Lookout& lookout, SightWedge& wedge) {
        const Triangulation& mesh = regions_.triangulation;
        const RegionId region = regions_.left_of[wedge.entry];
        const std::optional<SectorId> before = sector_of(std::exchange(wedge.region, region)),
                                      sector = sector_of(region);
        if (!before || !sector) return false;
        const Vec2 start = from_eye(lookout, mesh.origin(wedge.entry));
        const Vec2 along = from_eye(lookout, mesh.head(wedge.entry)) - start;
        const auto crossing = [&](Vec2 ray) { return ray * (cross(start, along) / cross(ray, along)); };
        const Vec2 right = crossing(wedge.right), left = crossing(wedge.left), middle = (right + left) * 0.5;
        const double distance = middle.length();
        if (!std::isfinite(distance) || distance == 0) return false;

        const Sector &near = level_.sectors[*before], &far = level_.sectors[*sector];
        const auto slope = [&](double z) { return (z - lookout.eye) / distance; };
        wedge.lowest = std::max(wedge.lowest, slope(std::max(near.floor, far.floor)));
        wedge.highest = std::min(wedge.highest, slope(std::min(near.ceiling, far.ceiling)));
        if (wedge.lowest >= wedge.highest) return false;

        const auto [viewer, target] =
            lookout.is_player ? std::pair(*sector, lookout.sector) : std::pair(lookout.sector, *sector);
        if (hides(viewer, target) && reach_.regions[region] == Access::reached &&
            slope(far.floor + player_height) > wedge.lowest && cross(right, left) >= narrowest_sight * distance)
            note(viewer, target, to_fixed(lookout.at));
        return true;
    }

    Bytes table_;
    const Level& level_;
    const Regions& regions_;
    const Reach& reach_;
    LineHints hints_;
    EdgeFinder edge_of_;
    std::size_t steps_left_ = 0;
    std::vector<SightWedge> open_;
    std::set<std::pair<SectorId, SectorId>> noted_;
    std::vector<HiddenPair> pairs_;
};

}  // namespace

std::vector<HiddenPair> find_hidden_pairs(Bytes table, const Level& level, const Regions& regions, const Reach& reach) {
    return HiddenPairSearch(table, level, regions, reach).run();
}

}  // namespace cleave::detail::inline nodes
