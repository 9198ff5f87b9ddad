// What a thing looks like when a level starts.
#pragma once

#include <string>

#include "game/actors/class_tree.hpp"

namespace cleave::detail::inline game {

struct FirstFrame {
    std::string sprite;  // such as TROOA; empty if nothing is shown
    bool is_bright = false;
    std::string_view becomes;  // the class that it spawns, if it then vanishes without having been shown
};

// Follows the states from Spawn to the first that has a sprite and lasts a tic.
FirstFrame first_frame(const Ancestry& ancestry);

}  // namespace cleave::detail::inline game
