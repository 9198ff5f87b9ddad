// Where a teleport leads.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/sectors/sector_index.hpp"
#include "analysis/things/spawned_things.hpp"
#include "geom/vec2.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline analysis {

// A player or a monster, as it enters a teleport or comes out.
struct TeleportPose {
    Vec2 at;
    double degrees = 0;
    double above_floor = 0;
};

struct TeleportArrival : TeleportPose {
    bool is_silent = false;  // it keeps its speed, turned as it is turned; otherwise it stops
};

// It points to all that it is given.
class Teleports {
public:
    // `things` are those that are in the level.
    Teleports(const Level& level, const SectorIndex& index, std::span<const SpawnedThing> things);

    // Null if there is none. Of several between which the engine picks at random, the first.
    [[nodiscard]] const SpawnedThing* destination(const LineSpecial& special) const;
    // For a teleport from line to line.
    [[nodiscard]] std::optional<LineId> exit_line(LineId entrance, const LineSpecial& special) const;

    // For a body that has just activated the teleport of this line. Nothing if it leads nowhere.
    [[nodiscard]] std::optional<TeleportArrival> arrival(LineId entrance, const LineSpecial& special,
                                                         const TeleportPose& body) const;

private:
    [[nodiscard]] const SpawnedThing* destination_by_id(const LineSpecial& special) const;

    const Level* level_;
    const SectorIndex* index_;
    std::unordered_map<std::int32_t, std::vector<const SpawnedThing*>> by_id_;
    std::unordered_map<SectorId, const SpawnedThing*> first_in_sector_;
};

// Every thing to which a teleport may lead on some skill. A script may name any teleport destination, so all count.
std::vector<ThingId> teleport_spots(const Level& level);

}  // namespace cleave::detail::inline analysis
