#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "support/art_wad.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"
#include "viewer/ui/automap.hpp"
#include "viewer/ui/canvas.hpp"
#include "viewer/ui/hud.hpp"
#include "viewer/ui/menu.hpp"

namespace cleave::detail::test {
namespace {

constexpr ScreenSize vga{640, 480};
constexpr std::array<ScreenSize, 6> odd_windows = {{vga, {1920, 1080}, {3440, 900}, {400, 1000}, {97, 61}, {1, 1}}};

ScreenArt screen_art_of(std::vector<Lump> lumps = {}) {
    lumps.push_back(palette_lump());
    return ScreenArt(Art(load_order_of({Wad{.lumps = std::move(lumps)}})));
}

Lump screen_lump(LumpName name, std::uint32_t width, std::uint32_t height) {
    return patch_lump(name, plain_picture(width, height, 7));
}

std::vector<PixelRect> places_of(const DrawList& list, const ScreenPatch& patch) {
    std::vector<PixelRect> places;
    for (const ScreenQuad& quad : list.quads) {
        if (quad.from == patch.texels) places.push_back(quad.to);
    }
    return places;
}

std::vector<MenuRow> numbered_rows(int count) {
    std::vector<MenuRow> rows;
    for (int row = 1; row <= count; ++row) rows.push_back({fmt::format("MAP{:02}", row), std::string(90, 'w')});
    return rows;
}

Menu open_menu(int maps = 32) {
    Menu menu(numbered_rows(maps), numbered_rows(20));
    menu.open();
    return menu;
}

MenuEvent press_all(Menu& menu, std::initializer_list<MenuAction> keys) {
    MenuEvent last = MenuEvent::none;
    for (const MenuAction key : keys) last = menu.act(key);
    return last;
}

Vec2 on_game_screen(double x, double y, ScreenSize window) {
    const PixelRect at = game_screen(window).pixels({x, y, 0, 0});
    return {at.left, at.top};
}

TEST(Menu, ChoosesAMapAndComesBackToIt) {
    using enum MenuAction;
    Menu menu = open_menu();
    EXPECT_EQ(press_all(menu, {enter, down, down, enter}), MenuEvent::map_chosen);
    EXPECT_EQ(menu.chosen_map(), 2U);
    EXPECT_FALSE(menu.is_open());
    EXPECT_EQ(menu.act(enter), MenuEvent::none);
    menu.open();
    menu.act(enter);
    EXPECT_EQ(menu.row(), 2U);
}

TEST(Menu, GoesBackOnePageAtATimeAndWrapsRoundToQuit) {
    using enum MenuAction;
    Menu menu = open_menu();
    press_all(menu, {down, down, enter});
    EXPECT_EQ(menu.page(), MenuPage::keys);
    EXPECT_EQ(menu.act(back), MenuEvent::none);
    EXPECT_EQ(menu.row(), 2U);
    EXPECT_EQ(menu.act(back), MenuEvent::closed);
    menu.open();
    EXPECT_EQ(press_all(menu, {up, enter}), MenuEvent::quit);
}

TEST(Menu, EachOptionChangesItsOwnSetting) {
    using enum MenuAction;
    Menu menu = open_menu();
    press_all(menu, {down, enter});
    for (int row = 0; row < 9; ++row) {
        EXPECT_EQ(menu.act(right), MenuEvent::settings_changed);
        menu.act(down);
    }
    EXPECT_EQ(menu.settings(), (MenuSettings{false, false, false, 95, 6, true, true, true, true}));
}

TEST(Menu, TheMouseWorksRowsAndSlidersInAnyWindow) {
    for (const ScreenSize window : {vga, {3440, 900}, {400, 1000}}) {
        Menu menu = open_menu();
        EXPECT_EQ(menu.click(on_game_screen(160, 20, window), window), MenuEvent::none);
        menu.click(on_game_screen(160, 110, window), window);
        ASSERT_EQ(menu.page(), MenuPage::options);
        EXPECT_EQ(menu.click(on_game_screen(268, 96, window), window), MenuEvent::settings_changed);
        EXPECT_EQ(menu.settings().field_of_view, MenuSettings::max_fov);
        EXPECT_EQ(menu.act(MenuAction::right), MenuEvent::none);

        menu.open();
        menu.act(MenuAction::enter);
        menu.scroll(-2);
        EXPECT_EQ(menu.click(on_game_screen(100, 54, window), window), MenuEvent::map_chosen);
        EXPECT_EQ(menu.chosen_map(), 7U);
    }
}

TEST(Menu, AnyInputLeavesOneCursorInSightAndChoosesOnlyMapsThatExist) {
    const ScreenArt art = screen_art_of({screen_lump("M_SKULL1", 20, 19)});
    std::mt19937 random(1);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    int maps = 0;
    Menu menu = open_menu(maps);
    for (int turn = 0; turn < 1500; ++turn) {
        const Vec2 at{1.0 * below(640), 1.0 * below(480)};
        const int action = below(14);
        MenuEvent event = action < 10 ? menu.act(static_cast<MenuAction>(action)) : MenuEvent::none;
        if (action == 10) event = menu.click(at, vga);
        if (action == 11) menu.point(at, vga);
        if (action == 12) menu.scroll(below(9) - 4);
        if (action == 13) menu.set_maps(numbered_rows(maps = below(3) * below(30)), 5);
        ASSERT_TRUE(event != MenuEvent::map_chosen || menu.chosen_map() < static_cast<std::size_t>(maps));
        if (!menu.is_open()) menu.open();
        if (menu.page() == MenuPage::maps && maps == 0) continue;
        DrawList list = art.blank_list(vga);
        menu.draw(list, art, 0);
        ASSERT_EQ(places_of(list, *art.patch("M_SKULL1")).size(), 1U);
        ASSERT_TRUE(std::ranges::all_of(
            list.quads, [](const ScreenQuad& quad) { return quad.to.right() <= 640 && quad.to.bottom() <= 480; }));
    }
}

PixelRect title_place(Lump lump, ScreenSize window) {
    const ScreenArt art = screen_art_of({std::move(lump)});
    DrawList list = art.blank_list(window);
    draw_title(list, art);
    return list.backdrop_place;
}

TEST(TitleScreen, KeepsItsAspect) {
    const Lump doom = screen_lump("TITLEPIC", 320, 200);
    EXPECT_EQ(title_place(doom, {1280, 720}), (PixelRect{160, 0, 960, 720}));
    EXPECT_EQ(title_place(doom, {400, 1000}), (PixelRect{0, 350, 400, 300}));
    EXPECT_EQ(title_place(make_lump("TITLE", ByteBuffer(64000, 9)), vga), (PixelRect{0, 0, 640, 480}));
    EXPECT_EQ(title_place(screen_lump("TITLEPIC", 426, 200), vga), (PixelRect{-106, 0, 852, 480}));
    const Lump square_pixels = make_lump("TITLEPIC", encode_png(160, 90, std::vector<Rgba>(std::size_t{160} * 90)));
    EXPECT_EQ(title_place(square_pixels, {1280, 720}), (PixelRect{0, 0, 1280, 720}));
}

TEST(ScreenArt, LeavesOutWhatIsDamaged) {
    const ByteBuffer junk(100, 0xF7);
    const ScreenArt art = screen_art_of({make_lump("TITLEPIC", junk), make_lump("STBAR", junk),
                                         make_lump("STCFN065", junk), screen_lump("M_DOOM", 3000, 2)});
    EXPECT_EQ(art.title(), nullptr);
    EXPECT_EQ(art.patch("STBAR"), nullptr);
    EXPECT_EQ(art.patch("M_DOOM"), nullptr);
    EXPECT_TRUE(art.font().is_built_in);
}

TEST(ScreenArt, FillsTheGapsInDoomsOrRavensFont) {
    for (const char* letter_a : {"STCFN065", "FONTA33"}) {
        const ScreenArt art = screen_art_of({screen_lump(letter_a, 9, 7)});
        EXPECT_EQ(art.font().width("Aa"), 18);
        EXPECT_EQ(art.font().width("b"), art.plain_font().width("B"));
        EXPECT_EQ(art.font().width("\xC3\xA9"), art.font().width("?"));
    }
}

TEST(ScreenArt, EachBuiltInGlyphHasItsOwnShape) {
    const ScreenArt art{Art()};
    const Image& atlas = *art.blank_list(vga).atlas;
    std::set<std::string> shapes;
    for (const ScreenPatch& glyph : art.plain_font().glyphs) {
        std::string shape;
        for (int y = 0; y < glyph.height; ++y, shape += '\n') {
            for (int x = 0; x < glyph.width; ++x) {
                const double texel = (glyph.texels.top + y) * atlas.width + glyph.texels.left + x;
                shape += atlas.pixels.at(static_cast<std::size_t>(texel)).red > 0 ? '#' : '.';
            }
        }
        shapes.insert(shape);
    }
    EXPECT_EQ(shapes.size(), 94U);
}

TEST(StatusBar, LiesAtTheBottomAndShowsOnlyTheKeysHeld) {
    const ScreenArt art =
        screen_art_of({screen_lump("STBAR", 320, 32), screen_lump("STKEYS0", 7, 5), screen_lump("STKEYS5", 7, 5)});
    DrawList list = art.blank_list({2000, 600});
    draw_status_bar(list, art, {.skulls = {false, false, true}});
    EXPECT_EQ(status_bar_height(list.window), 96);
    EXPECT_EQ(places_of(list, *art.patch("STBAR")), (std::vector<PixelRect>{{600, 504, 800, 96}}));
    EXPECT_EQ(places_of(list, *art.patch("STKEYS5")), (std::vector<PixelRect>{{1198, 573, 17, 15}}));
    EXPECT_TRUE(places_of(list, *art.patch("STKEYS0")).empty());
    EXPECT_TRUE(list.quads.front().to.holds({0, 599}) && list.quads.front().to.holds({1999, 504}));
}

TEST(TextPanel, WrapsAtSpacesAndInsideLongWords) {
    const ScreenFont font = ScreenArt(Art()).plain_font();
    const double width = font.width("0000");
    using Lines = std::vector<std::string>;
    EXPECT_EQ(wrapped_lines(font, "0 1 234\n\n567890", width, 9), (Lines{"0 1", "234", "", "5678", "90"}));
    EXPECT_EQ(wrapped_lines(font, "1234 5678 9", width, 2), (Lines{"1234", "567..."}));
    EXPECT_EQ(wrapped_lines(font, "12", 0, 9), (Lines{"1", "2"}));
}

TEST(TextPanel, StaysInTheWindowAndAboveTheBar) {
    const ScreenArt art{Art()};
    for (const ScreenSize window : odd_windows) {
        DrawList list = art.blank_list(window);
        const int bar_height = status_bar_height(window);
        for (int place = 0; place < 3; ++place)
            draw_panel(list, art, std::string(9000, 'g'), static_cast<PanelPlace>(place), bar_height);
        EXPECT_EQ(list.quads.empty(), window.width == 1);
        EXPECT_TRUE(std::ranges::all_of(list.quads, [&](const ScreenQuad& quad) {
            const PixelRect& to = quad.to;
            return to.left >= 0 && to.top >= 0 && to.right() <= window.width &&
                   to.bottom() <= window.height - bar_height;
        }));
    }
}

TEST(MessageLog, ForgetsInTimeAndRepeatsNothing) {
    MessageLog log;
    log.post("saved", 0);
    log.post("broken", 1, 10);
    log.post("saved", 2);
    EXPECT_EQ(log.showing(5), (std::vector<std::string>{"broken", "saved"}));
    EXPECT_EQ(log.showing(7), std::vector<std::string>{"broken"});
    EXPECT_TRUE(log.showing(11).empty());
}

Level room_with_a_step() {
    Sketch sketch;
    sketch.island(sketch.room(box(0, 0, 4096, 512)), box(64, 64, 128, 128), {.floor = 24});
    return sketch.level;
}

std::ptrdiff_t lines_coloured(const DrawList& list, Rgba colour) {
    return std::ranges::count(list.lines, colour, &LineEnd::colour) / 2;
}

TEST(LiveAutomap, DrawsWhatIsInSightInTheGamesColours) {
    Automap map(room_with_a_step());
    DrawList near{.window = vga};
    map.draw(near, {.player = {100, 100}});
    EXPECT_EQ(lines_coloured(near, {0xFF, 0, 0}), 3);
    EXPECT_EQ(lines_coloured(near, {0xBF, 0x7B, 0x4B}), 4);

    for (const ScreenSize window : {vga, {400, 1000}, {3440, 300}}) {
        map.show_area(bounds(room_with_a_step()).value(), window);
        DrawList whole{.window = window};
        map.draw(whole, {.player = {100, 100}});
        EXPECT_EQ(lines_coloured(whole, {0xFF, 0, 0}), 4);
    }
}

TEST(LiveAutomap, RecoloursAStepThatHasSunk) {
    const Level level = room_with_a_step();
    SectorStates heights = start_states(level);
    for (SectorState& sector : heights.rows) sector.floor = 0;
    DrawList list{.window = vga};
    Automap(level).draw(list, {.player = {100, 100}, .heights = &heights});
    EXPECT_EQ(lines_coloured(list, {0xBF, 0x7B, 0x4B}), 0);
    EXPECT_EQ(lines_coloured(list, {0x83, 0x83, 0x83}), 4);
}

TEST(LiveAutomap, FollowsUntilPannedAndZoomsAboutThePointer) {
    Automap map(room_with_a_step());
    DrawList list{.window = vga};
    map.draw(list, {.player = {1000, 200}, .bar_height = 80});
    EXPECT_EQ(map.pixel_of({1000, 200}, vga), (Vec2{320, 200}));

    map.pan(20, -10, vga);
    map.reload(room_with_a_step());
    map.draw(list, {.player = {3000, 0}, .bar_height = 80});
    map.zoom_at(3, {300, 210}, vga);
    EXPECT_NEAR(map.pixel_of({1000, 200}, vga).x, 300, 1e-6);
    EXPECT_NEAR(map.pixel_of({1000, 200}, vga).y, 210, 1e-6);
    EXPECT_NEAR(map.pixel_of({1512, 200}, vga).x, 700, 1e-6);

    map.pan(1e9, 1e9, vga);
    EXPECT_EQ(map.point_at({320, 200}, vga), (Vec2{4096, 0}));
}

}  // namespace
}  // namespace cleave::detail::test
