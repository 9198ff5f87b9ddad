// Whether a player can act on something from afar. Each search starts at the thing, and goes out until it meets a walk.
#pragma once

#include <optional>
#include <vector>

#include "analysis/route/walk.hpp"

namespace cleave::detail::inline analysis {

// How a player leaves a ledge.
struct JumpSpeed {
    double forward = 0;  // units a tic
    double up = 0;       // upwards; infinite with wings

    // Running forward and sideways at once: 50 × √2 / 32 units of thrust a tic, against a friction of 3/32.
    static constexpr double running = 23.6;
    // The engine's limit is 30 along each axis. A blast or a run along a wall gets there.
    static constexpr double fastest = 42.5;
};

struct Approach {
    HalfEdgeId from{};    // a side that the walk has come to
    double distance = 0;  // from there
    CauseId cause{};
};

// It points to all that it is given.
class Probe {
public:
    Probe(const NavMesh& nav, PlaneRanges& ranges, Causes& causes, Walk& walk, RouteBudget& budget);

    // With the use key, through any opening and from any height.
    std::optional<Approach> use(LineId line);
    // The engine counts a line as crossed when the centre passes its end while the box is on it, and one move can
    // cross several.
    std::optional<Approach> brush(const TriggerLine& trigger);
    // The engine gives what the box would touch in a move, even if a wall then stops the move.
    std::optional<Approach> grab(ThingId thing, JumpSpeed speed);
    // To come to a ledge high enough to step onto it, from no further than `range`.
    std::optional<Approach> jump(HalfEdgeId ledge, JumpSpeed speed, double range);
    bool can_fly_over(LineId line, double feet, JumpSpeed speed);

    // After a failure: the sectors in which a change could make it succeed, and whether a higher place could.
    [[nodiscard]] std::span<const SectorId> awaited() const { return awaited_; }
    [[nodiscard]] bool awaits_height() const { return awaits_height_; }
    [[nodiscard]] bool is_out_of_range() const { return is_out_of_range_; }  // a longer jump could

private:
    struct Target {
        Vec2 from, to;
    };
    struct Visit {
        HalfEdgeId entry{};
        std::uint32_t parent = 0;  // its own place for a first one
        double distance = 0;       // of its entry from the target
    };
    enum class Onward : std::uint8_t { stop, go, found };

    void begin();
    void start_beside(LineId line, Facing facing);
    void visit(HalfEdgeId entry, std::optional<std::size_t> parent = {}, double distance = 0);
    template <class Decide>
    std::optional<Approach> search(const Target& target, Opening needed, const Decide& decide);
    std::optional<Approach> fly(const Target& target, double feet, double slack, JumpSpeed speed, double range);
    [[nodiscard]] Target target_of(LineId line) const;
    bool meets_walk(HalfEdgeId side);
    void await_moves(const NavEdge& border);

    const NavMesh& nav_;
    PlaneRanges& ranges_;
    Causes& causes_;
    Walk& walk_;
    RouteBudget& budget_;
    std::vector<Visit> visits_;
    Table<HalfEdgeId, std::uint32_t> last_search_;
    std::uint32_t searches_ = 0;
    std::vector<SectorId> awaited_;
    bool awaits_height_ = false, is_out_of_range_ = false;
};

}  // namespace cleave::detail::inline analysis
