#include <fmt/core.h>

#include <cmath>

#include "commands/run/option_values.hpp"
#include "commands/verbs/verbs.hpp"
#include "render/view.hpp"

namespace cleave::detail::inline commands {
namespace {

Viewpoint parse_viewpoint(std::string_view text) {
    const std::vector<double> at = parse_numbers(text, 3, "X,Y,DEGREES");
    for (const double coordinate : {at[0], at[1]}) {
        if (coordinate < INT16_MIN || coordinate > INT16_MAX)
            throw Error(fmt::format("{} is not from {} to {}", coordinate, INT16_MIN, INT16_MAX));
    }
    if (std::abs(at[2]) > max_degrees) throw Error(fmt::format("{} is too many degrees", at[2]));
    return {{at[0], at[1]}, at[2]};
}

}  // namespace

void declare_camera(OptionList& list, RenderOptions& options) {
    list.parsed(
        "at", "X,Y,DEGREES", [&options](std::string_view text) { options.from = parse_viewpoint(text); },
        [&from = options.from] { return from ? fmt::format("{},{},{}", from->at.x, from->at.y, from->degrees) : ""; },
        "Where to stand and face: 0 is east, 90 north (default: the start)");
    const auto set_size = [&options](std::string_view text) {
        const auto [width, height] = parse_size(text, ScreenSize::max_side);
        if (width != std::floor(width) || height != std::floor(height))
            throw Error(fmt::format("\"{}\" is not in whole pixels", text));
        options.width = static_cast<std::uint32_t>(width);
        options.height = static_cast<std::uint32_t>(height);
    };
    list.parsed(
        "size", "WxH", set_size, [&options] { return fmt::format("{}x{}", options.width, options.height); },
        "In pixels");
    list.number("pitch", "DEGREES", options.pitch, -max_pitch, max_pitch, "Look up, or down if it is negative");
    list.number("eye", "UNITS", options.eye_height, -max_eye_height, max_eye_height,
                "The eye's height above the floor (default: the player's)");
    list.flag("stretch", options.stretch, "Make the world 1.2 times taller, as the game's pixels did");
    const auto set_things = [&options](std::size_t index) {
        options.things = index < 2;
        options.monsters = index == 0;
    };
    list.one_of(
        "things", {"all", "no-monsters", "none"}, set_things,
        [&options]() -> std::size_t { return !options.things    ? 2
                                             : options.monsters ? 0
                                                                : 1; }, "Which to draw");
    list.integer("skill", options.skill, 1, 5, "Whose things to draw");
}

void declare_timing(OptionList& list, unsigned& timed_frames) {
    list.integer("time", timed_frames, 1, 100'000, "Time this many frames, turning a full circle");
}

void declare_view(OptionList& list, RenderOptions& options) {
    declare_camera(list, options);
    list.number("fov", "DEGREES", options.field, min_fov, max_fov, "From the left edge to the right");
    list.choice("nodes", options.stored_nodes, {{"build", false}, {"stored", true}}, "The tree to walk");
    list.parsed(
        "unclaimed", "RRGGBB", [&options](std::string_view text) { options.unclaimed = parse_colour(text); },
        [&options] { return options.unclaimed ? fmt::format("{:06X}", *options.unclaimed) : ""; },
        "A colour for pixels that nothing draws: halls of mirrors");
    list.choice("paint", options.paint,
                {{"textures", Paint::textures},
                 {"visplanes", Paint::visplanes},
                 {"subsectors", Paint::subsectors},
                 {"drawsegs", Paint::drawsegs}},
                "The art, or a colour for each of these");
}

}  // namespace cleave::detail::inline commands
