// What the route search tries only when all else has left something out, and what it cannot rule out even then.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "analysis/route/search.hpp"

namespace cleave::detail::inline analysis {
namespace {

bool changes_floor_flat(const Level& level, const Line& line) {
    using namespace zdoom;
    const auto [special, args] = hexen_style_special(level, line);
    return (special == Generic_Floor && (args[4] & 3) != 0) ||
           is_any_of(special, {Floor_TransferTrigger, Floor_TransferNumeric, Plat_RaiseAndStayTx0, Plat_UpByValueStayTx,
                               Floor_RaiseByValueTxTy, Floor_LowerToLowestTxTy});
}

// A staircase goes on to a neighbour with the same flat, and the search knows only the flats at the start.
std::optional<LineId> stairs_by_changing_flat(const NavMesh& nav, std::span<const TriggerId> activated) {
    std::set<std::int32_t> changing, tried;
    for (const Line& line : nav.level.lines) {
        if (line.special != 0 && changes_floor_flat(nav.level, line))
            changing.insert(special_of(nav.level, line).value_or(LineSpecial{}).tag);
    }
    changing.erase(0);
    const auto changes = [&](SectorId sector) { return changing.contains(nav.level.sectors[sector].tag); };
    const SectorStates start = start_states(nav.level);
    for (const TriggerId id : changing.empty() ? std::span<const TriggerId>() : activated) {
        const auto& [line, special] = nav.triggers[id];
        if (special.effect != Effect::stairs || !tried.insert(special.tag).second) continue;
        for (const SectorId step : nav.mover_rules.followers(special, nav.level.lines[line], start)) {
            if (changes(step) || std::ranges::any_of(nav.mover_rules.index().neighbours(step), changes)) return line;
        }
    }
    return std::nullopt;
}

}  // namespace

void RouteSearch::try_last_resorts() {
    if (!has_start_) return;
    is_last_resort_ = true;
    only_likely_ = false;
    player_.walk.squeeze();
    player_.improve({.forward = JumpSpeed::fastest}, CauseId::start);
    do {
        run();
    } while (!gave_up() && (use_tags_of_0() || meet_arch_vile() || teleport_in_mid_air() || slide_as_corpse()));
}

bool RouteSearch::use_tags_of_0() {
    const std::vector<CausedTrigger> untagged = std::exchange(untagged_, {});
    for (const auto& [trigger, cause] : untagged) {
        const auto& [line, special] = nav_.triggers[trigger];
        if (special.engine == Engine::original && !gave_up())
            ranges_.activate_untagged(special, nav_.level.lines[line], cause);
    }
    return !untagged.empty();
}

// The boss brain's cubes may bring one.
bool RouteSearch::meet_arch_vile() {
    constexpr double thrown_up = 10;  // units a tic
    for (const ThingId id : nav_.level.things.ids()) {
        if (is_thrown_ || !(nav_.is_class(id, "Archvile") || nav_.is_class(id, "BossTarget")) || !is_there(id) ||
            !meets(id))
            continue;
        player_.improve({.up = thrown_up}, CauseId::start);
        is_thrown_ = true;
        return true;
    }
    return false;
}

// The height above the floor is found to within a factor of two, and rounded up.
bool RouteSearch::teleport_in_mid_air() {
    constexpr double least = 8, most = 65536;
    bool is_new = false;
    for (const TriggerId id : activated_) {
        const LineId line = nav_.triggers[id].line;
        const std::optional<SectorId> front = nav_.level.sector(nav_.level.lines[line], Facing::front);
        if (!front || gave_up() || !keeps_height(nav_.level, line)) continue;
        double above = least;
        while (above < most && player_.can_fly_over(line, ranges_.opening(*front).floor + above)) above *= 2;
        budget_.spend(destinations_.of(id).size());
        for (const HalfEdgeId exit : above > least ? destinations_.of(id) : std::span<const HalfEdgeId>()) {
            if (const std::optional<SectorId>& sector = nav_.sector(exit))
                is_new |= ranges_.allow_arrival_above(*sector, above);
        }
    }
    return is_new;
}

// A death exit: the corpse of a doll or of the player is a quarter as high, and a conveyor takes it over the exit line.
bool RouteSearch::slide_as_corpse() {
    if (exit_ || std::exchange(is_dead_, true)) return false;
    for (const HalfEdgeId side : nav_.mesh.halves()) {
        const std::optional<SectorId>& sector = nav_.sector(side);
        if (sector && walk().is_at(side) && nav_.pushes[number(*sector)]) dolls().walk.arrive(side, walk().cause(side));
    }
    if (dolls_) dolls_->walk.squeeze(player_height / 4);
    return dolls_.has_value();
}

std::optional<std::string> RouteSearch::doubt() const {
    if (nav_.unknown) return nav_.unknown->reason;
    if (gave_up()) return "it has too many ways to try";
    for (const ActionFinder* finder : {&player_, dolls_ ? &*dolls_ : nullptr}) {
        if (const OptionalId<EdgeId> leak = finder != nullptr ? finder->walk.leak() : OptionalId<EdgeId>())
            return fmt::format("line {} leads out of its sectors", number(nav_.regions.along_edge[*leak].front().line));
    }
    const std::optional<LineId> stairs = exit_ ? std::nullopt : stairs_by_changing_flat(nav_, activated_);
    return stairs ? std::optional(fmt::format("line {} builds stairs beside a flat that changes", number(*stairs)))
                  : std::nullopt;
}

}  // namespace cleave::detail::inline analysis
