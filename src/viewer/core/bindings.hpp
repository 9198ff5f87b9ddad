// What each key and mouse button does.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <variant>
#include <vector>

#include "viewer/core/keys.hpp"
#include "viewer/sim/playthrough.hpp"
#include "viewer/ui/menu.hpp"

namespace cleave::detail::inline viewer {

// Done once, when the key goes down.
enum class Action : std::uint8_t {
    open_menu,
    click_menu,
    list_keys,
    toggle_fullscreen,
    toggle_lighting,
    reload,
    screenshot,
    quit,
};

// The same, for those that need a level.
enum class LevelAction : std::uint8_t {
    toggle_automap,
    toggle_whole_map,
    toggle_flight,
    toggle_software,
    toggle_names,
    toggle_full_bright,
    return_to_start,
    kill_bosses,
    next_finding,
    previous_finding,
    next_map,
    previous_map,
};

// Done for as long as the key is down.
enum class HeldAction : std::uint8_t {
    forward,
    back,
    strafe_left,
    strafe_right,
    turn_left,
    turn_right,
    rise,
    sink,
    run,
    use,
    shoot,
    pan_left,
    pan_right,
    pan_up,
    pan_down,
    zoom_in,
    zoom_out,
    drag,
};

using BoundAction = std::variant<Action, LevelAction, HeldAction, MenuAction>;

// The screen that has the input.
enum class InputMode : std::uint8_t { title, menu, first_person, automap };

std::optional<BoundAction> action_of(Key key, Modifiers modifiers, InputMode mode);

// The list that F1 shows.
std::vector<MenuRow> key_help();

// Each rate is from -1 to 1.
struct HeldInput {
    Controls controls;
    double turn_left = 0;
    double pan_right = 0, pan_down = 0, zoom_in = 0;
    bool drags = false;
};

// A key that goes down and up between two tics still counts for one.
class HeldKeys {
public:
    void press(Key key);
    void release(Key key) { down_.erase(key); }
    void release_all();
    void end_tic() { pressed_this_tic_.clear(); }

    // A key that stays down while the mode changes takes its meaning in the new one.
    [[nodiscard]] HeldInput input(InputMode mode) const;

private:
    std::set<Key> down_, pressed_this_tic_;
};

}  // namespace cleave::detail::inline viewer
