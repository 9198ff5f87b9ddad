// The polyobjects that are on their way: sliding and swinging doors, and those that move or turn and stay.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "viewer/sim/present.hpp"
#include "viewer/sim/world.hpp"

namespace cleave::detail::inline viewer {

class MovingPolyobjects {
public:
    MovingPolyobjects(const Level& level, Moment& now);

    // Returns whether any polyobject obeyed.
    bool start(const Cue& cue);
    void tick(const Body& body);

    [[nodiscard]] std::span<const Polyobject> all() const { return all_; }

private:
    // Its pose is `from`, plus `way` and `turn` for each unit or degree that it has gone.
    struct Glide {
        Vec2 way;
        double turn = 0;
        double length = 0, speed = 0;
        bool is_door = false;
        std::int32_t wait = 0;
        PolyobjectPose from;
        double gone = 0;
        bool is_closing = false;
        std::int32_t pause = 0;
    };

    [[nodiscard]] std::optional<std::size_t> find(std::int32_t number) const;
    [[nodiscard]] std::optional<std::size_t> mirror_of(std::size_t index) const;
    [[nodiscard]] std::optional<Glide> glide_of(const HexenStyleSpecial& special, Vec2 from) const;
    [[nodiscard]] double distance(std::size_t index, const PolyobjectPose& pose, const Body& body) const;
    // Returns whether it goes on.
    bool advance(std::size_t index, Glide& glide, const Body& body);

    const Level& level_;
    Moment& now_;
    std::vector<Polyobject> all_;
    std::map<std::size_t, Glide> glides_;
};

}  // namespace cleave::detail::inline viewer
