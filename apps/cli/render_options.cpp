#include "render_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include "flag_values.hpp"
#include "render/places.hpp"
#include "report.hpp"

namespace cleave::detail::cli {
namespace {

[[noreturn]] void refuse(const char* flag, std::string_view text, std::string_view form) {
    throw Error(fmt::format("{} takes {}, not \"{}\"", flag, form, text));
}

std::vector<double> numbers(const char* flag, std::string_view text, std::size_t count, const char* form) {
    std::vector<double> values = numbers_in(flag, text);
    if (values.size() != count) refuse(flag, text, form);
    return values;
}

ScreenSize size_of(std::string_view text) {
    const std::vector<double> sides = numbers_in("--size", text, text.find('X') == std::string_view::npos ? 'x' : 'X');
    const auto is_side = [](double side) { return side == std::floor(side) && side >= 1 && side <= ScreenSize::most; };
    if (sides.size() != 2 || !std::ranges::all_of(sides, is_side)) {
        refuse("--size", text, fmt::format("a size such as 1920x1080, from 1 to {} each way", ScreenSize::most));
    }
    return {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
}

Rgba colour_of(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t rgb = 0;
    const char* const end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) {
        refuse("--unclaimed", text, "a colour such as FF00FF");
    }
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb)};
}

}  // namespace

void declare_shot(Flags& flags, RenderOptions& options) {
    using Things = RenderOptions::Things;
    flags.text("--at", "X,Y,DEGREES", options.at, "Where to stand and face: 0 is east, 90 north (default: the start)");
    flags.text("--size", "WxH", options.size, "In pixels (default: 1280x800)");
    flags.text("--fov", "DEGREES", options.field, "From the left edge to the right (default: 90)");
    flags.text("--pitch", "DEGREES", options.pitch, "Look up, or down if it is negative");
    flags.text("--eye", "UNITS", options.eye, "The eye's height above the floor (default: the player's)");
    flags.toggle("--stretch", options.stretch, "Make the world 1.2 times taller, as the game's pixels did");
    flags.choice("--things", options.things,
                 {{"all", Things::all}, {"no-monsters", Things::no_monsters}, {"none", Things::none}}, "Which to draw");
    flags.count("--skill", options.skill, 1, 5, "Whose things to draw (default: 3)");
    flags.count("--time", options.timed_frames, 1, 100'000, "Time this many frames, turning once round");
}

void declare_render(Flags& flags, RenderOptions& options) {
    declare_common(flags, options.common);
    flags.required_text("-o,--output", "OUT.png|DIR/", options.output, "One picture, or a folder for one of each map");
    declare_shot(flags, options);
    flags.choice("--nodes", options.stored_nodes, {{"build", false}, {"stored", true}}, "The tree to walk");
    flags.text("--unclaimed", "RRGGBB", options.unclaimed, "A colour for pixels that nothing draws: halls of mirrors");
    flags.choice("--paint", options.paint,
                 {{"textures", Paint::textures},
                  {"visplanes", Paint::visplanes},
                  {"subsectors", Paint::subsectors},
                  {"drawsegs", Paint::drawsegs}},
                 "The art, or a colour for each of these");
    flags.count("--steps", options.steps, 1, 9999, "Show the frame being drawn, in up to this many numbered pictures");
    declare_art(flags, options.art);
}

Shot parse_shot(const RenderOptions& options) {
    const auto number = [](const char* flag, std::string_view text) { return numbers(flag, text, 1, "a number")[0]; };
    Shot shot{.view = {.field = number("--fov", options.field),
                       .pitch = number("--pitch", options.pitch),
                       .stretch = options.stretch ? 1.2 : 1},
              .size = size_of(options.size),
              .stage = {.things = options.things != RenderOptions::Things::none,
                        .monsters = options.things == RenderOptions::Things::all,
                        .skill = static_cast<int>(options.skill)}};
    if (!options.at.empty()) {
        const std::vector<double> at = numbers("--at", options.at, 3, "X,Y,DEGREES");
        shot.view.x = at[0];
        shot.view.y = at[1];
        shot.view.degrees = at[2];
    }
    if (!options.eye.empty()) shot.eye_height = shot.view.z = number("--eye", options.eye);
    if (!options.unclaimed.empty()) shot.unclaimed = colour_of(options.unclaimed);
    check_frame(shot.view, shot.size);
    return shot;
}

void warn_of_idle_shot_flags(const RenderOptions& options) {
    if (options.things == RenderOptions::Things::none) warn_of_idle(options.common, {"--skill"}, "with --things none");
}

View view_of(const Stage& stage, const RenderOptions& options, const Shot& shot) {
    const auto [at, degrees] = options.at.empty()
                                   ? first_standpoint(stage)
                                   : Standpoint{{to_fixed(shot.view.x), to_fixed(shot.view.y)}, shot.view.degrees};
    if (!options.common.quiet && options.at.empty() && find_start(*stage.level) == nullptr) {
        print_warning(located(stage.level->origin, "has no player start; choose a view with --at X,Y,DEGREES"));
    }
    if (!options.common.quiet && is_in_void(stage, at)) {
        print_warning(located(stage.level->origin, "the viewer stands outside the level, behind a solid wall"));
    }
    View view = standing_view(stage, at, degrees, shot.eye_height);
    view.field = shot.view.field;
    view.pitch = shot.view.pitch;
    view.stretch = shot.view.stretch;
    return view;
}

void warn_of_undrawn(const Stage& stage) {
    for (const std::string& feature : undrawn_features(stage)) {
        print_warning(located(stage.level->origin, "has " + feature + ", which this renderer does not draw"));
    }
}

}  // namespace cleave::detail::cli
