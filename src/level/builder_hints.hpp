// The tags and specials by which a Doom-format map instructs its node builder. No engine knows them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "game/specials/special_names.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline level {

struct BuilderHints {
    bool precious = false;  // split only as a last resort
    bool blocks_sight = false;
    bool in_blockmap = true;
    bool front_segs = true, back_segs = true;
    // What the segs' stored angle becomes, 65,536 to the turn: this alone, or this added to the true one.
    bool angle_is_absolute = false;
    std::uint16_t angle = 0;
};

// The hints of one level's lines. It points to the level, and is for one thread.
class LineHints {
public:
    // Unless they are `enabled`, no line has any.
    LineHints(const Level& level, bool enabled)
        : level_(&level), enabled_(enabled && level.format == MapFormat::doom) {}

    // Few lines have hints, so this is quick to find none.
    [[nodiscard]] BuilderHints of(const Line& line) const {
        return enabled_ && (line.tag >= first_precious_tag || is_for_builder(line.special)) ? read(line)
                                                                                            : BuilderHints{};
    }

private:
    static constexpr std::int32_t first_precious_tag = 900;
    static constexpr bool is_for_builder(std::int32_t special) {
        return special >= doom_line::Seg_AddDegrees && special <= doom_line::Seg_OmitBoth;
    }

    [[nodiscard]] BuilderHints read(const Line& line) const;
    // Whether the map's own specials use the tag, so that it is not a hint to the builder.
    [[nodiscard]] bool is_in_use(std::int32_t tag) const;

    const Level* level_;
    bool enabled_;
    mutable std::array<std::optional<bool>, 3> in_use_;  // for tags 997 to 999, once a line has asked
};

}  // namespace cleave::detail::inline level
