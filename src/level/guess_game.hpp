#pragma once

#include <array>
#include <optional>
#include <set>

#include "level/level.hpp"

namespace cleave::detail::inline level {

// A guess from a level's namespace, flats and name, for when no file says.
Game guess_game(const Level& level);

// The same from several levels together, and from their things too.
class GameEvidence {
public:
    void add(const Level& level);
    void add_without_things(const Level& level);
    // For a mod that names its own sky flat, which may be any game's.
    void forget_skies() { skies_ = {}; }

    // `doom2` stands for both Dooms. Nothing if the levels do not show it.
    [[nodiscard]] std::optional<Game> game() const;

private:
    using ByGame = std::array<std::size_t, games.size()>;

    [[nodiscard]] ByGame unknown_things() const;

    std::size_t levels_ = 0, episode_levels_ = 0, sectors_ = 0;
    ByGame namespaces_{}, skies_{};  // counts of levels
    ByGame flats_{};                 // counts of sectors
    std::set<std::int32_t> things_;
};

}  // namespace cleave::detail::inline level
