#include "render_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

namespace cleave::cli {
namespace {

[[noreturn]] void refuse(const char* flag, std::string_view text, const char* form) {
    throw Error(fmt::format("{} takes {}, not \"{}\"", flag, form, text));
}

template <class T, std::size_t Count>
std::array<T, Count> numbers(const char* flag, std::string_view text, const char* form) {
    std::array<T, Count> values{};
    std::size_t start = 0;
    for (T& value : values) {
        if (start > text.size()) refuse(flag, text, form);
        const std::size_t stop = std::min(text.find_first_of(",xX", start), text.size());
        const std::size_t first = std::min(text.find_first_not_of(" +", start), stop);
        const auto [end, problem] = std::from_chars(text.data() + first, text.data() + stop, value);
        if (problem != std::errc{} || end != text.data() + stop) refuse(flag, text, form);
        start = stop + 1;
    }
    if (start <= text.size()) refuse(flag, text, form);
    return values;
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

void declare_render(Flags& flags, RenderOptions& options) {
    using Things = RenderOptions::Things;
    declare_common(flags, options.common);
    flags.required_text("-o,--output", "OUT.png|DIR/", options.output, "One picture, or a folder for one of each map");
    flags.text("--at", "X,Y,DEGREES", options.at, "Where to stand and face: 0 is east, 90 north (default: the start)");
    flags.text("--size", "WxH", options.size, "In pixels (default: 1280x800)");
    flags.text("--fov", "DEGREES", options.field, "From the left edge to the right (default: 90)");
    flags.text("--pitch", "DEGREES", options.pitch, "Look up, or down if it is negative");
    flags.text("--eye", "UNITS", options.eye, "The eye's height above the floor (default: the player's)");
    flags.toggle("--stretch", options.stretch, "Make the world 1.2 times taller, as the game's pixels did");
    flags.choice("--things", options.things,
                 {{"all", Things::all}, {"no-monsters", Things::no_monsters}, {"none", Things::none}}, "Which to draw");
    flags.count("--skill", options.skill, 1, 5, "Whose things to draw (default: 3)");
    flags.choice("--nodes", options.stored_nodes, {{"build", false}, {"stored", true}}, "The tree to walk");
    flags.text("--unclaimed", "RRGGBB", options.unclaimed, "A colour for pixels that nothing draws: halls of mirrors");
    flags.choice("--paint", options.paint,
                 {{"textures", Paint::textures},
                  {"visplanes", Paint::visplanes},
                  {"subsectors", Paint::subsectors},
                  {"drawsegs", Paint::drawsegs}},
                 "The art, or a colour for each of these");
    flags.count("--steps", options.steps, 1, 9999, "Show the frame being drawn, in up to this many numbered pictures");
    flags.count("--time", options.timed_frames, 1, 100'000, "Time this many frames, turning once round");
    declare_art(flags, options.art);
}

Shot parse_shot(const RenderOptions& options) {
    const auto number = [](const char* flag, std::string_view text) {
        return numbers<double, 1>(flag, text, "a number")[0];
    };
    const auto [width, height] = numbers<int, 2>("--size", options.size, "a size such as 1920x1080");
    Shot shot{.view = {.field = number("--fov", options.field),
                       .pitch = number("--pitch", options.pitch),
                       .stretch = options.stretch ? 1.2 : 1},
              .size = {width, height},
              .stage = {.things = options.things != RenderOptions::Things::none,
                        .monsters = options.things == RenderOptions::Things::all,
                        .skill = static_cast<int>(options.skill)}};
    if (!options.at.empty()) {
        const auto [x, y, degrees] = numbers<double, 3>("--at", options.at, "X,Y,DEGREES");
        shot.view.x = x;
        shot.view.y = y;
        shot.view.degrees = degrees;
    }
    if (!options.eye.empty()) shot.eye_height = shot.view.z = number("--eye", options.eye);
    if (!options.unclaimed.empty()) shot.unclaimed = colour_of(options.unclaimed);
    check_frame(shot.view, shot.size);
    return shot;
}

}  // namespace cleave::cli
