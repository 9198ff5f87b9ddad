#include "level/polyobjects.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "game/specials/special_names.hpp"
#include "geom/vec2.hpp"

namespace cleave::detail::inline level {
namespace {

constexpr std::int32_t hexen_anchor = 3000;
constexpr std::int32_t zdoom_anchor = 9300;

struct Parts {
    std::vector<ThingId> anchors, starts;
    std::vector<LineId> start_lines, explicit_lines;
    std::vector<LineId> loop;      // from the first of `start_lines`
    std::vector<LineId> branches;  // the other lines that can be reached from it
};

std::map<std::int32_t, Parts> placed_by_things(const Level& level) {
    // Without Hexen's anchor, 3001 and 3002 are Doom's imp and demon.
    const bool hexen =
        level.game == Game::hexen || std::ranges::find(level.things, hexen_anchor, &Thing::type) != level.things.end();
    std::map<std::int32_t, Parts> parts;
    for (const ThingId id : level.things.ids()) {
        const Thing& thing = level.things[id];
        if (thing.type == hexen_anchor || thing.type == zdoom_anchor) parts[thing.angle].anchors.push_back(id);
        const bool is_hexen_spot = hexen && thing.type > hexen_anchor && thing.type <= hexen_anchor + 2;
        const bool is_zdoom_spot = thing.type > zdoom_anchor && thing.type <= zdoom_anchor + 3;
        if (is_hexen_spot || is_zdoom_spot) parts[thing.angle].starts.push_back(id);
    }
    return parts;
}

using PointKey = std::pair<Fixed, Fixed>;

PointKey key_of(const Level& level, VertexId id) {
    return {level.vertices[id].x, level.vertices[id].y};
}

// From end to start, as the engine does, taking each line out of `leaving`.
std::vector<LineId> follow_loop(const Level& level, LineId first, std::map<PointKey, LineId>& leaving) {
    std::vector<LineId> loop = {first};
    leaving.erase(key_of(level, level.lines[first].from));
    while (auto next = leaving.extract(key_of(level, level.lines[loop.back()].to))) loop.push_back(next.mapped());
    return loop;
}

// The two-sided lines that are in no polyobject so far, by both their ends. None unless one of them touches a loop.
std::multimap<VertexId, LineId> possible_branches(const Level& level, const std::map<std::int32_t, Parts>& parts) {
    std::vector<bool> is_taken(level.lines.size()), is_on_loop(level.vertices.size());
    for (const auto& [polyobject, each] : parts) {
        for (const auto* lines : {&each.loop, &each.start_lines, &each.explicit_lines}) {
            for (const LineId id : *lines) is_taken[number(id)] = true;
        }
        for (const LineId id : each.loop)
            is_on_loop[number(level.lines[id].from)] = is_on_loop[number(level.lines[id].to)] = true;
    }
    std::vector<std::pair<VertexId, LineId>> ends;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.front && line.back && !is_taken[number(id)]) ends.insert(ends.end(), {{line.from, id}, {line.to, id}});
    }
    if (std::ranges::none_of(ends, [&](const auto& end) { return is_on_loop[number(end.first)]; })) return {};
    return {ends.begin(), ends.end()};
}

// ZDoom takes every side that leaves a vertex which it has reached, so also a two-sided line drawn the other way.
void add_branches(const Level& level, std::map<std::int32_t, Parts>& parts) {
    std::multimap<VertexId, LineId> leaving = possible_branches(level, parts);
    std::set<LineId> taken;
    for (auto& [polyobject, each] : parts) {
        for (std::vector<LineId> open = each.loop; !open.empty();) {
            const Line& line = level.lines[open.back()];
            open.pop_back();
            for (const VertexId end : {line.from, line.to}) {
                while (const auto next = leaving.extract(end)) {
                    if (!taken.insert(next.mapped()).second) continue;
                    each.branches.push_back(next.mapped());
                    open.push_back(next.mapped());
                }
            }
        }
    }
}

// Hexen's own program follows one closed loop of lines.
bool has_hexens_polyobjects(const Level& level) {
    return level.game == Game::hexen && level.format == MapFormat::hexen;
}

