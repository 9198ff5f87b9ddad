// A sprite lump's name: four letters, and one or two pairs of a frame and a rotation.
#pragma once

#include <vector>

#include "archive/lump_name.hpp"

namespace cleave::detail::inline art {

// As they are spelled, so they may be no frame or rotation at all.
struct FrameAndRotation {
    char frame = 0, rotation = 0;
};

// "TROO" of TROOA2A8.
inline LumpName sprite_of(LumpName lump) {
    const RawName letters = lump.raw();
    return LumpName(std::string_view(letters.data(), 4));
}

inline std::vector<FrameAndRotation> views_of_sprite(LumpName lump) {
    const RawName letters = lump.raw();
    if (letters[6] == '\0') return {{letters[4], letters[5]}};
    return {{letters[4], letters[5]}, {letters[6], letters[7]}};
}

}  // namespace cleave::detail::inline art
