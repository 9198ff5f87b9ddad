// For each place that a search did not reach, the way there with the fewest and slightest obstacles.
#pragma once

#include <span>
#include <vector>

#include "analysis/route/search.hpp"

namespace cleave::detail::inline analysis {

// With neither a side nor a teleport, no way leads there or it was reached.
struct Detour {
    double cost = HUGE_VAL;
    OptionalId<HalfEdgeId> first_side;     // that the walk could not cross
    OptionalId<TriggerId> first_teleport;  // or that does not lead there on this skill
};

// What would move a sector, had the search got to it: a trigger, or else a boss action.
struct Opener {
    OptionalId<TriggerId> trigger;
    std::size_t boss_action = 0;
};

// It points to the search, which must have ended.
class Detours {
public:
    explicit Detours(const RouteSearch& search);

    [[nodiscard]] Detour to(HalfEdgeId triangle) const { return detours_[std::ranges::min(nav_.sides(triangle))]; }
    [[nodiscard]] Detour to(LineId line) const;
    [[nodiscard]] Detour to(ThingId thing) const { return to(nav_.thing_triangles[thing]); }
    [[nodiscard]] Detour to(SectorId sector) const;
    [[nodiscard]] FixedPoint point_in(SectorId sector) const;

    // The sectors whose heights keep a player from crossing a line: the one beyond it first.
    [[nodiscard]] std::vector<SectorId> culprits(HalfEdgeId side) const;
    [[nodiscard]] std::span<const Opener> openers(SectorId sector) const { return openers_[sector]; }
    [[nodiscard]] bool is_locked(TriggerId trigger) const { return is_locked_[number(trigger)]; }
    // Those that were set off, and whose tag names nothing.
    [[nodiscard]] std::span<const TriggerId> dead_tags() const { return dead_tags_; }

private:
    void find_openers();
    void find_detours();
    [[nodiscard]] double cost_of(HalfEdgeId side) const;
    [[nodiscard]] OptionalId<TriggerId> teleport_at(HalfEdgeId side) const;
    [[nodiscard]] Detour failed_teleport(HalfEdgeId side, TriggerId trigger) const;

    const RouteSearch& search_;
    const NavMesh& nav_;
    Groups<SectorId, Opener> openers_;
    Groups<SectorId, RegionId> regions_of_;
    std::vector<bool> is_locked_;  // for each trigger
    std::vector<TriggerId> dead_tags_;
    Destinations on_any_skill_;
    Table<HalfEdgeId, Detour> detours_;  // at the lowest side of each triangle
};

}  // namespace cleave::detail::inline analysis
