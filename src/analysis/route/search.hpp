// All that a player can do in a level, under generous rules: docs/mappers/route.md lists them. It does what it can,
// moves the planes that this moves, and goes on until nothing new opens. Nothing ever closes again, so order does not
// matter.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "analysis/route/action_finder.hpp"
#include "analysis/route/encounters.hpp"
#include "game/things/locks.hpp"

namespace cleave::detail::inline analysis {

struct SearchOptions {
    // Single play, with just the things that all these skills have. With none it is every skill and mode at once, from
    // every start and with every key.
    std::vector<int> skills;
    std::span<const SectorId> still;  // sectors that are taken not to move
    bool only_likely = false;         // long jumps and the like wait for try_unlikely
};

// It points to the mesh.
class RouteSearch {
public:
    RouteSearch(const NavMesh& nav, const SearchOptions& options);
    RouteSearch(const RouteSearch&) = delete;  // its parts point to each other
    RouteSearch(RouteSearch&&) = delete;
    RouteSearch& operator=(const RouteSearch&) = delete;
    RouteSearch& operator=(RouteSearch&&) = delete;
    ~RouteSearch() = default;

    void try_unlikely();
    // Goes on with what mappers seldom count on, such as exact fits and blasts.
    void try_last_resorts();

    [[nodiscard]] const NavMesh& nav() const { return nav_; }
    [[nodiscard]] const Walk& walk() const { return player_.walk; }
    [[nodiscard]] const PlaneRanges& ranges() const { return ranges_; }
    [[nodiscard]] const Causes& causes() const { return causes_; }
    [[nodiscard]] const Destinations& destinations() const { return destinations_; }

    [[nodiscard]] Verdict verdict() const;
    // A clause, if the search may have missed something.
    [[nodiscard]] std::optional<std::string> doubt() const;
    [[nodiscard]] bool gave_up() const { return budget_.is_spent(); }
    [[nodiscard]] OptionalId<CauseId> exit() const { return exit_; }
    [[nodiscard]] bool is_there(ThingId thing) const { return is_there_[number(thing)]; }
    [[nodiscard]] KeyRing keys() const { return keys_; }
    [[nodiscard]] bool is_activated(TriggerId trigger) const { return is_activated_[number(trigger)]; }
    [[nodiscard]] const std::vector<TriggerId>& activated() const { return activated_; }  // in order
    // The triggers that the player comes to and has no key for.
    [[nodiscard]] const std::vector<PlayerAction>& locked() const { return locked_; }
    [[nodiscard]] bool has_run(std::size_t boss_action) const { return has_run_[boss_action]; }
    // Whether it can be killed, were it there.
    bool meets(ThingId monster) { return static_cast<bool>(encounters().meeting_with(monster)); }

private:
    void run();
    bool take_actions(ActionFinder& finder, Likelihood likelihood);
    void settle();
    void do_action(ActionFinder& finder, const PlayerAction& action);
    void teleport(ActionFinder& finder, TriggerId trigger, CauseId cause);
    ActionFinder& dolls();
    bool use_tags_of_0();
    bool meet_arch_vile();
    bool teleport_in_mid_air();
    bool slide_as_corpse();
    void pick_up(ThingId thing, CauseId cause);
    void activate(TriggerId trigger, CauseId cause);
    CauseId cause_of_keys(std::int32_t lock);
    bool shoot();
    bool kill_bosses();
    bool meet_carried_pickups();
    bool stir_dolls();
    bool follow_monsters();
    bool follow_scripts();
    Encounters& encounters();
    RouteEvent event_of(StepKind kind, TriggerId trigger) const;

    const NavMesh& nav_;
    std::vector<bool> is_there_;
    std::vector<ThingId> pickups_, resting_dolls_;
    RouteBudget budget_;
    Causes causes_;
    PlaneRanges ranges_;
    Destinations destinations_;
    ActionFinder player_;
    std::optional<ActionFinder> dolls_;
    std::optional<Encounters> encounters_;
    std::vector<std::pair<RegionId, CauseId>> telefrags_;
    bool has_start_ = false, has_followed_scripts_ = false, only_likely_, is_last_resort_ = false;
    bool is_thrown_ = false, is_dead_ = false;
    KeyRing keys_;
    std::vector<std::pair<std::int32_t, CauseId>> taken_keys_;
    std::vector<bool> is_activated_, is_taken_, has_run_, has_telefragged_;
    std::vector<TriggerId> activated_;
    std::set<std::pair<bool, std::uint32_t>> arrivals_;  // whether of the player, and the list of destinations
    std::vector<PlayerAction> locked_;
    std::vector<CausedTrigger> untagged_;
    OptionalId<CauseId> exit_;
};

}  // namespace cleave::detail::inline analysis
