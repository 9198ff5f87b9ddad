#include "analysis/route/action_finder.hpp"

#include <algorithm>
#include <numeric>

#include "level/lines.hpp"

namespace cleave::detail::inline analysis {
namespace {

constexpr double short_gap = 96;

// ZDoom's player.
constexpr double crouched_height = player_height / 2, zdoom_jump_speed = 8;

Likelihood likelihood_of(PlayerAction::Kind kind, double distance) {
    constexpr double recess = 32, pedestal = 32;
    switch (kind) {
        case PlayerAction::Kind::use:
            return distance <= recess ? Likelihood::plain : Likelihood::likely;
        case PlayerAction::Kind::grab:
            return distance == 0 ? Likelihood::plain : distance <= pedestal ? Likelihood::likely : Likelihood::possible;
        case PlayerAction::Kind::jump:
            return distance <= short_gap ? Likelihood::likely : Likelihood::possible;
        case PlayerAction::Kind::cross:
            break;
    }
    return Likelihood::possible;
}

}  // namespace

ActionFinder::ActionFinder(const World& world, std::span<const ThingId> pickups, bool can_use)
    : walk(world.nav, world.ranges, world.causes, world.takes_away,
           world.nav.player_moves.crouches ? crouched_height : player_height),
      world_(world),
      probe_(world.nav, world.ranges, world.causes, walk, world.budget),
      jump_speed_{JumpSpeed::running, world.nav.player_moves.jumps ? zdoom_jump_speed : 0},
      waiting_(world.nav.level.sectors.size()) {
    const NavMesh& nav = world.nav;
    const std::array counts = {nav.triggers.size(), nav.triggers.size(), nav.level.things.size(),
                               nav.mesh.halves().count};
    std::partial_sum(counts.begin(), counts.end(), first_task_.begin() + 1);
    tasks_.rows.resize(first_task_.back());
    for (const TriggerId id : nav.triggers.ids()) {
        const LineSpecial& special = nav.triggers[id].special;
        if (can_use && (special.has(LineFlag::player_uses) || special.has(LineFlag::player_pushes)))
            queue(task(PlayerAction::Kind::use, number(id)));
        if (player_crosses(special)) queue(task(PlayerAction::Kind::cross, number(id)));
    }
    for (const ThingId id : pickups) queue(task(PlayerAction::Kind::grab, number(id)));
}

ActionFinder::TaskId ActionFinder::task(PlayerAction::Kind kind, std::uint32_t target) const {
    return TaskId{first_task_.at(number(kind)) + target};
}

PlayerAction ActionFinder::action_of(TaskId id) const {
    const auto kind =
        static_cast<std::size_t>(std::ranges::upper_bound(first_task_, number(id)) - first_task_.begin() - 1);
    return {.kind = static_cast<PlayerAction::Kind>(kind), .target = number(id) - first_task_.at(kind)};
}

void ActionFinder::queue(TaskId id) {
    TaskState& state = tasks_[id];
    state.is_known = true;
    if (state.is_done || std::exchange(state.is_queued, true)) return;
    const PlayerAction::Kind kind = action_of(id).kind;
    const bool may_be_plain = kind == PlayerAction::Kind::use || kind == PlayerAction::Kind::grab;
    to_try_.at(number(may_be_plain ? Likelihood::plain : Likelihood::likely)).push_back(id);
}

void ActionFinder::wake(SectorId sector) {
    for (const TaskId id : waiting_.take(sector)) queue(id);
}

void ActionFinder::retry(SectorId moved) {
    walk.retry(moved);
    wake(moved);
}

void ActionFinder::improve(JumpSpeed speed, CauseId cause) {
    if (speed.forward <= jump_speed_.forward && speed.up <= jump_speed_.up) return;
    jump_cause_ = world_.causes.both(jump_cause_, cause);
    jump_speed_ = {std::max(jump_speed_.forward, speed.forward), std::max(jump_speed_.up, speed.up)};
    for (const TaskId id : tasks_.ids()) {
        if (number(id) >= number(task(PlayerAction::Kind::grab, 0)) && tasks_[id].is_known) queue(id);
    }
}

std::vector<HalfEdgeId> ActionFinder::spread() {
    WalkNews news = walk.spread(world_.budget);
    for (const CausedTrigger& crossing : news.crossings) {
        actions_.front().push_back({PlayerAction::Kind::cross, number(crossing.trigger), crossing.cause,
                                    midpoint(world_.nav.level, world_.nav.triggers[crossing.trigger].line)});
    }
    for (const HalfEdgeId ledge : news.ledges) queue(task(PlayerAction::Kind::jump, number(ledge)));
    for (const SectorId sector : news.sectors) wake(sector);
    if (std::exchange(known_top_, walk.top()) < walk.top()) {
        for (const TaskId id : std::exchange(awaiting_height_, {})) {
            tasks_[id].awaits_height = false;
            queue(id);
        }
    }
    return std::move(news.regions);
}

// A jump to where the walk has come anyway, over a line that does nothing.
bool ActionFinder::is_needless(const PlayerAction& action) const {
    if (action.kind != PlayerAction::Kind::jump) return false;
    const HalfEdgeId side{action.target};
    const OptionalId<EdgeId> edge = world_.nav.edge_of[side];
    const bool does_more =
        edge && (world_.nav.borders[*edge].has_trigger || world_.nav.borders[*edge].has_other_sectors);
    return walk.has_crossed(side) || (walk.is_at(twin(side)) && !does_more);
}

std::optional<Approach> ActionFinder::approach(const PlayerAction& action, Likelihood likelihood) {
    switch (action.kind) {
        case PlayerAction::Kind::use:
            return probe_.use(world_.nav.triggers[TriggerId{action.target}].line);
        case PlayerAction::Kind::cross:
            return probe_.brush(world_.nav.triggers[TriggerId{action.target}]);
        case PlayerAction::Kind::grab:
            return probe_.grab(ThingId{action.target}, jump_speed_);
        case PlayerAction::Kind::jump:
            break;
    }
    return probe_.jump(HalfEdgeId{action.target}, jump_speed_,
                       likelihood == Likelihood::possible ? HUGE_VAL : short_gap);
}

// One that succeeds from afar goes on waiting, for a plainer way may open before it is taken.
void ActionFinder::attempt(TaskId id, Likelihood likelihood) {
    const NavMesh& nav = world_.nav;
    TaskState& state = tasks_[id];
    if (likelihood == Likelihood::possible) {
        state.is_queued_for_long_jump = false;
    } else {
        state.is_queued = false;
    }
    PlayerAction action = action_of(id);
    if (state.is_done || is_needless(action)) return;
    if (const std::optional<Approach> found = approach(action, likelihood)) {
        action.cause = found->cause;
        if (action.kind == PlayerAction::Kind::jump) {
            action.cause = world_.causes.both(action.cause, jump_cause_);
            action.is_walked = found->distance < 2 * player_radius && jump_speed_.up == 0;
            action.at = nav.middle(HalfEdgeId{action.target});
        } else if (action.kind == PlayerAction::Kind::grab) {
            action.at = nav.level.things[ThingId{action.target}].at;
        } else {
            action.at = midpoint(nav.level, nav.triggers[TriggerId{action.target}].line);
        }
        actions_.at(number(likelihood_of(action.kind, found->distance))).push_back(action);
    }
    if (probe_.is_out_of_range() && !std::exchange(state.is_queued_for_long_jump, true)) to_try_.back().push_back(id);
    for (const SectorId sector : probe_.awaited()) waiting_.add(sector, id);
    if (probe_.awaits_height() && !std::exchange(state.awaits_height, true)) awaiting_height_.push_back(id);
}

std::vector<PlayerAction> ActionFinder::take_actions(Likelihood likelihood) {
    for (const TaskId id : std::exchange(to_try_.at(number(likelihood)), {})) attempt(id, likelihood);
    std::vector<PlayerAction> actions;
    for (const PlayerAction& action : std::exchange(actions_.at(number(likelihood)), {})) {
        if (!is_needless(action) && !std::exchange(tasks_[task(action.kind, action.target)].is_done, true))
            actions.push_back(action);
    }
    return actions;
}

}  // namespace cleave::detail::inline analysis
