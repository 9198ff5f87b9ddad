// Which frame an animated texture or flat shows at a tic, and what a switch turns into.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "art/art.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline viewer {

// From the game's own tables, ANIMATED, SWITCHES and ANIMDEFS. Damaged entries are skipped.
class TextureAnimations {
public:
    struct Frame {
        TextureId picture{};
        std::int64_t until = 0;  // tics from the start of the cycle
    };

    TextureAnimations(const Level& level, const Art& art);

    // The level's names under their own ids, then every frame and switch texture that they can turn into.
    [[nodiscard]] const Table<TextureId, std::string>& names() const { return names_; }

    // One cycle, as this texture shows it from tic 0. Empty if it is not animated.
    [[nodiscard]] std::span<const Frame> wall_frames(TextureId wall) const { return entries_[wall].as_wall; }
    [[nodiscard]] std::span<const Frame> flat_frames(TextureId flat) const { return entries_[flat].as_flat; }

    [[nodiscard]] TextureId wall_at(TextureId wall, double tic) const;
    [[nodiscard]] TextureId flat_at(TextureId flat, double tic) const;

    // A switch's other texture; `none` if it is not a switch.
    [[nodiscard]] TextureId switch_partner(TextureId wall) const { return entries_[wall].switch_partner; }

private:
    struct Entry {
        std::vector<Frame> as_wall, as_flat;
        TextureId switch_partner{};
    };
    Table<TextureId, std::string> names_;
    Table<TextureId, Entry> entries_;
};

}  // namespace cleave::detail::inline viewer
