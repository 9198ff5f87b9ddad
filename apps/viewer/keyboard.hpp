// What each key does. Keys go by their place, so WASD is under the left hand in any layout.
#pragma once

#include <SDL_events.h>

#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "viewer/sim/playthrough.hpp"
#include "viewer/ui/menu.hpp"

namespace cleave::detail::inline viewer {

// What a key does once, when it goes down.
enum class KeyAction : std::uint8_t {
    menu,
    keys,
    automap,
    whole_map,
    fly,
    restart,
    bosses,
    software,
    next_finding,
    previous_finding,
    names,
    reload,
    lighting,
    full_bright,
    fullscreen,
    screenshot,
    next_map,
    previous_map,
    quit,
};

std::optional<KeyAction> action_of(const SDL_Keysym& key);
std::optional<MenuKey> menu_key_of(const SDL_Keysym& key);
// For the menu.
std::vector<MenuRow> key_help();

// What the keys that act while they are held ask for. Each rate is from -1 to 1.
struct HeldWishes {
    Controls controls;
    double turn_left = 0;
    double pan_right = 0, pan_down = 0, zoom_in = 0;
};

// A tap that is over between two tics still counts for one.
class HeldKeys {
public:
    void press(SDL_Scancode key);
    void release(SDL_Scancode key) { down_.reset(key); }
    void tap(SDL_Scancode key) { tapped_.set(key); }
    void forget_taps() { tapped_.reset(); }
    void release_all();

    // On the automap the arrows pan, and do not walk.
    [[nodiscard]] HeldWishes wishes(bool is_on_automap) const;

private:
    std::bitset<SDL_NUM_SCANCODES> down_, tapped_;
};

}  // namespace cleave::detail::inline viewer
