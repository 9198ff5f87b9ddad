// The floors and ceilings that are on their way.
#pragma once

#include <map>
#include <optional>

#include "analysis/movers/timelines.hpp"
#include "viewer/sim/present.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail::inline viewer {

class MovingPlanes {
public:
    // Starts the doors that run on a timer.
    MovingPlanes(const MoverRules& mover_rules, Present& present);

    // Each returns whether it found a sector to act on.
    bool start(const Cue& cue);
    bool stop(const Cue& cue);
    // For the specials that change a flat and move nothing.
    bool copy_flats(const Cue& cue);

    // Returns whether the body is being crushed.
    bool tick(const Body& body);

private:
    struct Trip {
        Motion motion;
        double back_speed = 0;
        bool is_returning = false;
        std::int32_t pause = 0;  // tics before it goes on
        bool crushes = false, is_slowed = false, is_stopped = false;
        bool carries_ceiling = false;   // an elevator is one trip, so that its planes keep their distance
        std::optional<TextureId> flat;  // taken on arrival

        [[nodiscard]] double target() const { return is_returning ? motion.back : motion.to; }
    };

    [[nodiscard]] std::vector<SectorId> targets(const Cue& cue) const;
    [[nodiscard]] bool is_busy(PlaneOf plane) const;
    [[nodiscard]] std::optional<TextureId> new_flat(const Cue& cue, PlaneOf plane, double goal) const;
    [[nodiscard]] bool squeezes(const Body& body, SectorId sector, const SectorState& moved) const;
    [[nodiscard]] std::vector<Motion> motions(const Cue& cue, const std::vector<SectorId>& free);

    bool take_over(const Cue& cue, SectorId sector);
    void launch(const Cue& cue, Motion motion);
    void add(const Trip& trip);
    void set_flat(PlaneOf plane, std::optional<TextureId> flat);
    void note_motion(SectorId sector);
    // Both return whether the trip goes on.
    bool advance(Trip& trip, const Body& body, bool& is_crushing);
    bool arrive(Trip& trip);

    const MoverRules& mover_rules_;
    Present& present_;
    std::map<PlaneOf, Trip> trips_;
    std::map<SectorId, double> toggled_from_;  // the floors that now meet their ceilings
};

}  // namespace cleave::detail::inline viewer
