// A player in a running level. It needs no window.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nodes/tree.hpp"
#include "viewer/sim/aim.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail::inline viewer {

// What is held down during one tic.
struct Controls {
    double forward = 0, strafe = 0, rise = 0;  // -1 to 1: ahead, to the right, and (in flight) up
    bool run = false, jump = false;
    bool use = false;    // acts once for each press; with nothing in reach, it shoots
    bool shoot = false;  // once for each press, activates the gun-triggered lines under the crosshair
};

// What happened in one tic.
struct TicReport {
    std::vector<std::string> messages;
    bool teleported = false;
    LevelExit exit = LevelExit::none;
    std::int32_t next_map = 0;  // see ActivationResult
};

// The level and its tree must outlive it. The art is used only by the constructor.
class Playthrough {
public:
    // The player begins at the start. With no start, in the middle of some room; with no floor to stand on, in flight.
    Playthrough(const Level& level, const Tree& tree, const Art& art, int skill = 3);
    Playthrough(Playthrough&&) noexcept;
    Playthrough& operator=(Playthrough&&) noexcept;
    ~Playthrough();

    // One 35th of a second.
    TicReport tick(const Controls& controls);

    // Takes effect at once, between tics too. The pitch is held within 89 degrees of level.
    void face(double degrees, double pitch);
    void turn(double to_the_left, double upward);

    // Flight passes through everything and activates no line by crossing it. It cannot end in the void.
    void set_flying(bool flying);
    [[nodiscard]] bool is_flying() const;

    // Puts the eye exactly here, at rest. A walker then falls or is lifted to the floor; in the void, flight begins.
    void place(const Eye& eye);
    void return_to_start();

    // `fraction` of the way from the previous tic to this one. The eye is not interpolated through a teleport.
    [[nodiscard]] Eye eye(double fraction = 1) const;
    [[nodiscard]] WorldState world_state(double fraction = 1) const;
    [[nodiscard]] const Body& body() const;
    // The one that the player physically is in; nothing in the void.
    [[nodiscard]] std::optional<SectorId> sector() const;
    // What is under the crosshair.
    [[nodiscard]] std::optional<AimedSurface> target() const;

    [[nodiscard]] KeyRing keys() const;
    // KeyRing::all() opens every lock.
    void set_keys(KeyRing keys);
    // In the order in which they were picked up. Only keys are, so that the rest of the level stays visible.
    [[nodiscard]] std::span<const ThingId> taken() const;

    [[nodiscard]] const World& world() const;
    [[nodiscard]] World& world();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace cleave::detail::inline viewer
