#include "render/view.hpp"
#include "commands/verbs/verbs.hpp"

namespace cleave::detail::inline commands {
namespace {

void declare_viewer(OptionList& list, ViewCommand& command, OpenOptions& open) {
    declare_input(list, open);
    declare_camera(list, command.view);
    list.number("fov", "DEGREES", command.field, min_fov, max_fov,
                "From the left edge to the right (default: 90, or as last set)");
    declare_timing(list, command.timed_frames);
    list.choice("lighting", command.filtered, {{"palette", false}, {"filtered", true}},
                "The game's shading, or smooth textures in full colour");
    list.flag("fly", command.fly, "Start flying, which passes through walls");
    list.flag("fullscreen", command.fullscreen, "Fill the screen");
    list.text("screenshot", "OUT.png", command.screenshot, "Save one frame and exit; this needs no display");
    declare_art(list, open);
}

void refuse_window(Run& /*run*/, const ViewCommand& /*command*/) {
    throw Error("the library opens no window: only cleave-view can run this command");
}

}  // namespace

Verb view_verb() {
    return make_verb<ViewCommand, declare_viewer, refuse_window>(
        {.name = "view",
         .summary = "Walk through a level, which reloads whenever it is saved",
         .examples = "cleave view freedoom2.wad\n"
                     "cleave view castle.wad --map MAP03 --file textures.wad --fly\n"
                     "cleave view castle.wad --at=-64,128,90 --screenshot hall.png"});
}

}  // namespace cleave::detail::inline commands
