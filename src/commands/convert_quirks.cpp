#include "commands/convert_quirks.hpp"

#include <fmt/core.h>

#include <set>

#include "analysis/movers/movers.hpp"
#include "base/text.hpp"
#include "game/definitions.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline commands {
namespace {

// GZDoom translates a Doom-style special in UDMF without looking at its line's flags.
std::set<LineId> secret_doors(const Level& level) {
    constexpr std::uint32_t used_by_monsters = mask(LineFlag::player_uses, LineFlag::monsters_activate);
    std::set<LineId> doors;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (!line.has(LineFlag::secret) || line.special >= doom_line::first_generalized) continue;
        const std::optional<Action> action = level.definitions().specials.zdoom_action_of(line.special);
        if (action && (action->trigger & used_by_monsters) == used_by_monsters) doors.insert(id);
    }
    return doors;
}

std::set<SectorId> dropping_floors(const Level& level) {
    constexpr double outruns_things = 9;  // units a tic
    std::set<SectorId> sectors;
    for (const Mover& mover : find_movers(level)) {
        for (const Motion& motion : mover.motions) {
            if (motion.plane == SectorPlane::floor && motion.to < motion.from && motion.speed >= outruns_things)
                sectors.insert(motion.sector);
        }
    }
    return sectors;
}

}  // namespace

Diagnostics quirks_of_conversion(const Level& before, const Level& after) {
    Diagnostics warnings;
    const auto warn = [&](const auto& items, std::string_view noun, std::string_view change) {
        if (items.empty()) return;
        warnings.push_back(warning_at("plays-differently", before.origin,
                                      fmt::format("in GZDoom, {}: {}, such as {} {}", change,
                                                  counted(items.size(), noun), noun, number(*items.begin()))));
    };
    const bool is_doom_style = after.specials == SpecialStyle::doom;
    if (before.specials != after.specials) {
        warn(dropping_floors(after), "sector",
             is_doom_style ? "a floor that drops at once now takes its things along"
                           : "a floor that drops at once now lets its things fall");
    } else if (is_doom_style) {
        warn(secret_doors(after), "line",
             after.format == MapFormat::udmf ? "monsters can now open secret doors, which UDMF cannot prevent"
                                             : "monsters can no longer open secret doors");
    }
    return warnings;
}

}  // namespace cleave::detail::inline commands
