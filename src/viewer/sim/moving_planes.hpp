// The floors and ceilings that are moving: doors, lifts, crushers, stairs and the like.
#pragma once

#include <map>
#include <optional>

#include "analysis/movers/timelines.hpp"
#include "viewer/sim/tick_context.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail::inline viewer {

class MovingPlanes {
public:
    // Starts the doors that run on a timer.
    MovingPlanes(const MoverRules& mover_rules, TickContext& context);

    // Each returns whether it found a sector to act on.
    bool start(const Activation& activation);
    bool stop(const Activation& activation);
    // For the specials that change a flat and move nothing.
    bool copy_flats(const Activation& activation);

    void tick(const Body& body);

private:
    struct Mover {
        Motion motion;
        double reverse_speed = 0;
        bool is_returning = false;
        std::int32_t pause = 0;  // tics before it continues
        bool crushes = false, is_slowed = false, is_stopped = false;
        bool carries_ceiling = false;   // an elevator is one mover, so that its planes keep their distance
        std::optional<TextureId> flat;  // taken on arrival

        [[nodiscard]] double target() const { return is_returning ? motion.back : motion.to; }
    };

    [[nodiscard]] std::vector<SectorId> targets(const Activation& activation) const;
    [[nodiscard]] bool is_busy(PlaneOf plane) const;
    [[nodiscard]] std::optional<TextureId> new_flat(const Activation& activation, PlaneOf plane,
                                                    double destination) const;
    [[nodiscard]] bool squeezes(const Body& body, SectorId sector, const SectorState& moved) const;
    [[nodiscard]] std::vector<Motion> motions(const Activation& activation, const std::vector<SectorId>& free);

    bool retrigger(const Activation& activation, SectorId sector);
    void start_mover(const Activation& activation, Motion motion);
    void add(const Mover& mover);
    void set_flat(PlaneOf plane, std::optional<TextureId> flat);
    void update_is_moving(SectorId sector);
    // Both return whether the mover is still active.
    bool advance(Mover& mover, const Body& body);
    bool arrive(Mover& mover);

    const MoverRules& mover_rules_;
    TickContext& context_;
    std::map<PlaneOf, Mover> movers_;
    std::map<SectorId, double> toggled_from_;  // the floors that now meet their ceilings
};

}  // namespace cleave::detail::inline viewer
