#include "limits/play/savegame_size.hpp"

#include <algorithm>

#include "game/specials/special_names.hpp"

namespace cleave::detail::inline limits {
namespace {

// In bytes.
struct SaveLayout {
    std::size_t buffer, header, player, sector, line, side, object, door;
    std::size_t alignment;  // of the player and of each thinker
    std::int32_t players;
};

constexpr SaveLayout save_layout(Game game) {
    if (game == Game::heretic) return {0x30000, 50, 458, 14, 6, 10, 170, 40, 1, 4};
    if (game == Game::strife) return {0x2C000, 20, 1025, 10, 4, 6, 155, 48, 4, 8};
    return {0x2C000, 50, 280, 14, 6, 10, 154, 40, 4, 4};
}

// Of the thinker that a sector's special starts. The flicker of 17 is never saved.
std::size_t saved_thinker_size(const SaveLayout& layout, std::int32_t special) {
    constexpr std::size_t flash_or_strobe = 36, glow = 28;
    if (is_any_of(special, {1, 2, 3, 4, 12, 13})) return flash_or_strobe;
    if (is_any_of(special, {10, 14})) return layout.door;
    return special == 8 ? glow : 0;
}

std::size_t saved_objects(const Level& level, int skill) {
    // Heretic's ambient sounds and boss spots are no objects, and of all its maces at most one appears.
    constexpr SpecialRange heretic_spots[] = {{56}, {1200, 1299}};
    constexpr std::int32_t mace = 2002;
    const auto flag = static_cast<ThingFlag>(number(ThingFlag::skill1) << (skill - 1));
    const bool is_heretic = level.game == Game::heretic;
    std::size_t count = 0;
    bool has_mace = false;
    for (const Thing& thing : level.things) {
        if (thing.type == first_player_start) ++count;
        if (thing.type <= save_layout(level.game).players || thing.type == deathmatch_start) continue;
        if (!thing.has(flag) || thing.has(ThingFlag::not_single)) continue;
        if (is_heretic && thing.type == mace) {
            has_mace = true;
        } else if (!is_heretic || !in_ranges(heretic_spots, thing.type)) {
            ++count;
        }
    }
    return count + (has_mace ? 1 : 0);
}

}  // namespace

std::optional<std::size_t> savegame_size(const Level& level, int skill) {
    if (level.game == Game::hexen) return std::nullopt;
    const SaveLayout layout = save_layout(level.game);
    const auto aligned = [&](std::size_t at) {
        return (at + layout.alignment - 1) / layout.alignment * layout.alignment;
    };
    std::size_t size = aligned(layout.header) + layout.player + level.sectors.size() * layout.sector;
    for (const Line& line : level.lines)
        size += layout.line + (line.front ? layout.side : 0) + (line.back ? layout.side : 0);
    // A byte gives each thinker's class, another ends each of the two lists, and a third the file.
    for (std::size_t left = saved_objects(level, skill); left > 0; --left) size = aligned(size + 1) + layout.object;
    ++size;
    for (const Sector& sector : level.sectors) {
        if (const std::size_t thinker = saved_thinker_size(layout, sector.special)) size = aligned(size + 1) + thinker;
    }
    return size + 2;
}

void add_savegame_limit(const Level& level, PassedPlayLimits& passed) {
    PassedPlayLimit found{.kind = PlayLimit::savegame, .limit = save_layout(level.game).buffer};
    for (const int skill : {1, 2, 3, 4, 5}) {
        const std::size_t size = savegame_size(level, skill).value_or(0);
        if (size > found.limit) found.skills.push_back(skill);
        found.count = std::max(found.count, size);
    }
    if (!found.skills.empty()) passed.push_back(std::move(found));
}

}  // namespace cleave::detail::inline limits
