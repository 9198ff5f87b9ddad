// Why a search did not get somewhere.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/route/detours.hpp"

namespace cleave::detail::inline analysis {

struct Stop {
    RouteStop told;
    OptionalId<HalfEdgeId> side;  // at which the walk ends; none if no way leads there at all
};

// It blames the first obstacle of the detour, and then what keeps that from opening. It points to the search, which
// must have ended.
class Stops {
public:
    explicit Stops(RouteSearch& search);

    Stop before_exit();
    Stop before(ThingId thing);
    Stop before(SectorId sector);

private:
    Stop before_nearest_exit();
    Stop stop_of(const Detour& detour, FixedPoint goal);
    void tell(const Detour& detour, RouteStop& stop);
    void tell_why_still(std::span<const SectorId> sectors, RouteStop& stop);
    void tell_of_lock(TriggerId trigger, RouteStop& stop);
    void tell_of_boss(const BossAction& action, RouteStop& stop);
    bool tell_of_misplaced(TriggerId trigger, RouteStop& stop) const;
    void tell_of_further(const Detour& detour, RouteStop& stop);
    void tell_of_dead_tags(Effect effect, RouteStop& stop) const;
    [[nodiscard]] std::string obstacle_text(HalfEdgeId side) const;

    RouteSearch& search_;
    const NavMesh& nav_;
    Detours detours_;
    std::vector<Detour> told_;                                                     // in the stop that is being told
    std::map<std::int32_t, std::optional<ThingId>> nearest_keys_, living_bosses_;  // by lock, and by type
    bool has_told_of_lock_ = false;
};

// The keys of this skill that would help to open the lock, beside those that the search has found.
std::vector<ThingId> wanted_keys(const RouteSearch& search, std::int32_t lock);
// Whether it would open with every key that this skill has.
bool has_keys_for(const RouteSearch& search, std::int32_t lock);

}  // namespace cleave::detail::inline analysis
