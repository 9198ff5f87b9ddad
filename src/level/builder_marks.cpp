#include "level/builder_marks.hpp"

namespace cleave {

BuilderMarks read_marks(const Line& line) {
    const auto degrees =
        static_cast<std::uint16_t>((static_cast<std::int16_t>(line.tag) % 360 + 360) % 360 * 8192 / 45);
    const auto steps = static_cast<std::uint16_t>(line.tag);
    switch (line.special) {
        case 1080:
            return {.angle = degrees};
        case 1081:
            return {.angle_is_absolute = true, .angle = degrees};
        case 1082:
            return {.angle = steps};
        case 1083:
            return {.angle_is_absolute = true, .angle = steps};
        case 1084:
            return {.back_segs = false};
        case 1085:
            return {.front_segs = false};
        case 1086:
            return {.front_segs = false, .back_segs = false};
        default:
            break;
    }
    if (line.tag < 997 || line.tag > 999) return {.precious = line.tag >= 900};
    // With a special, the tag names that special's sectors.
    if (line.special != 0) return {};
    return {.blocks_sight = line.tag == 997,
            .in_blockmap = line.tag != 999,
            .front_segs = line.tag != 998,
            .back_segs = line.tag != 998};
}

}  // namespace cleave
