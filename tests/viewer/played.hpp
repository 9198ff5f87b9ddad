// Plays a sketched level, a tic at a time.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "nodes/build_tree.hpp"
#include "support/sketch.hpp"
#include "viewer/sim/playthrough.hpp"

namespace cleave::detail::test {

inline constexpr Controls walking{.forward = 1};
inline constexpr Controls running{.forward = 1, .run = true};

inline Tree tree_to_play(const Level& level) {
    ThreadPool pool(1);
    return build_tree(level, {}, pool);
}

struct Played {
    explicit Played(Level drawn, int skill = 3)
        : level(std::move(drawn)), tree(tree_to_play(level)), play(level, tree, Art(), skill) {}

    // All that was reported meanwhile.
    TicReport hold(const Controls& controls, int tics) {
        TicReport all;
        for (int tic = 0; tic < tics; ++tic) {
            const TicReport one = play.tick(controls);
            all.messages.insert(all.messages.end(), one.messages.begin(), one.messages.end());
            all.exit = std::max(all.exit, one.exit);
        }
        return all;
    }
    // On the floor of the sector that is physically there.
    void stand_at(double x, double y, double degrees) {
        play.place({{x, y}, 0, degrees});
        const double floor = play.world().now().heights[play.sector().value()].floor;
        play.place({{x, y}, floor + view_height, degrees});
    }
    [[nodiscard]] const Body& body() const { return play.body(); }
    [[nodiscard]] Vec2 at() const { return body().at; }

    Level level;
    Tree tree;
    Playthrough play;
};

// Rooms 256 square in a row from west to east, with the player in the middle of the first, facing east.
inline Sketch row_of_rooms(const std::vector<Look>& looks) {
    Sketch sketch;
    double west = 0;
    for (const Look& look : looks) {
        sketch.room(box(west, 0, west + 256, 256), look);
        west += 256;
    }
    sketch.thing({128, 128});
    return sketch;
}

inline Line& border_at(Sketch& sketch, double x) {
    return sketch.line_between({x, 256}, {x, 0});
}

inline void add_item(Sketch& sketch, Vec2 at, int type) {
    sketch.level.things[sketch.thing(at, type)].flags = every_skill;
}

}  // namespace cleave::detail::test
