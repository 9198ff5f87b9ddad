#include "level/polyobjects.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace cleave {
namespace {

constexpr std::int32_t hexen_anchor = 3000;
constexpr std::int32_t zdoom_anchor = 9300;
constexpr std::int32_t start_line_special = 1;
constexpr std::int32_t explicit_line_special = 5;

struct Parts {
    std::optional<FixedPoint> anchor, start;
    std::optional<LineId> start_line;
    std::vector<LineId> explicit_lines;
};

std::map<std::int32_t, Parts> placed_by_things(const Level& level) {
    // Without Hexen's anchor, 3001 and 3002 are Doom's imp and demon.
    const bool hexen = std::ranges::find(level.things, hexen_anchor, &Thing::type) != level.things.end();
    std::map<std::int32_t, Parts> parts;
    for (const Thing& thing : level.things) {
        if (thing.type == hexen_anchor || thing.type == zdoom_anchor) parts[thing.angle].anchor = thing.at;
        const bool is_hexen_spot = hexen && thing.type > hexen_anchor && thing.type <= hexen_anchor + 2;
        const bool is_zdoom_spot = thing.type > zdoom_anchor && thing.type <= zdoom_anchor + 3;
        if (is_hexen_spot || is_zdoom_spot) parts[thing.angle].start = thing.at;
    }
    return parts;
}

using Place = std::pair<Fixed, Fixed>;

Place place_of(const Level& level, VertexId id) {
    return {level.vertices[id].x, level.vertices[id].y};
}

// From end to start, as the engine does, taking each line out of `leaving`.
std::vector<LineId> follow_loop(const Level& level, LineId first, std::map<Place, LineId>& leaving) {
    std::vector<LineId> loop = {first};
    leaving.erase(place_of(level, level.lines[first].from));
    while (auto next = leaving.extract(place_of(level, level.lines[loop.back()].to))) loop.push_back(next.mapped());
    return loop;
}

}  // namespace

std::vector<Polyobject> find_polyobjects(const Level& level) {
    if (level.specials != SpecialStyle::hexen) return {};
    std::map<std::int32_t, Parts> parts = placed_by_things(level);
    if (parts.empty()) return {};

    std::map<Place, LineId> leaving;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const auto owner = parts.find(line.args[0]);
        if (owner != parts.end() && line.special == explicit_line_special) {
            owner->second.explicit_lines.push_back(id);
        } else if (owner != parts.end() && line.special == start_line_special && !owner->second.start_line) {
            owner->second.start_line = id;
        } else if (line.front) {
            leaving.try_emplace(place_of(level, line.from), id);
        }
    }
    std::vector<Polyobject> found;
    for (const auto& [number, each] : parts) {
        if (!each.anchor || !each.start || (!each.start_line && each.explicit_lines.empty())) continue;
        found.push_back(
            {.number = number,
             .anchor = *each.anchor,
             .start = *each.start,
             .lines = each.start_line ? follow_loop(level, *each.start_line, leaving) : each.explicit_lines});
    }
    return found;
}

}  // namespace cleave
