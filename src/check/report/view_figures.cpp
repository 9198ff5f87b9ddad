#include "check/report/view_figures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/markup.hpp"
#include "base/text.hpp"
#include "plot/drawing.hpp"
#include "render/open_sectors.hpp"

namespace cleave::detail::inline check {
namespace {

std::string shell_word(const std::string& text) {
    const auto is_plain = [](char letter) {
        return is_digit(letter) || (upper_case(letter) >= 'A' && upper_case(letter) <= 'Z') ||
               std::string_view("_-./").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
    std::string quoted = "'";
    for (const char letter : text) quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

std::set<const ViewPicture*> pictures_that_fit(std::span<const CheckedMap> maps, std::size_t max_bytes) {
    std::vector<std::pair<std::size_t, const ViewPicture*>> by_turn;
    for (const CheckedMap& map : maps) {
        std::size_t turn = 0;
        for (const Finding& finding : map.findings) {
            if (const ViewPicture* picture = map.illustrations.of(finding)) by_turn.emplace_back(turn++, picture);
        }
    }
    std::ranges::stable_sort(by_turn, {}, [](const auto& entry) { return entry.first; });
    std::set<const ViewPicture*> fitting;
    std::size_t bytes = 0;
    for (const auto& [turn, picture] : by_turn) {
        if (fitting.contains(picture)) continue;
        bytes += picture->png.size();
        if (bytes > max_bytes) break;
        fitting.insert(picture);
    }
    return fitting;
}

std::string render_command(const CheckedMap& map, const Finding& finding, const ViewPosition& view) {
    const std::string& file = map.input();
    return fmt::format("cleave render {} --map={} --at={},{},{}{}{}{} --unclaimed {:06X} -o view.png",
                       shell_word(file.starts_with('-') ? "./" + file : file), shell_word(map.level.name()),
                       to_units(view.at.x), to_units(view.at.y), view.degrees, open_flag(view.open),
                       map.illustrations.is_stored_tree ? " --nodes stored" : "",
                       is_shown_with_things(finding) ? "" : " --things none", undrawn_colour);
}

std::string view_figure(const std::string& command, const ViewPicture* picture) {
    std::string image;
    std::string caption = "The page has no room for this finding's view.";
    if (picture != nullptr) {
        image = fmt::format(R"(<img width="{}" height="{}" alt="The view of the finding" src="{}">)",
                            illustration_size.width, illustration_size.height, png_data_url(picture->png));
        caption = "The view from the wedge on the plan.";
        if (picture->has_undrawn_pixels)
            caption += " <mark>Magenta</mark> is where nothing is drawn: the game shows a hall of mirrors there.";
    }
    return fmt::format(
        "<figure>{}<figcaption><p>{}</p><p>To draw it, add the check's <code>--iwad</code> and "
        "<code>--file</code> to:</p><kbd>{}</kbd></figcaption></figure>",
        image, caption, escape_markup(command));
}

}  // namespace cleave::detail::inline check
