#include "commands/verbs/view.hpp"

#include <fmt/core.h>

#include "commands/verbs/verbs.hpp"
#include "render/view.hpp"
#include "wolf3d/read/read_tiles.hpp"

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
    list.mark_common({"skill", "things", "lighting"});
}

void refuse_window(Run& /*run*/, const ViewCommand& /*command*/) {
    throw Error("the library opens no window: only cleave-view can run this command");
}

}  // namespace

Diagnostics validate_view(const ViewCommand& command, const std::string& input, const OpenOptions& open) {
    Command checked = command;
    const GivenOptions given = validate(checked, open);
    if (!command.screenshot.empty() && !has_extension(command.screenshot, ".png"))
        throw bad_option("screenshot", fmt::format("\"{}\" must end in .png", command.screenshot));
    Diagnostics warnings;
    const auto warn_if_given = [&](std::initializer_list<std::string_view> names, std::string_view when) {
        for (Diagnostic& warning : given.idle(names, when)) warnings.push_back(std::move(warning));
    };
    if (!command.view.things) warn_if_given({"skill"}, "with no things");
    if (is_tile_set(input)) warn_if_given({"iwad"}, "to tile maps, which bring their own art");
    if (is_interactive(command)) {
        warn_if_given({"stretch"}, "in a window, which is always stretched");
    } else {
        warn_if_given({"fly", "fullscreen"}, "to a screenshot or a timed run");
    }
    return warnings;
}

Verb view_verb() {
    return make_verb<ViewCommand, declare_viewer, refuse_window>(
        {.name = "view",
         .summary = "Walk through a level, which reloads whenever it is saved",
         .examples = "cleave view freedoom2.wad\n"
                     "cleave view castle.wad --map MAP03 --file textures.wad --fly\n"
                     "cleave view castle.wad --at=-64,128,90 --screenshot hall.png"});
}

}  // namespace cleave::detail::inline commands
