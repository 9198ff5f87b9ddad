#include "view_options.hpp"

#include <memory>

namespace cleave::detail::cli {
namespace {

void declare_view(Flags& flags, ViewOptions& options) {
    declare_common(flags, options.render.common);
    declare_shot(flags, options.render);
    flags.choice("--lighting", options.is_filtered, {{"palette", false}, {"filtered", true}},
                 "The game's shading, or smooth textures in full colour");
    flags.toggle("--fly", options.flies, "Start flying, which passes through walls");
    flags.toggle("--fullscreen", options.is_fullscreen, "Fill the screen");
    flags.text("--screenshot", "OUT.png", options.screenshot, "Save one frame and exit; this needs no display");
    declare_art(flags, options.render.art);
}

}  // namespace

Command make_view_command(const std::function<int(const ViewOptions&)>& run) {
    const auto options = std::make_shared<ViewOptions>();
    return {.name = "view",
            .summary = "Walk through a level, which reloads whenever it is saved",
            .examples =
                "  cleave view freedoom2.wad\n"
                "  cleave view castle.wad --map MAP03 --file textures.wad --fly\n"
                "  cleave view castle.wad --at=-64,128,90 --screenshot hall.png",
            .declare = [=](Flags& flags) { declare_view(flags, *options); },
            .run = [=] { return run(*options); }};
}

}  // namespace cleave::detail::cli
