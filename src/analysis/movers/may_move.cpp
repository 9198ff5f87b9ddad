#include "analysis/movers/may_move.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "analysis/movers/movers.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline analysis {
namespace {

// The Level does not hold its scripts, and some need no line to start them. Strife's quests move sectors too.
bool may_have_scripts(const Level& level) {
    return level.format != MapFormat::doom || level.specials != SpecialStyle::doom || level.game == Game::strife ||
           std::ranges::any_of(level.lines,
                               [](const Line& line) { return in_ranges(doom_line::scripts, line.special); });
}

// Deep water does not move its sector, but shows it at other heights, so a closed one may be seen through.
bool leaves_heights_alone(const Level& level, const Line& line, const LineSpecial& special) {
    if (special.effect == Effect::setup)
        return special.engine != Engine::zdoom && hexen_style_special(level, line).number != zdoom::Transfer_Heights;
    return special.effect == Effect::light || special.effect == Effect::teleport;
}

class MoveSearch {
public:
    explicit MoveSearch(const Level& level) : level_(level), mover_rules_(level), start_(start_states(level)) {}

    std::vector<bool> run() && {
        for (const SectorId id : level_.sectors.ids()) moves_.push_back(has_tag(level_, id));
        if (!may_have_scripts(level_)) clear_explained_tags();
        for (const SectorId id : level_.sectors.ids()) {
            const Sector& sector = level_.sectors[id];
            // A script's staircase follows Hexen's stair specials.
            const bool is_step = level_.specials == SpecialStyle::hexen && is_stair_mark(sector.special);
            if (is_step || special_of(level_, sector).value_or(SectorSpecial{}).door != TimedDoor::none)
                moves_[number(id)] = true;
        }
        for (const Line& line : level_.lines) add_special(line);
        for (const Thing& thing : level_.things) add_special(as_line(thing));
        for (const BossAction& action : boss_actions(level_)) {
            if (action.special.moves()) add_targets(action.special, {});
        }
        if (steps_ > max_motions) moves_.assign(moves_.size(), true);
        return std::move(moves_);
    }

private:
    void set(std::span<const SectorId> sectors, bool moves) {
        for (const SectorId sector : sectors) moves_[number(sector)] = moves;
    }

    void clear_explained_tags() {
        std::set<std::int32_t> done = {boss_tag, second_boss_tag};  // these stay the bosses'
        for (const Line& line : level_.lines) {
            const std::optional<LineSpecial> special = special_of(level_, line);
            if (special && special->target == TargetKind::sectors && leaves_heights_alone(level_, line, *special) &&
                done.insert(special->tag).second)
                set(mover_rules_.index().tagged(special->tag), false);
        }
    }

    // It counts even if it would move nothing at the start, for it may once something else has moved.
    void add_special(const Line& line) {
        if (line.special == 0) return;
        const std::optional<LineSpecial> special = special_of(level_, line);
        if (special && leaves_heights_alone(level_, line, *special)) return;
        const std::optional<SectorId> back = level_.sector(line, Facing::back);
        // A script may open the door behind its line, and so may a special of no known effect, such as Strife's locks.
        const bool is_unknown = special && (special->effect == Effect::script || special->effect == Effect::other);
        if (back && (is_unknown || (special && special->target == TargetKind::back_sector)))
            moves_[number(*back)] = true;
        if (level_.specials == SpecialStyle::doom && (!special || is_unknown)) add_tag(doom_tag(line));
        if (special) add_targets(*special, line);
    }

    void add_targets(const LineSpecial& special, const Line& line) {
        if (special.target == TargetKind::sectors) add_tag(special.tag);
        if (special.effect == Effect::stairs || special.effect == Effect::donut) add_followers(special, line);
    }

    void add_tag(std::int32_t tag) {
        if (tags_.insert(tag).second) set(mover_rules_.index().tagged(tag), true);
    }

    void add_followers(const LineSpecial& special, const Line& line) {
        const bool by_tag = special.target == TargetKind::sectors;
        const std::optional<SectorId> back = by_tag ? std::nullopt : level_.sector(line, Facing::back);
        const bool is_new =
            followed_.emplace(special.effect, special.stair_rule, by_tag ? special.tag : 0, back).second;
        if (!is_new || steps_ > max_motions) return;
        const std::vector<SectorId> followers = mover_rules_.followers(special, line, start_);
        steps_ += followers.size();
        set(followers, true);
    }

    const Level& level_;
    MoverRules mover_rules_;
    SectorStates start_;
    std::vector<bool> moves_;
    std::set<std::int32_t> tags_;
    std::set<std::tuple<Effect, StairRule, std::int32_t, std::optional<SectorId>>> followed_;
    std::size_t steps_ = 0;  // past the limit the search gives up, and anything may move
};

}  // namespace

std::vector<bool> sectors_that_may_move(const Level& level) {
    return MoveSearch(level).run();
}

}  // namespace cleave::detail::inline analysis
