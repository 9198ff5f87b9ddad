#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "commands/run/option_values.hpp"
#include "commands/verbs/verbs.hpp"
#include "render/open_sectors.hpp"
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

OpenSector parse_open_sector(std::string_view text) {
    const std::vector<std::string_view> parts = split_list(text, ':');
    const std::string_view digits = parts.front();
    OpenSector open;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), open.sector);
    if (problem != std::errc() || end != digits.data() + digits.size() || (parts.size() != 1 && parts.size() != 3))
        throw Error(fmt::format("\"{}\" is not all, SECTOR or SECTOR:FLOOR:CEILING", text));
    const auto height = [&](std::size_t index) -> std::optional<double> {
        if (index >= parts.size() || parts[index].empty()) return std::nullopt;
        const double value = parse_numbers(parts[index], 1, "a height").front();
        if (std::abs(value) > max_eye_height) throw Error(fmt::format("{} is too far for a height", value));
        return value;
    };
    open.floor = height(1);
    open.ceiling = height(2);
    return open;
}

void declare_open(OptionList& list, RenderOptions& options) {
    const auto set = [&options](std::string_view text) {
        options.open.clear();
        options.open_all = false;
        for (const std::string_view item : split_list(text)) {
            if (upper_case(item) == "ALL") {
                options.open_all = true;
            } else {
                options.open.push_back(parse_open_sector(item));
            }
        }
    };
    const auto get = [&options] {
        const std::string sectors = open_text(options.open);
        return !options.open_all ? sectors : sectors.empty() ? "all" : "all," + sectors;
    };
    list.parsed("open", "SECTORS", set, get, "Move these as play does: 12,15 or all; 12:FLOOR:CEILING gives heights");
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
    declare_open(list, options);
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
