// Why a search did not get somewhere.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/route/search.hpp"

namespace cleave::detail::inline analysis {

struct Stop {
    RouteStop told;
    OptionalId<HalfEdgeId> side;  // at which the walk ends; none if no way leads there at all
};

// For each place it finds the way there with the fewest and slightest obstacles, and blames the first. It points to
// the search, which must have ended.
class Stops {
public:
    explicit Stops(RouteSearch& search);

    Stop before_exit();
    Stop before(ThingId thing);
    Stop before(SectorId sector);

private:
    struct Detour {
        double cost = HUGE_VAL;
        OptionalId<HalfEdgeId> first_side;     // that the walk could not cross
        OptionalId<TriggerId> first_teleport;  // or that leads nowhere on this skill
    };
    // What could move a sector: a trigger, or a boss action.
    struct Opener {
        OptionalId<TriggerId> trigger;
        std::size_t boss_action = 0;
    };

    void find_openers();
    void find_detours();
    [[nodiscard]] double cost_of(HalfEdgeId side) const;
    [[nodiscard]] std::vector<SectorId> culprits(HalfEdgeId side) const;
    [[nodiscard]] Detour detour_to(HalfEdgeId triangle) const {
        return detours_[std::ranges::min(nav_.sides(triangle))];
    }
    [[nodiscard]] Detour detour_to(LineId line) const;
    [[nodiscard]] Detour detour_to(ThingId thing) const { return detour_to(nav_.thing_triangles[thing]); }
    [[nodiscard]] Detour detour_to(SectorId sector) const;
    Stop stop_of(const Detour& detour, FixedPoint goal);
    void tell(const Detour& detour, RouteStop& stop);
    void tell_why_still(std::span<const SectorId> sectors, RouteStop& stop);
    void tell_of_lock(TriggerId trigger, RouteStop& stop);
    void tell_of_boss(const BossAction& action, RouteStop& stop);
    void tell_of_further(const Detour& detour, RouteStop& stop);
    void tell_of_dead_tags(Effect effect, RouteStop& stop) const;
    [[nodiscard]] std::string obstacle_text(HalfEdgeId side) const;

    RouteSearch& search_;
    const NavMesh& nav_;
    Groups<SectorId, Opener> openers_;
    Groups<SectorId, RegionId> regions_of_;
    std::vector<bool> is_locked_;  // for each trigger
    std::vector<TriggerId> dead_tags_;
    Destinations on_any_skill_;
    Table<HalfEdgeId, Detour> detours_;  // at the lowest side of each triangle
    std::vector<Detour> told_;           // in the stop that is being told
};

// The keys of this skill that would help to open the lock, beside those that the search has found.
std::vector<ThingId> wanted_keys(const RouteSearch& search, std::int32_t lock);
// Whether it would open with every key that this skill has.
bool has_keys_for(const RouteSearch& search, std::int32_t lock);

}  // namespace cleave::detail::inline analysis
