// The menu: its pages, its input and its drawing.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "viewer/ui/screen_art.hpp"

namespace cleave::detail::inline viewer {

struct MenuSettings {
    static constexpr int min_fov = 60, max_fov = 130, max_mouse_speed = 20;

    bool palette_lighting = true;  // or filtered textures
    bool things = true;
    bool status_bar = true;
    int field_of_view = 90;  // degrees
    int mouse_speed = 5;     // from 1
    bool invert_mouse = false;
    bool always_run = false;
    bool all_keys = false;
    bool fullscreen = false;
    bool operator==(const MenuSettings&) const = default;
};

// A map's name and title, or a key and what it does.
struct MenuRow {
    std::string name, detail;
};

enum class MenuAction : std::uint8_t { up, down, left, right, enter, back, page_up, page_down, home, end };
enum class MenuPage : std::uint8_t { main, maps, options, keys };

// What the caller has to do about an input.
enum class MenuEvent : std::uint8_t {
    none,
    closed,
    map_chosen,  // see chosen_map(); the menu has closed
    settings_changed,
    quit,
};

// The main page's rows are: choose a map, options, keys, quit. It starts closed, and ignores input while it is.
class Menu {
public:
    Menu(std::vector<MenuRow> maps, std::vector<MenuRow> keys, const MenuSettings& settings = {});

    // On the page's first row.
    void open(MenuPage page = MenuPage::main);
    void close() { is_open_ = false; }
    [[nodiscard]] bool is_open() const { return is_open_; }

    MenuEvent act(MenuAction action);
    // The mouse: moving selects a row, a click enters it or sets a slider, and the wheel scrolls (up is positive).
    void point(Vec2 at, ScreenSize window);
    MenuEvent click(Vec2 at, ScreenSize window);
    void scroll(int notches);

    // `current` is where the list's cursor starts.
    void set_maps(std::vector<MenuRow> maps, std::size_t current);
    [[nodiscard]] std::size_t chosen_map() const { return chosen_map_; }
    [[nodiscard]] const MenuSettings& settings() const { return settings_; }
    [[nodiscard]] MenuSettings& settings() { return settings_; }
    [[nodiscard]] MenuPage page() const { return page_; }
    [[nodiscard]] std::size_t row() const { return row_; }

    // Nothing while it is closed. The cursor blinks by `seconds`.
    void draw(DrawList& list, const ScreenArt& art, double seconds) const;

private:
    [[nodiscard]] std::size_t row_count() const;
    [[nodiscard]] std::size_t last_top() const;
    [[nodiscard]] std::optional<std::size_t> row_at(Vec2 at, ScreenSize window) const;
    void show_page(MenuPage page, std::size_t row);
    void select(std::ptrdiff_t row);
    void step(int rows);
    MenuEvent enter();
    MenuEvent back();
    MenuEvent adjust(int direction);

    std::vector<MenuRow> maps_, keys_;
    MenuSettings settings_;
    bool is_open_ = false;
    MenuPage page_ = MenuPage::main;
    std::size_t row_ = 0, top_ = 0;  // the selected row, and the first visible one
    std::size_t chosen_map_ = 0;
};

}  // namespace cleave::detail::inline viewer
