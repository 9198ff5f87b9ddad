#pragma once

#include "analysis/route/reach.hpp"
#include "check/check_level.hpp"
#include "game/definitions.hpp"
#include "support/art_wad.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {

using enum FindingKind;
using Kinds = std::vector<FindingKind>;

constexpr int imp = 3001, medikit = 2012, barrel = 2035;

// A hall with a start, and art for it.
struct Hall : Sketch {
    SectorId hall = room(box(0, 0, 512, 512));
    Wad wad = art_wad({{"WALL"}, {"SHORT", 64, 72}, {"GRATE", 64, 128, true}, {"SW1STONE"}}, {"FLOOR", "CEILING"});
    CheckOptions options;
    std::optional<Game> guessed_art;

    Hall() { put({32, 32}, 1); }

    Thing& put(Vec2 at, int type) {
        Thing& added = level.things[thing(at, type)];
        added.flags = every_skill;
        return added;
    }
    void add_text(LumpName name, std::string_view text) {
        wad.lumps.push_back(make_lump(name, ByteBuffer(text.begin(), text.end())));
    }
    // A room to the east whose floor is 24 higher, and the side that shows the step.
    Side& step(const Look& look = {.floor = 24}) {
        room(box(512, 0, 640, 512), look);
        return side_along({512, 512}, {512, 0});
    }
    Side& west_wall() { return side_along({0, 0}, {0, 512}); }
    // The west wall, as a switch for the sectors with tag 7.
    Line& wall_switch(int special) {
        Line& line = line_between({0, 0}, {0, 512});
        line.special = special;
        line.tag = 7;
        return line;
    }
    // A room apart from the hall, whose first line controls the sectors with tag 7.
    Line& control(int special, const Look& look) {
        room(box(-200, 0, -100, 100), look);
        Line& line = line_between({-200, 0}, {-200, 100});
        line.special = special;
        line.tag = 7;
        return line;
    }

    [[nodiscard]] Findings found(Code code) const {
        const Art art(load_order_of({wad}));
        Level played = level;
        played.mod_definitions = read_definitions(level.game, art.files());
        Findings all = check_level(played, art, nullptr, options, guessed_art);
        std::erase_if(all, [&](const Finding& each) { return each.code != code; });
        return all;
    }
    [[nodiscard]] Kinds kinds(Code code) const {
        Kinds result;
        for (const Finding& each : found(code)) result.push_back(each.kind);
        return result;
    }
    [[nodiscard]] Access access(SectorId id) const { return find_reach(level, find_regions(level)).sectors[id]; }
};

}  // namespace cleave::detail::test
