// The game's status bar, or a plain one where it has none.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "viewer/ui/canvas.hpp"
#include "viewer/ui/hud.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr double bar_top = 168, bar_rows = 32;

class BarPainter {
public:
    BarPainter(DrawList& list, const ScreenArt& art) : art_(art), canvas_{list, game_screen(list.window)} {
        canvas_.scale.scale_y = status_bar_height(list.window) / bar_rows;
        canvas_.scale.origin.y = list.window.height - game_height * canvas_.scale.scale_y;
    }

    void sides() const {
        const double left = canvas_.scale.units({0, 0}).x;
        const double right = game_width - left;
        canvas_.fill({left, bar_top, right - left + 1, bar_rows}, {36, 36, 42});
        const ScreenPatch* flat = art_.patch(ScreenArt::border);
        if (flat == nullptr || left >= 0) return;
        constexpr double tile = 64;
        ScreenPatch strip = *flat;
        strip.texels.height *= bar_rows / tile;
        for (auto index = static_cast<int>(std::floor(left / tile)); index * tile < right; ++index) {
            if (index < 0 || index * tile >= game_width)
                canvas_.stretch(strip, {index * tile, bar_top, tile, bar_rows}, {170, 170, 170});
        }
    }

    void doom_bar(const ScreenPatch& bar, const StatusBar& status) const {
        // A widescreen bar reaches out on both sides.
        canvas_.stretch(bar, {std::floor((game_width - bar.width) / 2), bar_top, bar.width, bar.height});
        canvas_.patch(art_.patch("STARMS"), {104, bar_top});
        for (int slot = 0; slot < 6; ++slot) {
            const int row = slot / 3;
            canvas_.patch(art_.patch(fmt::format("{}{}", slot == 0 ? "STYSNUM" : "STGNUM", slot + 2)),
                          {111.0 + slot % 3 * 12, 172.0 + row * 10});
        }
        constexpr std::array faces = {"STFST01", "STFST00", "STFST01", "STFST01", "STFST02", "STFST01", "STFST01"};
        const auto face = static_cast<std::size_t>(std::abs(status.seconds) * 1.5) % faces.size();
        canvas_.patch(art_.first_of({faces.at(face), "STFST01"}), {143, bar_top});

        draw_number("STTNUM", status.bullets, {44, 171});
        for (const auto& [value, right] : {std::pair{status.health, 90.0}, std::pair{status.armour, 221.0}}) {
            draw_number("STTNUM", value, {right, 171});
            canvas_.patch(art_.patch("STTPRCNT"), {right, 171});
        }
        double top = 173;
        for (const auto& [held, maximum] : {std::pair{status.bullets, 200}, {0, 50}, {0, 50}, {0, 300}}) {
            draw_number("STYSNUM", held, {288, top});
            draw_number("STYSNUM", maximum, {314, top});
            top += 6;
        }
        for (std::size_t key = 0; key < 3; ++key) held_key(status, key, {239, 171 + 10 * static_cast<double>(key)});
    }

    void plain_bar(const StatusBar& status) const {
        canvas_.fill({0, bar_top, game_width, bar_rows}, {70, 70, 80});
        const std::array<std::pair<const char*, std::string>, 4> cells = {
            {{"AMMO", fmt::format("{}", status.bullets)},
             {"HEALTH", fmt::format("{}%", status.health)},
             {"ARMOUR", fmt::format("{}%", status.armour)},
             {"KEYS", ""}}};
        constexpr auto centre = TextStyle::Anchor::centre;
        double left = 0;
        for (const auto& [label, value] : cells) {
            canvas_.fill({left + 1, bar_top + 1, 78, bar_rows - 2}, {24, 24, 30});
            canvas_.text(art_.font(), value, {left + 40, 172}, {centre, 2});
            canvas_.text(art_.plain_font(), label, {left + 40, 190}, {centre, 1, {160, 160, 170}});
            left += 80;
        }
        for (std::size_t key = 0; key < 3; ++key) held_key(status, key, {262 + 14 * static_cast<double>(key), 177});
    }

private:
    // `end` is the top right corner.
    void draw_number(std::string_view digits, int value, Vec2 end) const {
        const std::string text = fmt::format("{}", std::clamp(value, 0, 999));
        const ScreenPatch* zero = art_.patch(fmt::format("{}0", digits));
        if (zero == nullptr) {
            canvas_.text(art_.plain_font(), text, end, {TextStyle::Anchor::right, digits == "STTNUM" ? 2 : 0.7});
            return;
        }
        end.x -= zero->width * static_cast<double>(text.size());
        for (const char digit : text) {
            canvas_.patch(art_.patch(fmt::format("{}{}", digits, digit)), end);
            end.x += zero->width;
        }
    }

    void held_key(const StatusBar& status, std::size_t key, Vec2 at) const {
        constexpr std::array<Rgba, 3> colours = {{{70, 90, 255}, {255, 220, 50}, {240, 40, 40}}};
        if (!status.cards.at(key) && !status.skulls.at(key)) return;
        if (const ScreenPatch* icon = art_.patch(fmt::format("STKEYS{}", status.skulls.at(key) ? key + 3 : key))) {
            canvas_.patch(icon, at);
        } else {
            canvas_.fill({at.x, at.y, 8, 6}, colours.at(key));
        }
    }

    const ScreenArt& art_;
    Canvas2D canvas_;
};

}  // namespace

int status_bar_height(ScreenSize window) {
    return static_cast<int>(std::lround(bar_rows * game_screen(window).scale_y));
}

void draw_status_bar(DrawList& list, const ScreenArt& art, const StatusBar& status) {
    if (status_bar_height(list.window) == 0) return;
    const BarPainter painter(list, art);
    painter.sides();
    if (const ScreenPatch* bar = art.patch("STBAR")) {
        painter.doom_bar(*bar, status);
    } else {
        painter.plain_bar(status);
    }
}

}  // namespace cleave::detail::inline viewer
