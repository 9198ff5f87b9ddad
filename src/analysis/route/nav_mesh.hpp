// A level's triangulation, with what the route search asks of its edges. It is the same on every skill.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/movers/movers.hpp"
#include "analysis/regions/edge_finder.hpp"
#include "analysis/route/unknowns.hpp"
#include "analysis/sectors/slopes.hpp"
#include "level/things.hpp"

namespace cleave::detail::inline analysis {

struct NavEdge {
    std::array<SectorId, 2> sectors{};  // whose heights the engine takes there; nothing to go by if it is solid
    bool is_solid = true;               // it stops sight too
    bool blocks_players = true, blocks_monsters = true;
    bool has_trigger = false;
    bool has_other_sectors = false;  // than those beside it, as an invisible step has
};

// A line whose special can change the route.
struct TriggerLine {
    LineId line{};
    LineSpecial special;
};
enum class TriggerId : std::uint32_t {};

// A triangle goes by any of its sides. It points to the level and the regions.
class NavMesh {
public:
    NavMesh(const Level& source, const Regions& found);

    const Level& level;
    const Regions& regions;
    const Triangulation& mesh;
    const MoverRules mover_rules;
    const SectorPlanes planes;
    const std::optional<RouteUnknown> unknown;
    const std::vector<bool> may_move;  // for each sector, by any means and whoever can reach them
    const PlayerMoves player_moves;
    const std::vector<BossAction> boss_actions;
    const EdgeFinder edge_of;
    Table<PointId, Vec2> points;
    Table<EdgeId, NavEdge> borders;
    Groups<PointId, EdgeId> edges_at;       // but for those that have no line
    Groups<RegionId, EdgeId> edges_of;      // but for solid ones with no trigger
    Groups<RegionId, RegionId> windows_of;  // those seen through the backs of one-sided lines
    Table<TriggerId, TriggerLine> triggers;
    Table<LineId, OptionalId<TriggerId>> trigger_of;
    std::vector<TriggerId> shot_triggers;
    Table<SectorId, SectorSpecial> sector_specials;
    Table<ThingId, const ThingType*> thing_types;  // null if unknown
    Table<ThingId, HalfEdgeId> thing_triangles;
    std::vector<bool> is_movable;  // `may_move`, or all where a tag of 0 or a silent teleport may lift a player
    std::vector<bool> pushes;      // for each sector, whether a conveyor or a wind may move what is in it

    [[nodiscard]] std::array<HalfEdgeId, 3> sides(HalfEdgeId half) const {
        return {half, mesh.next(half), mesh.next(mesh.next(half))};
    }
    [[nodiscard]] Vec2 from(HalfEdgeId half) const { return points[mesh.origin(half)]; }
    [[nodiscard]] Vec2 to(HalfEdgeId half) const { return points[mesh.head(half)]; }
    [[nodiscard]] FixedPoint middle(HalfEdgeId half) const { return to_fixed((from(half) + to(half)) * 0.5); }
    [[nodiscard]] const std::optional<SectorId>& sector(HalfEdgeId half) const {
        return regions.regions[regions.left_of[half]].physical;
    }
    [[nodiscard]] RegionId region(ThingId thing) const { return regions.left_of[thing_triangles[thing]]; }
    [[nodiscard]] bool is_class(ThingId thing, std::string_view name) const {
        return thing_types[thing] != nullptr && thing_types[thing]->class_name == name;
    }
    [[nodiscard]] RegionId across(EdgeId edge, RegionId from) const {
        return regions.edges[edge].front == from ? regions.edges[edge].back : regions.edges[edge].front;
    }
    // The side of the triangle that lies on this side of the line.
    [[nodiscard]] HalfEdgeId beside(const LineSpan& span, Facing line_side) const {
        const HalfEdgeId half = regions.edges[span.edge].half;
        return span.matching(line_side) == Facing::front ? twin(half) : half;
    }
    // Those with a sector that hold the point or nearly do, since on a border the nodes choose.
    [[nodiscard]] std::vector<HalfEdgeId> triangles_round(ThingId thing) const;

private:
    void add_triggers();
    void add_borders();
    void add_pushers();
    void add_untagged_targets();
    [[nodiscard]] NavEdge border_of(EdgeId edge) const;
};

constexpr bool is_exit(const LineSpecial& special) {
    return special.effect == Effect::exit || special.effect == Effect::secret_exit;
}

// Whether a special is set off by one who crosses its line.
bool player_crosses(const LineSpecial& special);
bool monster_crosses(const LineSpecial& special);
// Whether it is a teleport that leaves a body as far above the floor as it was.
bool keeps_height(const Level& level, LineId line);

}  // namespace cleave::detail::inline analysis
