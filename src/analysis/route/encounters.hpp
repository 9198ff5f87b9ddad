// What goes on away from the player's feet at one stage of the search: sight, sound, and the monsters' movements. It
// goes by whole regions, so sight turns corners and monsters have no width.
#pragma once

#include <optional>
#include <vector>

#include "analysis/route/destinations.hpp"
#include "analysis/route/walk.hpp"

namespace cleave::detail::inline analysis {

// For each region, what brought something there, if anything did.
using RegionCauses = Table<RegionId, OptionalId<CauseId>>;

// Whether sight and shots can pass.
bool lets_sight_through(const NavMesh& nav, const PlaneRanges& ranges, EdgeId edge);

// It points to all that it is given, and holds until a plane moves or the walk goes on.
class Encounters {
public:
    struct World {
        const NavMesh& nav;
        PlaneRanges& ranges;
        Causes& causes;
        RouteBudget& budget;
        const Destinations& destinations;
        const std::vector<bool>& is_there;                           // for each thing
        const std::vector<std::pair<RegionId, CauseId>>& telefrags;  // where dolls go, and monsters teleport to
    };
    Encounters(const World& world, const Walk& player);

    [[nodiscard]] bool is_seen(RegionId region) const { return static_cast<bool>(seen_[region]); }
    bool is_harmful(RegionId region) { return static_cast<bool>(harm()[region]); }
    [[nodiscard]] OptionalId<CauseId> sight_of(LineId line) const;
    // By a shot, a crusher, a blast or a telefrag, where it stands.
    OptionalId<CauseId> harm_to(ThingId thing);
    // The same there or wherever it can come to.
    OptionalId<CauseId> meeting_with(ThingId thing);
    // The lines that monsters can set off, and things on conveyors.
    std::vector<CausedTrigger> monster_triggers();

private:
    struct Way {
        RegionId to{};
        bool is_on_foot = false;
    };
    struct Ways {
        Groups<RegionId, Way> onward, back;
    };
    // For those that walk, and those that float.
    using Roaming = std::array<RegionCauses, 2>;

    void spread_sight(RegionCauses& causes);
    const RegionCauses& harm();
    const Ways& ways();
    [[nodiscard]] bool lets_monsters_through(EdgeId edge) const;
    OptionalId<CauseId> stirring_of(ThingId thing);
    void spread_sound();
    void roam(const Groups<RegionId, Way>& ways, Roaming& roaming);

    World world_;
    const NavMesh& nav_;
    RegionCauses seen_;
    std::optional<RegionCauses> harm_;
    std::optional<Ways> ways_;
    std::optional<Roaming> leads_to_harm_;
    Table<SectorId, OptionalId<CauseId>> heard_;
    double least_height_ = player_height;  // of all that roam
};

}  // namespace cleave::detail::inline analysis
