#pragma once

#include <cstdint>

namespace cleave::detail::inline viewer {

// A key by its position, named as on a US keyboard, so that WASD is under the left hand in any layout. The values are
// USB HID usage ids, as SDL's scancodes are, and a host may pass those that have no name here. Mouse buttons follow.
enum class Key : std::uint16_t {
    a = 4,
    c = 6,
    d = 7,
    e = 8,
    f = 9,
    k = 14,
    r = 21,
    s = 22,
    w = 26,
    zero = 39,
    enter = 40,
    escape = 41,
    backspace = 42,
    tab = 43,
    space = 44,
    minus = 45,
    equals = 46,
    f1 = 58,
    f2 = 59,
    f3 = 60,
    f4 = 61,
    f5 = 62,
    f6 = 63,
    f7 = 64,
    f10 = 67,
    f11 = 68,
    f12 = 69,
    home = 74,
    page_up = 75,
    end = 77,
    page_down = 78,
    right = 79,
    left = 80,
    down = 81,
    up = 82,
    keypad_minus = 86,
    keypad_plus = 87,
    keypad_enter = 88,
    left_ctrl = 224,
    left_shift = 225,
    right_ctrl = 228,
    right_shift = 229,
    mouse_left = 512,
    mouse_right = 513,  // or any other button
};

struct Modifiers {
    bool shift = false, alt = false;
};

}  // namespace cleave::detail::inline viewer
