#include "keyboard.hpp"

#include <algorithm>
#include <array>

namespace cleave::detail::inline viewer {
namespace {

struct KeyBinding {
    SDL_Scancode key;
    KeyAction action;
    int modifier = KMOD_NONE;
};

// The first that fits counts.
constexpr auto key_bindings = std::to_array<KeyBinding>({
    {SDL_SCANCODE_ESCAPE, KeyAction::menu},
    {SDL_SCANCODE_TAB, KeyAction::automap},
    {SDL_SCANCODE_0, KeyAction::whole_map},
    {SDL_SCANCODE_F, KeyAction::fly},
    {SDL_SCANCODE_HOME, KeyAction::restart},
    {SDL_SCANCODE_K, KeyAction::bosses},
    {SDL_SCANCODE_PAGEDOWN, KeyAction::next_map},
    {SDL_SCANCODE_PAGEUP, KeyAction::previous_map},
    {SDL_SCANCODE_F1, KeyAction::keys},
    {SDL_SCANCODE_F2, KeyAction::software},
    {SDL_SCANCODE_F3, KeyAction::previous_finding, KMOD_SHIFT},
    {SDL_SCANCODE_F3, KeyAction::next_finding},
    {SDL_SCANCODE_F4, KeyAction::names},
    {SDL_SCANCODE_F5, KeyAction::reload},
    {SDL_SCANCODE_F6, KeyAction::lighting},
    {SDL_SCANCODE_F7, KeyAction::full_bright},
    {SDL_SCANCODE_F10, KeyAction::quit},
    {SDL_SCANCODE_F11, KeyAction::fullscreen},
    {SDL_SCANCODE_RETURN, KeyAction::fullscreen, KMOD_ALT},
    {SDL_SCANCODE_F12, KeyAction::screenshot},
});

}  // namespace

std::optional<KeyAction> action_of(const SDL_Keysym& key) {
    const int alt = key.mod & KMOD_LALT;  // Alt+Tab and Alt+F4 are the desktop's
    const auto found = std::ranges::find_if(key_bindings, [&](const KeyBinding& binding) {
        return binding.key == key.scancode &&
               (binding.modifier == KMOD_NONE ? alt == 0 : (key.mod & binding.modifier) != 0);
    });
    return found != key_bindings.end() ? std::optional(found->action) : std::nullopt;
}

std::optional<MenuKey> menu_key_of(const SDL_Keysym& key) {
    if ((key.mod & KMOD_ALT) != 0) return std::nullopt;
    switch (key.scancode) {
        case SDL_SCANCODE_UP:
        case SDL_SCANCODE_W:
            return MenuKey::up;
        case SDL_SCANCODE_DOWN:
        case SDL_SCANCODE_S:
            return MenuKey::down;
        case SDL_SCANCODE_LEFT:
        case SDL_SCANCODE_A:
            return MenuKey::left;
        case SDL_SCANCODE_RIGHT:
        case SDL_SCANCODE_D:
            return MenuKey::right;
        case SDL_SCANCODE_RETURN:
        case SDL_SCANCODE_KP_ENTER:
        case SDL_SCANCODE_SPACE:
            return MenuKey::enter;
        case SDL_SCANCODE_ESCAPE:
        case SDL_SCANCODE_BACKSPACE:
            return MenuKey::back;
        case SDL_SCANCODE_PAGEUP:
            return MenuKey::page_up;
        case SDL_SCANCODE_PAGEDOWN:
            return MenuKey::page_down;
        case SDL_SCANCODE_HOME:
            return MenuKey::home;
        case SDL_SCANCODE_END:
            return MenuKey::end;
        default:
            return std::nullopt;
    }
}

std::vector<MenuRow> key_help() {
    return {{"WASD, arrows", "Walk"},
            {"Shift", "Run"},
            {"E, Space", "Use"},
            {"Ctrl, click", "Shoot a switch"},
            {"F", "Fly or walk"},
            {"R, C", "Jump or rise, sink"},
            {"Tab", "Automap"},
            {"Arrows, + -", "Pan and zoom it"},
            {"0", "Whole map or follow"},
            {"Home", "Back to the start"},
            {"PgDn, PgUp", "Next, previous map"},
            {"K", "The bosses die"},
            {"F2", "Software renderer"},
            {"F3, Shift+F3", "Next, previous finding"},
            {"F4", "Name the texture"},
            {"F5", "Reload"},
            {"F6", "Lighting"},
            {"F7", "Full brightness"},
            {"F10", "Quit"},
            {"F11", "Full screen"},
            {"F12", "Screenshot"}};
}

void HeldKeys::press(SDL_Scancode key) {
    down_.set(key);
    tapped_.set(key);
}

void HeldKeys::release_all() {
    down_.reset();
    tapped_.reset();
}

HeldWishes HeldKeys::wishes(bool is_on_automap) const {
    const auto held = [&](auto... keys) { return ((down_[keys] || tapped_[keys]) || ...); };
    const auto rate = [](bool more, bool less) { return (more ? 1.0 : 0.0) - (less ? 1.0 : 0.0); };
    const double up = rate(held(SDL_SCANCODE_UP), held(SDL_SCANCODE_DOWN));
    const double right = rate(held(SDL_SCANCODE_RIGHT), held(SDL_SCANCODE_LEFT));
    HeldWishes wishes{.controls = {.forward = rate(held(SDL_SCANCODE_W), held(SDL_SCANCODE_S)),
                                   .strafe = rate(held(SDL_SCANCODE_D), held(SDL_SCANCODE_A)),
                                   .rise = rate(held(SDL_SCANCODE_R), held(SDL_SCANCODE_C)),
                                   .run = held(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT),
                                   .jump = held(SDL_SCANCODE_R),
                                   .use = held(SDL_SCANCODE_E, SDL_SCANCODE_SPACE),
                                   .shoot = held(SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL)}};
    if (is_on_automap) {
        wishes.pan_right = right;
        wishes.pan_down = -up;
        wishes.zoom_in =
            rate(held(SDL_SCANCODE_EQUALS, SDL_SCANCODE_KP_PLUS), held(SDL_SCANCODE_MINUS, SDL_SCANCODE_KP_MINUS));
    } else {
        wishes.controls.forward = std::clamp(wishes.controls.forward + up, -1.0, 1.0);
        wishes.turn_left = -right;
    }
    return wishes;
}

}  // namespace cleave::detail::inline viewer
