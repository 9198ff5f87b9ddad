#include "viewer/core/bindings.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "base/ids.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr unsigned mode_bit(InputMode mode) {
    return 1U << number(mode);
}
constexpr unsigned in_menu = mode_bit(InputMode::menu), in_first_person = mode_bit(InputMode::first_person),
                   in_automap = mode_bit(InputMode::automap), in_level = in_first_person | in_automap,
                   outside_menu = in_level | mode_bit(InputMode::title), in_any_mode = outside_menu | in_menu;

struct Binding {
    Key key;
    BoundAction action;
    unsigned modes = in_level;
    Modifiers needs;
};

// One row of the list of keys. It is not listed if it has no `help`.
struct BindingGroup {
    std::string_view help;
    std::vector<Binding> bindings;
};

// The first binding that matches is taken.
const std::vector<BindingGroup>& binding_table() {
    using enum Action;
    using enum LevelAction;
    using enum HeldAction;
    static const std::vector<BindingGroup> table = {
        {"Walk",
         {{Key::w, forward},
          {Key::a, strafe_left},
          {Key::s, back},
          {Key::d, strafe_right},
          {Key::up, forward, in_first_person},
          {Key::down, back, in_first_person},
          {Key::left, turn_left, in_first_person},
          {Key::right, turn_right, in_first_person}}},
        {"Run", {{Key::left_shift, run}, {Key::right_shift, run}}},
        {"Use", {{Key::e, use}, {Key::space, use}, {Key::mouse_right, use, in_first_person}}},
        {"Shoot a switch",
         {{Key::left_ctrl, shoot}, {Key::right_ctrl, shoot}, {Key::mouse_left, shoot, in_first_person}}},
        {"Fly or walk", {{Key::f, toggle_flight}}},
        {"Jump or rise, sink", {{Key::r, rise}, {Key::c, sink}}},
        {"Automap", {{Key::tab, toggle_automap}}},
        {"Pan the automap",
         {{Key::up, pan_up, in_automap},
          {Key::down, pan_down, in_automap},
          {Key::left, pan_left, in_automap},
          {Key::right, pan_right, in_automap},
          {Key::mouse_left, drag, in_automap}}},
        {"Zoom the automap",
         {{Key::equals, zoom_in, in_automap},
          {Key::keypad_plus, zoom_in, in_automap},
          {Key::minus, zoom_out, in_automap},
          {Key::keypad_minus, zoom_out, in_automap}}},
        {"Whole map or follow", {{Key::zero, toggle_whole_map, in_automap}}},
        {"Back to the start", {{Key::home, return_to_start}}},
        {"Next, previous map", {{Key::page_down, next_map}, {Key::page_up, previous_map}}},
        {"Kill the bosses", {{Key::k, kill_bosses}}},
        {"Menu", {{Key::escape, open_menu, outside_menu}}},
        {"This list", {{Key::f1, list_keys, in_any_mode}}},
        {"Software renderer", {{Key::f2, toggle_software}}},
        {"Previous, next finding", {{Key::f3, previous_finding, in_level, {.shift = true}}, {Key::f3, next_finding}}},
        {"Name the texture", {{Key::f4, toggle_names}}},
        {"Reload", {{Key::f5, reload, in_any_mode}}},
        {"Lighting", {{Key::f6, toggle_lighting, in_any_mode}}},
        {"Full brightness", {{Key::f7, toggle_full_bright}}},
        {"Quit", {{Key::f10, quit, in_any_mode}}},
        {"Full screen",
         {{Key::f11, toggle_fullscreen, in_any_mode}, {Key::enter, toggle_fullscreen, in_any_mode, {.alt = true}}}},
        {"Screenshot", {{Key::f12, screenshot, in_any_mode}}},
        {"",
         {{Key::up, MenuAction::up, in_menu},
          {Key::w, MenuAction::up, in_menu},
          {Key::down, MenuAction::down, in_menu},
          {Key::s, MenuAction::down, in_menu},
          {Key::left, MenuAction::left, in_menu},
          {Key::a, MenuAction::left, in_menu},
          {Key::right, MenuAction::right, in_menu},
          {Key::d, MenuAction::right, in_menu},
          {Key::enter, MenuAction::enter, in_menu},
          {Key::keypad_enter, MenuAction::enter, in_menu},
          {Key::space, MenuAction::enter, in_menu},
          {Key::mouse_left, click_menu, in_menu},
          {Key::escape, MenuAction::back, in_menu},
          {Key::backspace, MenuAction::back, in_menu},
          {Key::mouse_right, MenuAction::back, in_menu},
          {Key::page_up, MenuAction::page_up, in_menu},
          {Key::page_down, MenuAction::page_down, in_menu},
          {Key::home, MenuAction::home, in_menu},
          {Key::end, MenuAction::end, in_menu}}},
    };
    return table;
}

