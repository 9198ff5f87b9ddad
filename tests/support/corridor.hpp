#pragma once

#include "analysis/route/route.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {

namespace thing_type {
constexpr int blue_card = 5, red_card = 13, yellow_card = 6, destination = 14, zombie = 3004, cacodemon = 3005;
}  // namespace thing_type

// Rooms 256 wide in a row from west to east, the first with the start. Each has the start of its west wall at `east`
// as it was when the room was added.
struct Corridor : Sketch {
    double east = 0;
    SectorId first = add(256);

    Corridor() { put({40, 128}, 1); }

    SectorId add(double length, const Look& look = {.ceiling = 512}, int tag = 0) {
        const SectorId added = room(box(east, 0, east + length, 256), look);
        level.sectors[added].tag = tag;
        east += length;
        return added;
    }
    // Whose front faces west.
    Line& line_at(double x, int special, int tag = 0) { return set(line_between({x, 256}, {x, 0}), special, tag); }
    // The north wall of the first room.
    Line& first_switch(int special, int tag) { return set(line_between({0, 256}, {256, 256}), special, tag); }
    SectorId add_door(int special, int tag = 0) {
        const SectorId door = add(16, {.ceiling = 0}, tag);
        line_at(east - 16, special);
        return door;
    }
    // A last room, with the exit switch on its far wall.
    SectorId finish(double floor = 0) {
        const SectorId last = add(256, {.floor = floor, .ceiling = 512});
        line_at(east, 11);
        return last;
    }
    Thing& put(Vec2 at, int type, std::uint32_t flags = every_skill) {
        Thing& added = level.things[thing(at, type)];
        added.flags = flags;
        return added;
    }
    static Line& set(Line& line, int special, int tag) {
        line.special = special;
        line.tag = tag;
        return line;
    }

    [[nodiscard]] Route route(int skill = 4) const { return find_route(level, find_regions(level), skill); }
    [[nodiscard]] bool can_finish(int skill = 4) const { return route(skill).verdict == Verdict::finishable; }
    [[nodiscard]] std::string stop(int skill = 4) const { return route(skill).stop.value_or(RouteStop{}).text; }
    [[nodiscard]] std::vector<StepKind> step_kinds() const {
        std::vector<StepKind> kinds;
        for (const RouteStep& step : route().steps) kinds.push_back(step.kind);
        return kinds;
    }
};

}  // namespace cleave::detail::test
