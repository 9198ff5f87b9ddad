#include "limits/play_moves.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/route/search.hpp"
#include "game/measures.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline limits {
namespace {

bool makes_room(const Motion& motion) {
    return motion.plane == SectorPlane::floor ? motion.to < motion.from : motion.to > motion.from;
}

// Whether each press takes a floor up to one more of its neighbours.
bool climbs_by_repeats(const LineSpecial& special) {
    return special.has(LineFlag::repeats) && special.floor && special.floor->cycle == Cycle::stays &&
           special.floor->destination == MoveDestination::next_floor;
}

class MoveCollector {
public:
    MoveCollector(const MoverRules& rules, PlayStage stage)
        : rules_(rules), stage_(stage), now_(start_states(rules.level())) {}

    // Lines that do the same are one move.
    void activate(const TriggerLine& trigger) {
        constexpr int max_repeats = 16;
        const Level& level = rules_.level();
        const Line& line = level.lines[trigger.line];
        const bool is_manual = trigger.special.target == TargetKind::back_sector;
        if (!trigger.special.moves() || (!is_manual && trigger.special.tag == 0)) return;
        const auto [known, is_new] =
            indices_.try_emplace({line.special, is_manual ? 0 : trigger.special.tag, line.args,
                                  is_manual ? level.sector(line, Facing::back) : std::nullopt});
        for (int left = climbs_by_repeats(trigger.special) ? max_repeats : 1; is_new && left > 0; --left) {
            if (!run(trigger.special, line)) break;
            known->second.push_back(moves.size() - 1);
        }
        for (const std::size_t index : known->second)
            moves[index].triggers.push_back(to_units(midpoint(level, trigger.line)));
    }

    bool run(const LineSpecial& special, const Line& line) {
        return motion_count_ < max_motions && add(rules_.motions(special, line, now_));
    }

    // They all start at one moment.
    void open_timed_doors() {
        std::vector<Motion> motions;
        for (const SectorId id : now_.ids()) {
            const std::optional<Motion> motion = rules_.timed_door(id, now_);
            if (motion && makes_room(*motion)) motions.push_back(*motion);
        }
        add(std::move(motions));
    }

    std::vector<PlayMove> moves;

private:
    bool add(std::vector<Motion> motions) {
        motion_count_ += motions.size();
        for (Motion& motion : motions) {
            if (stage_ == PlayStage::raised && motion.cycle == Cycle::repeats) motion.to = motion.back;
        }
        std::erase_if(motions, [](const Motion& motion) { return motion.to == motion.from; });
        if (std::ranges::none_of(motions, [&](const Motion& motion) { return is_wanted(motion); })) return false;
        for (const Motion& motion : motions) {
            SectorState& state = now_[motion.sector];
            if (motion.cycle == Cycle::stays)
                (motion.plane == SectorPlane::floor ? state.floor : state.ceiling) = motion.to;
        }
        moves.push_back({.motions = std::move(motions)});
        return true;
    }

    // What shuts a sector only hides things.
    [[nodiscard]] bool is_wanted(const Motion& motion) const {
        if (stage_ == PlayStage::lowered) return makes_room(motion);
        const SectorState& state = now_[motion.sector];
        if (motion.plane == SectorPlane::ceiling) return makes_room(motion) || motion.to - state.floor >= player_height;
        if (!makes_room(motion)) return motion.to < state.ceiling - max_step_height;
        return motion.cycle == Cycle::stays && state.floor <= rules_.level().sectors[motion.sector].floor;
    }

    const MoverRules& rules_;
    PlayStage stage_;
    SectorStates now_;  // after the moves that last
    std::map<std::tuple<std::int32_t, std::int32_t, SpecialArgs, std::optional<SectorId>>, std::vector<std::size_t>>
        indices_;
    std::size_t motion_count_ = 0;
};

// Goes from the first move's trigger to the nearest of the others each time.
bool can_start_in_time(std::vector<const PlayMove*> left, Vec2 at) {
    // Half the speed of a run, since the way is seldom straight.
    constexpr double units_a_tic = 8, tics_to_use = 15;
    double spare = left.front()->motions.front().wait;
    left.erase(left.begin());
    while (!left.empty() && spare >= 0) {
        const auto distance = [&](Vec2 to) { return (to - at).length(); };
        const auto nearest = [&](const PlayMove* move) { return std::ranges::min(move->triggers, {}, distance); };
        const auto next =
            std::ranges::min_element(left, {}, [&](const PlayMove* move) { return distance(nearest(move)); });
        spare = std::min<double>(spare - distance(nearest(*next)) / units_a_tic - tics_to_use,
                                 (*next)->motions.front().wait);
        at = nearest(*next);
        left.erase(next);
    }
    return spare >= 0;
}

}  // namespace

std::vector<PlayMove> find_play_moves(const RouteSearch& search, const MoverRules& rules, PlayStage stage) {
    const NavMesh& nav = search.nav();
    MoveCollector collector(rules, stage);
    for (const TriggerId id : search.activated()) collector.activate(nav.triggers[id]);
    // Where the search cannot tell what a player comes to, it may be anything.
    const bool is_unsure = search.verdict() == Verdict::no_start || search.gave_up();
    for (const TriggerId id : nav.triggers.ids()) {
        if (is_unsure && !search.is_activated(id)) collector.activate(nav.triggers[id]);
    }
    for (std::size_t index = 0; index < nav.boss_actions.size(); ++index) {
        if (search.has_run(index)) collector.run(nav.boss_actions[index].special, {});
    }
    collector.open_timed_doors();
    return std::move(collector.moves);
}

void make_move(const PlayMove& move, Level& level) {
    for (const Motion& motion : move.motions) {
        Sector& sector = level.sectors[motion.sector];
        (motion.plane == SectorPlane::floor ? sector.floor : sector.ceiling) = motion.to;
    }
}

bool can_coincide(std::span<const PlayMove* const> moves) {
    constexpr std::size_t max_first_triggers = 8, max_together = 32;
    std::vector<const PlayMove*> brief;
    for (const PlayMove* move : moves) {
        if (move->is_brief() && !move->triggers.empty()) brief.push_back(move);
    }
    if (brief.size() <= 1) return true;
    if (brief.size() > max_together) return false;
    for (std::size_t turn = 0; turn < brief.size(); ++turn) {
        std::ranges::rotate(brief, brief.begin() + 1);
        const std::span triggers(brief.front()->triggers);
        if (std::ranges::any_of(triggers.first(std::min(triggers.size(), max_first_triggers)),
                                [&](Vec2 at) { return can_start_in_time(brief, at); }))
            return true;
    }
    return false;
}

}  // namespace cleave::detail::inline limits