std::map<std::int32_t, Parts> gather_parts(const Level& level) {
    if (level.specials != SpecialStyle::hexen) return {};
    std::map<std::int32_t, Parts> parts = placed_by_things(level);
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.special == zdoom::Polyobj_ExplicitLine) parts[line.args[0]].explicit_lines.push_back(id);
        if (line.special == zdoom::Polyobj_StartLine) parts[line.args[0]].start_lines.push_back(id);
    }
    if (parts.empty()) return {};

    std::map<PointKey, LineId> leaving;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        const bool is_first = line.special == zdoom::Polyobj_StartLine && parts[line.args[0]].start_lines.front() == id;
        if (line.front && !is_first && line.special != zdoom::Polyobj_ExplicitLine)
            leaving.try_emplace(key_of(level, line.from), id);
    }
    for (auto& [number, each] : parts) {
        if (!each.start_lines.empty() && !each.anchors.empty() && !each.starts.empty())
            each.loop = follow_loop(level, each.start_lines.front(), leaving);
    }
    if (!has_hexens_polyobjects(level)) add_branches(level, parts);
    return parts;
}

// How many one-sided lines meet at each vertex.
std::vector<int> walls_at_vertices(const Level& level) {
    std::vector<int> counts(level.vertices.size());
    for (const Line& line : level.lines) {
        for (const VertexId end : {line.from, line.to}) counts[number(end)] += line.back ? 0 : 1;
    }
    return counts;
}

// ZDoom moves the lines that it comes to, whether or not they close. That fails only where it leaves a joined one
// behind.
bool is_open(const Level& level, const Parts& parts, Target target, const std::vector<int>& walls_at) {
    const Line &first = level.lines[parts.loop.front()], &last = level.lines[parts.loop.back()];
    if (key_of(level, last.to) == key_of(level, first.from)) return false;
    const bool is_hexens = has_hexens_polyobjects(level) && target != Target::zdoom;
    // Hexen follows segs, and the back of a lone line leads home.
    if (std::ranges::all_of(parts.loop, [&](LineId id) { return level.lines[id].back.has_value(); }))
        return is_hexens && target != Target::any && parts.loop.size() > 1;
    return is_hexens || walls_at[number(first.from)] > (first.back ? 0 : 1) ||
           walls_at[number(last.to)] > (last.back ? 0 : 1);
}

std::optional<PolyobjectFault::Kind> fault_of(const Level& level, const Parts& parts, Target target,
                                              const std::vector<int>& walls_at) {
    using enum PolyobjectFault::Kind;
    if (parts.start_lines.empty() && parts.explicit_lines.empty()) return no_lines;
    if (parts.starts.empty()) return no_start;
    if (parts.anchors.empty()) return no_anchor;
    if (parts.starts.size() > 1 || parts.anchors.size() > 1 || parts.start_lines.size() > 1) return repeated;
    return !parts.loop.empty() && is_open(level, parts, target, walls_at) ? std::optional(open) : std::nullopt;
}

}  // namespace

FixedPoint Polyobject::placed(FixedPoint drawn) const {
    const auto shift = [](Fixed at, Fixed from, Fixed to) { return static_cast<Fixed>(std::int64_t{at} - from + to); };
    return {shift(drawn.x, anchor.x, start.x), shift(drawn.y, anchor.y, start.y)};
}

FixedPoint centre_of(const Level& level, const Polyobject& polyobject) {
    std::set<VertexId> vertices;
    for (const LineId id : polyobject.lines) vertices.insert({level.lines[id].from, level.lines[id].to});
    Vec2 sum;
    for (const VertexId id : vertices) sum = sum + to_units(polyobject.placed(level.vertices[id]));
    return to_fixed(sum * (1 / static_cast<double>(vertices.size())));
}

std::vector<Polyobject> find_polyobjects(const Level& level) {
    std::vector<Polyobject> found;
    for (const auto& [number, each] : gather_parts(level)) {
        if (each.anchors.empty() || each.starts.empty() || (each.loop.empty() && each.explicit_lines.empty())) continue;
        found.push_back({.number = number,
                         .anchor = level.things[each.anchors.back()].at,
                         .start = level.things[each.starts.back()].at,
                         .lines = each.loop.empty() ? each.explicit_lines : each.loop});
        found.back().lines.insert(found.back().lines.end(), each.branches.begin(), each.branches.end());
    }
    return found;
}

std::vector<PolyobjectFault> find_polyobject_faults(const Level& level, Target target) {
    const std::map<std::int32_t, Parts> parts = gather_parts(level);
    if (parts.empty()) return {};
    const std::vector<int> walls_at = walls_at_vertices(level);
    std::vector<PolyobjectFault> faults;
    for (const auto& [number, each] : parts) {
        const std::optional<PolyobjectFault::Kind> kind = fault_of(level, each, target, walls_at);
        if (!kind) continue;
        PolyobjectFault fault{*kind, number, each.anchors,
                              each.start_lines.empty() ? each.explicit_lines : each.start_lines};
        fault.things.insert(fault.things.end(), each.starts.begin(), each.starts.end());
        faults.push_back(std::move(fault));
    }
    return faults;
}

}  // namespace cleave::detail::inline level
