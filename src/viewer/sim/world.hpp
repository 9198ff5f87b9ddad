// A level that is running: what moves, flickers and scrolls, tic by tic. It needs no window.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/sectors/resolved_sectors.hpp"
#include "analysis/things/spawned_things.hpp"
#include "analysis/things/teleports.hpp"
#include "game/measures.hpp"
#include "game/things/locks.hpp"
#include "geom/vec2.hpp"
#include "level/polyobjects.hpp"
#include "viewer/sim/texture_animations.hpp"
#include "viewer/sim/world_state.hpp"

namespace cleave::detail::inline viewer {

// The player's bounding box, for doors, crushers and teleports.
struct Body {
    Vec2 at;
    double z = 0;        // of the feet
    double degrees = 0;  // anticlockwise from east
    double radius = player_radius, height = player_height;
    std::vector<SectorId> sectors;  // all that it overlaps; with none, it blocks nothing
};

enum class Trigger : std::uint8_t { use, cross, shoot, push };

enum class LevelExit : std::uint8_t { none, normal, secret };

struct ActivationResult {
    bool acted = false;
    std::string message;  // for the player, such as "You need the blue key"; mostly empty
    std::optional<TeleportArrival> teleport;
    LevelExit exit = LevelExit::none;
    std::int32_t next_map = 0;  // the number of the map, where the exit names one
};

// The level must outlive it. `sector_at` and the art are used only by the constructor.
class World {
public:
    // It has the things of single play at this skill, 1 to 5.
    World(const Level& level, const SectorAt& sector_at, const Art& art, int skill = 3, std::uint32_t seed = 1);
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    // One 35th of a second.
    void tick(const Body& body = {});

    // Does nothing unless the line has a special that this trigger activates from this side.
    ActivationResult activate(LineId line, Trigger trigger, Facing from, const Body& body = {}, KeyRing keys = {});
    // Whether the line has a special with this trigger that is not used up.
    [[nodiscard]] bool can_activate(LineId line, Trigger trigger) const;
    // As if every boss had died, and every thing that has a special had died or been taken.
    ActivationResult kill_bosses();

    [[nodiscard]] const WorldState& now() const;
    // The previous tic, for interpolate().
    [[nodiscard]] const WorldState& before() const;

    // How far a conveyor carries what stands on this floor in a tic, once it is up to speed.
    [[nodiscard]] Vec2 carry(SectorId sector) const;

    [[nodiscard]] const Level& level() const;
    // As the level starts.
    [[nodiscard]] const ResolvedSectors& sectors() const;
    [[nodiscard]] std::span<const SpawnedThing> things() const;
    [[nodiscard]] const TextureAnimations& animations() const;
    // In the order of WorldState::polyobjects.
    [[nodiscard]] std::span<const Polyobject> polyobjects() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace cleave::detail::inline viewer
