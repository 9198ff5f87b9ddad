// All that one body can do, as far as the planes have moved: the player, or the voodoo dolls.
#pragma once

#include <array>
#include <vector>

#include "analysis/route/probe.hpp"

namespace cleave::detail::inline analysis {

// The search tries each only when those before it give nothing new, so that its route is the one that was meant.
enum class Likelihood : std::uint8_t { plain, likely, possible };

struct PlayerAction {
    enum class Kind : std::uint8_t { use, cross, grab, jump };
    Kind kind{};
    std::uint32_t target = 0;  // a trigger, a trigger, a thing or a side
    CauseId cause{};
    FixedPoint at;
    bool is_walked = false;  // a jump over a gap that the box spans
};

// It points to all that it is given.
class ActionFinder {
public:
    struct World {
        const NavMesh& nav;
        PlaneRanges& ranges;
        Causes& causes;
        RouteBudget& budget;
        const std::vector<bool>& takes_away;
    };
    ActionFinder(const World& world, std::span<const ThingId> pickups, bool can_use);

    Walk walk;

    // Walks on, and gives a side in each region that it has newly entered.
    std::vector<HalfEdgeId> spread();
    // What it can newly do. Each is given once.
    std::vector<PlayerAction> take_actions(Likelihood likelihood);
    void retry(SectorId moved);
    // Takes the better of each speed. The cause is part of every jump from then on.
    void improve(JumpSpeed speed, CauseId cause);
    bool can_fly_over(LineId line, double feet) { return probe_.can_fly_over(line, feet, jump_speed_); }

private:
    // Each thing that it may try: the triggers to use, the same to cross, the things, and the sides.
    enum class TaskId : std::uint32_t {};
    [[nodiscard]] TaskId task(PlayerAction::Kind kind, std::uint32_t target) const;
    [[nodiscard]] PlayerAction action_of(TaskId id) const;
    void queue(TaskId id);
    void attempt(TaskId id, Likelihood likelihood);
    std::optional<Approach> approach(const PlayerAction& action, Likelihood likelihood);
    [[nodiscard]] bool is_needless(const PlayerAction& action) const;
    void wake(SectorId sector);

    struct TaskState {
        bool is_queued = false, is_queued_for_long_jump = false, is_done = false, is_known = false,
             awaits_height = false;
    };

    World world_;
    Probe probe_;
    JumpSpeed jump_speed_;
    CauseId jump_cause_{};
    std::array<std::uint32_t, 5> first_task_{};  // of each kind
    Table<TaskId, TaskState> tasks_;
    // By likelihood: what to try then, and what has been found.
    std::array<std::vector<TaskId>, 3> to_try_;
    std::array<std::vector<PlayerAction>, 3> actions_;
    Waiting<TaskId> waiting_;
    std::vector<TaskId> awaiting_height_;
    double known_top_ = -HUGE_VAL;
};

}  // namespace cleave::detail::inline analysis
