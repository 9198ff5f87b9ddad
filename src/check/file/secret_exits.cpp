#include <fmt/core.h>

#include <algorithm>

#include "analysis/movers/movers.hpp"
#include "check/file/file_checks.hpp"
#include "check/file/loaded_names.hpp"
#include "check/phrases.hpp"
#include "game/definitions.hpp"
#include "level/lines.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline check {
namespace {

std::vector<LineId> lines_with_effect(const Level& level, Effect effect) {
    std::vector<LineId> lines;
    for (const LineId id : level.lines.ids()) {
        const std::optional<LineSpecial> special = special_of(level, level.lines[id]);
        if (special && special->effect == effect) lines.push_back(id);
    }
    return lines;
}

bool has_ordinary_exit(const Level& level) {
    const auto is_exit = [](const BossAction& action) {
        return action.special.effect == Effect::exit && !action.is_accidental;
    };
    return !lines_with_effect(level, Effect::exit).empty() || std::ranges::any_of(boss_actions(level), is_exit) ||
           std::ranges::any_of(level.sectors, [&](const Sector& sector) {
               const SectorSpecial special = special_of(level, sector).value_or(SectorSpecial{});
               return special.ends_level && !special.ends_secretly;
           });
}

struct SecretExitFault {
    std::string cause;
    bool breaks_play = false;
};

// For a map whose secret exit no MAPINFO directs. `is_by_slot` says that the engine goes by the slot alone.
std::optional<SecretExitFault> fault_of_slot(const Level& level, const LoadOrder& files, bool is_by_slot,
                                             bool has_iwad) {
    const MapOrder& order = level.definitions().map_order;
    const std::string secret = secret_level_of(order, level.name());
    const std::string successor = successor_in_game(order, level.name(), false);
    if (secret.empty() && (!is_by_slot || successor.empty()))
        return SecretExitFault{
            "this slot has no secret level. A port takes it for an ordinary exit, or starts a map again"};
    const std::map<std::string, std::size_t> maps = loaded_maps(files);
    const auto own = maps.find(level.name());
    if (!secret.empty()) {
        if (!has_iwad || own == maps.end() || maps.contains(secret)) return std::nullopt;
        // Doom II does without MAP31, as its German edition must.
        const bool stops = is_by_slot && secret != "MAP31";
        return SecretExitFault{fmt::format("{} is in none of the loaded files. {}", secret,
                                           stops ? "The engine will stop" : "It may act as an ordinary exit"),
                               stops};
    }
    const auto next = maps.find(successor);
    const bool bars_next =
        own != maps.end() && next != maps.end() && next->second == own->second && !has_ordinary_exit(level);
    return SecretExitFault{"this slot has no secret level. The engine will start this map again, or the first",
                           bars_next};
}

}  // namespace

void check_secret_exits(const Level& level, const LoadOrder& files, Target target, bool has_iwad, Findings& findings) {
    if (level.game == Game::hexen || level.game == Game::strife) return;
    const std::vector<LineId> lines = lines_with_effect(level, Effect::secret_exit);
    if (lines.empty()) return;
    const MapInfos& infos = level.definitions().map_infos;
    const bool is_zdoom = target == Target::any || target == Target::zdoom;
    const MapInfo info = is_zdoom                 ? infos.of(level.name())
                         : target == Target::boom ? infos.in_umapinfo(level.name())
                                                  : MapInfo{};
    // Either exit of these ends the game.
    const bool is_last = level.name() == "MAP30" || (level.game == Game::doom && level.name().ends_with("M8"));
    if (!info.secret_next.empty() || is_last) return;

    std::optional<SecretExitFault> fault = fault_of_slot(level, files, !is_zdoom && info.next.empty(), has_iwad);
    if (!fault) return;
    findings.push_back(
        {.code = "no-secret-level",
         .kind = error_if(fault->breaks_play && has_iwad),
         .message = fmt::format("{} a secret exit, but {}. Make it an ordinary exit, or give it a secret level.",
                                which_have("Line", lines), fault->cause),
         .at = midpoint(level, lines.front()),
         .lines = lines});
}

}  // namespace cleave::detail::inline check
