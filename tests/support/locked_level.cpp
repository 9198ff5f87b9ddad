#include "support/locked_level.hpp"

namespace cleave::detail::test {

Level locked_level() {
    constexpr int blue_door = 26, exit_switch = 11, blue_card = 5;
    Sketch sketch;
    sketch.room(box(0, 0, 512, 256));
    sketch.room(box(512, 0, 528, 256), {.ceiling = 0});
    sketch.room(box(528, 0, 1024, 256));
    sketch.line_between({512, 256}, {512, 0}).special = blue_door;
    sketch.line_between({1024, 256}, {1024, 0}).special = exit_switch;
    sketch.thing({64, 128});
    const ThingId key = sketch.thing({256, 128}, blue_card);
    sketch.level.things[key].flags = mask(ThingFlag::skill3, ThingFlag::skill4, ThingFlag::skill5);
    return sketch.level;
}

}  // namespace cleave::detail::test