bool matches(const Binding& binding, Modifiers held, InputMode mode) {
    if ((binding.modes & mode_bit(mode)) == 0 || (binding.needs.shift && !held.shift)) return false;
    // Alt+Tab, Alt+F4 and the like belong to the desktop.
    return binding.needs.alt == held.alt || std::holds_alternative<HeldAction>(binding.action);
}

// Keys that are listed as one have one name.
std::string key_name(Key key) {
    const auto offset_from = [&](Key first) { return static_cast<int>(key) - static_cast<int>(first); };
    if (key < Key::zero) return {static_cast<char>('A' + offset_from(Key::a))};
    if (key >= Key::f1 && key <= Key::f12) return "F" + std::to_string(1 + offset_from(Key::f1));
    if (key >= Key::right && key <= Key::up) return "arrows";
    static const std::vector<std::pair<Key, const char*>> names = {{Key::zero, "0"},
                                                                   {Key::enter, "Enter"},
                                                                   {Key::escape, "Esc"},
                                                                   {Key::tab, "Tab"},
                                                                   {Key::space, "Space"},
                                                                   {Key::minus, "-"},
                                                                   {Key::keypad_minus, "-"},
                                                                   {Key::equals, "+"},
                                                                   {Key::keypad_plus, "+"},
                                                                   {Key::home, "Home"},
                                                                   {Key::page_up, "PgUp"},
                                                                   {Key::page_down, "PgDn"},
                                                                   {Key::left_ctrl, "Ctrl"},
                                                                   {Key::right_ctrl, "Ctrl"},
                                                                   {Key::left_shift, "Shift"},
                                                                   {Key::right_shift, "Shift"},
                                                                   {Key::mouse_left, "mouse 1"},
                                                                   {Key::mouse_right, "mouse 2"}};
    const auto found = std::ranges::find(names, key, &std::pair<Key, const char*>::first);
    return found != names.end() ? found->second : "?";
}

std::string key_names(const std::vector<Binding>& bindings) {
    std::string names, last;
    for (const Binding& binding : bindings) {
        std::string name = binding.needs.alt ? "Alt+" : binding.needs.shift ? "Shift+" : "";
        name += key_name(binding.key);
        if (name != last) names += (names.empty() ? "" : ", ") + name;
        last = name;
    }
    return names;
}

std::set<HeldAction> held_actions(const std::set<Key>& keys, InputMode mode) {
    std::set<HeldAction> actions;
    for (const Key key : keys) {
        const std::optional<BoundAction> action = action_of(key, {}, mode);
        if (action && std::holds_alternative<HeldAction>(*action)) actions.insert(std::get<HeldAction>(*action));
    }
    return actions;
}

}  // namespace

std::optional<BoundAction> action_of(Key key, Modifiers modifiers, InputMode mode) {
    for (const BindingGroup& group : binding_table()) {
        for (const Binding& binding : group.bindings) {
            if (binding.key == key && matches(binding, modifiers, mode)) return binding.action;
        }
    }
    return std::nullopt;
}

std::vector<MenuRow> key_help() {
    std::vector<MenuRow> rows;
    for (const BindingGroup& group : binding_table()) {
        if (!group.help.empty()) rows.push_back({key_names(group.bindings), std::string(group.help)});
    }
    return rows;
}

void HeldKeys::press(Key key) {
    down_.insert(key);
    pressed_this_tic_.insert(key);
}

void HeldKeys::release_all() {
    down_.clear();
    pressed_this_tic_.clear();
}

HeldInput HeldKeys::input(InputMode mode) const {
    using enum HeldAction;
    std::set<HeldAction> held = held_actions(down_, mode);
    const bool drags = held.contains(drag);
    held.merge(held_actions(pressed_this_tic_, mode));
    const auto rate = [&](HeldAction more, HeldAction less) {
        return (held.contains(more) ? 1.0 : 0.0) - (held.contains(less) ? 1.0 : 0.0);
    };
    return {.controls = {.forward = rate(forward, back),
                         .strafe = rate(strafe_right, strafe_left),
                         .rise = rate(rise, sink),
                         .run = held.contains(run),
                         .jump = held.contains(rise),
                         .use = held.contains(use),
                         .shoot = held.contains(shoot)},
            .turn_left = rate(turn_left, turn_right),
            .pan_right = rate(pan_right, pan_left),
            .pan_down = rate(pan_down, pan_up),
            .zoom_in = rate(zoom_in, zoom_out),
            .drags = drags};
}

}  // namespace cleave::detail::inline viewer
