// The polyobjects that are moving: sliding and swinging doors, and those that move or rotate and stay.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "viewer/sim/tick_context.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail::inline viewer {

class MovingPolyobjects {
public:
    MovingPolyobjects(const Level& level, WorldState& now);

    // Returns whether any polyobject started or stopped.
    bool start(const Activation& activation);
    void tick(const Body& body);

    [[nodiscard]] std::span<const Polyobject> all() const { return all_; }

private:
    // Its pose is `from`, plus `dir` and `turn` for each unit or degree of `progress`.
    struct Mover {
        Vec2 dir;
        double turn = 0;
        double length = 0, speed = 0;
        bool is_door = false;
        std::int32_t wait = 0;
        PolyobjectPose from;
        double progress = 0;
        bool is_closing = false;
        std::int32_t pause = 0;
    };

    [[nodiscard]] std::optional<std::size_t> find(std::int32_t number) const;
    [[nodiscard]] std::optional<std::size_t> mirror_of(std::size_t index) const;
    [[nodiscard]] std::optional<Mover> mover_for(const HexenStyleSpecial& special, Vec2 from) const;
    [[nodiscard]] double distance(std::size_t index, const PolyobjectPose& pose, const Body& body) const;
    // Returns whether the mover is still active.
    bool advance(std::size_t index, Mover& mover, const Body& body);

    const Level& level_;
    WorldState& now_;
    std::vector<Polyobject> all_;
    std::map<std::size_t, Mover> movers_;
};

}  // namespace cleave::detail::inline viewer
