#include "analysis/movers/movers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "art/art.hpp"
#include "base/sort_distinct.hpp"

namespace cleave::detail::inline analysis {
namespace {

bool moves_by_texture(const std::optional<LineSpecial>& special) {
    const auto does = [](const std::optional<PlaneMove>& move) {
        return move && move->destination == MoveDestination::by_texture;
    };
    return special && (does(special->floor) || does(special->ceiling));
}

// Those that do the same are worked out once, however many there are.
class MoverCollector {
public:
    explicit MoverCollector(const MoverRules& mover_rules)
        : mover_rules_(mover_rules), start_(start_states(mover_rules.level())) {}

    // Null if the line moves nothing.
    Mover* mover_of(const Line& line, Mover::Cause cause) {
        const Level& level = mover_rules_.level();
        const std::optional<LineSpecial> special = special_of(level, line);
        if (!special || !special->moves()) return nullptr;
        std::optional<SectorId> beside;
        if (special->target == TargetKind::back_sector) {
            beside = level.sector(line, Facing::back);
        } else if (special->floor && special->floor->destination == MoveDestination::front_floor) {
            beside = level.sector(line, Facing::front);
        }
        const std::int32_t tag = special->target == TargetKind::sectors ? special->tag : 0;
        const auto [known, is_new] = indices_.try_emplace({cause, line.special, tag, line.args, beside});
        if (is_new) known->second = add(cause, mover_rules_.motions(*special, line, start_));
        return known->second ? &movers[*known->second] : nullptr;
    }

    std::optional<std::size_t> add(Mover::Cause cause, std::vector<Motion> motions) {
        if (motions.empty()) return std::nullopt;
        count_ += motions.size();
        if (count_ > max_motions)
            throw Error(mover_rules_.level().origin,
                        fmt::format("the specials start more than {} motions", max_motions));
        movers.push_back({.cause = cause, .motions = std::move(motions)});
        return movers.size() - 1;
    }

    [[nodiscard]] const SectorStates& start() const { return start_; }

    std::vector<Mover> movers;

private:
    using Key = std::tuple<Mover::Cause, std::int32_t, std::int32_t, SpecialArgs, std::optional<SectorId>>;
    const MoverRules& mover_rules_;
    SectorStates start_;
    std::map<Key, std::optional<std::size_t>> indices_;
    std::size_t count_ = 0;
};

}  // namespace

MapBosses level_bosses(const Level& level) {
    std::vector<std::int32_t> types;
    types.reserve(level.things.size());
    for (const Thing& thing : level.things) types.push_back(thing.type);
    sort_distinct(types);
    return map_bosses(level.definitions(), level.game, level.name(), level.specials, types);
}

std::vector<BossAction> boss_actions(const Level& level) {
    return level_bosses(level).actions;
}

TextureHeights texture_heights(const Level& level, const Art& art) {
    const auto by_line = [&](const Line& line) {
        return line.special != 0 && moves_by_texture(special_of(level, line));
    };
    if (std::ranges::none_of(level.lines, by_line) && std::ranges::none_of(level.things, by_line, as_line) &&
        std::ranges::none_of(boss_actions(level), moves_by_texture, &BossAction::special))
        return {};
    Table<TextureId, double> heights{std::vector<double>(level.textures.size())};
    for (const Side& side : level.sides) {
        for (const TextureId texture : {side.upper, side.lower}) {
            if (texture != TextureId::none && heights[texture] == 0)
                heights[texture] = height_as_wall(art, level.textures[texture]);
        }
    }
    return [heights = std::move(heights)](TextureId texture) { return heights[texture]; };
}

std::vector<Mover> find_movers(const MoverRules& mover_rules) {
    using enum Mover::Cause;
    const Level& level = mover_rules.level();
    MoverCollector all(mover_rules);
    for (const LineId id : level.lines.ids()) {
        if (Mover* mover = all.mover_of(level.lines[id], lines)) mover->lines.push_back(id);
    }
    for (const ThingId id : level.things.ids()) {
        const Thing& thing = level.things[id];
        if (Mover* mover = all.mover_of(as_line(thing), things)) mover->things.push_back(id);
    }
    for (const BossAction& action : boss_actions(level)) {
        if (action.special.moves() && !action.is_accidental)
            all.add(boss, mover_rules.motions(action.special, {}, all.start()));
    }
    for (const SectorId id : level.sectors.ids()) {
        if (const std::optional<Motion> motion = mover_rules.timed_door(id, all.start())) all.add(timer, {*motion});
    }
    return std::move(all.movers);
}

std::vector<Mover> find_movers(const Level& level, TextureHeights heights) {
    return find_movers(MoverRules(level, {.texture_height = std::move(heights)}));
}

Groups<SectorId, SectorMotion> motions_by_sector(const Level& level, const std::vector<Mover>& movers) {
    std::vector<std::pair<SectorId, SectorMotion>> members;
    for (const Mover& mover : movers) {
        for (const Motion& motion : mover.motions) members.push_back({motion.sector, {&mover, &motion}});
    }
    return {level.sectors.size(), members};
}

}  // namespace cleave::detail::inline analysis
