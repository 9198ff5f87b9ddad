#include "nodes/blockmap/extra_lines.hpp"

#include <algorithm>

#include "level/builder_hints.hpp"
#include "level/polyobjects.hpp"

namespace cleave::detail::inline nodes {
namespace {

// PIT_AddLineIntercepts takes a line to be endless for a trace of up to 16 units, such as a slide along a wall. The
// trace may start a unit aside. Even an extension that runs behind a wall changes slides.
constexpr std::int64_t short_trace = 17;
// P_InterceptVector overflows, and so may put a hit anywhere, once a line's length times its distance from the shooter
// passes 2^23. With a shot's 2,048 units, these two stay below that. They also keep few the lines past a shot's end,
// which take up intercepts.
constexpr std::int64_t longest_extra_line = 2048, farthest_extra_line = 512;

BlockBox grown(const BlockBox& box, std::int64_t by) {
    return {box.left - by, box.bottom - by, box.right + by, box.top + by};
}

// Whether a ray gets to the range from `low` to `high` on one axis.
bool ray_reaches(std::int64_t from, std::int64_t step, std::int64_t low, std::int64_t high) {
    return (from <= high || step < 0) && (from >= low || step > 0);
}

}  // namespace

ExtraLines::ExtraLines(const Level& level, bool honour_marks) {
    const LineHints marks(level, honour_marks);
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const Vertex from = level.vertices[line.from], to = level.vertices[line.to];
        Span span{.x = from.x >> 16, .y = from.y >> 16};
        span.dx = (to.x >> 16) - span.x;
        span.dy = (to.y >> 16) - span.y;
        // The original engine reads line 0 first in every block as it is, so only ports have anything to lose by it.
        span.is_ordered = line.special != 0 && number(id) != 0;
        const bool is_long = span.dx * span.dx + span.dy * span.dy > longest_extra_line * longest_extra_line;
        span.is_barred = span.is_ordered || (is_long && number(id) != 0) || !marks.of(line).in_blockmap ||
                         (span.dx == 0 && span.dy == 0) || (!line.front && !line.back);
        lines_.add(span);
    }
    for (const Polyobject& polyobject : find_polyobjects(level)) {
        for (const LineId id : polyobject.lines) lines_[id].is_barred = true;  // they may come to point anywhere
    }
}

bool ExtraLines::is_harmless(LineId id, const BlockBox& blocks) const {
    const Span& line = lines_[id];
    if (line.is_barred) return false;
    const std::int64_t end_x = line.x + line.dx, end_y = line.y + line.dy;
    // Measured from the box's far edges, so that it holds for every block.
    const BlockBox close = grown({blocks.right, blocks.top, blocks.left, blocks.bottom}, farthest_extra_line);
    if (number(id) != 0 && (std::max(line.x, end_x) < close.left || std::min(line.x, end_x) > close.right ||
                            std::max(line.y, end_y) < close.bottom || std::min(line.y, end_y) > close.top))
        return false;

    const BlockBox box = grown(blocks, short_trace);
    const auto side = [&](std::int64_t x, std::int64_t y) { return (x - line.x) * line.dy - (y - line.y) * line.dx; };
    const auto [least, most] = std::minmax(
        {side(box.left, box.bottom), side(box.left, box.top), side(box.right, box.bottom), side(box.right, box.top)});
    if (least > 0 || most < 0) return true;
    const auto ray_hits = [&](std::int64_t x, std::int64_t y, std::int64_t way) {
        return ray_reaches(x, way * line.dx, box.left, box.right) && ray_reaches(y, way * line.dy, box.bottom, box.top);
    };
    return !ray_hits(end_x, end_y, 1) && !ray_hits(line.x, line.y, -1);
}

}  // namespace cleave::detail::inline nodes
