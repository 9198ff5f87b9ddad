// The tags and specials by which a Doom-format map instructs its node builder. No engine knows them.
#pragma once

#include <cstdint>

#include "level/level.hpp"

namespace cleave {

struct BuilderMarks {
    bool precious = false;  // split only as a last resort
    bool blocks_sight = false;
    bool in_blockmap = true;
    bool front_segs = true, back_segs = true;
    // What the segs' stored angle becomes, 65,536 to the turn: this alone, or this added to the true one.
    bool angle_is_absolute = false;
    std::uint16_t angle = 0;
};

// Whether the line has marks at all. Nearly none has, so this comes first in hot loops.
inline bool is_marked(const Level& level, const Line& line) {
    return level.format == MapFormat::doom && (line.tag >= 900 || (line.special >= 1080 && line.special <= 1086));
}

BuilderMarks read_marks(const Line& line);

inline BuilderMarks builder_marks(const Level& level, const Line& line, bool honoured) {
    return honoured && is_marked(level, line) ? read_marks(line) : BuilderMarks{};
}

}  // namespace cleave
