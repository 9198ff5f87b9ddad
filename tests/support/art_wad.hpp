#pragma once

#include <string>
#include <vector>

#include "art/art.hpp"

namespace cleave::detail::test {

// With holes, its top left texel is one.
struct WallArt {
    std::string name;
    std::uint32_t width = 64, height = 128;
    bool holes = false;
};

// Real lumps, read by the real reader. Texture 0 is AASHITTY.
//
//     const Art art = make_art({{"WALL"}, {"GRATE", 64, 72, /*holes=*/true}}, {"FLOOR", "CEILING"});
Art make_art(const std::vector<WallArt>& walls = {{"WALL"}},
             const std::vector<std::string>& flats = {"FLOOR", "CEILING"});
Wad art_wad(const std::vector<WallArt>& walls, const std::vector<std::string>& flats);

// The parts, for tests of the reader itself.
struct Pasted {
    std::int16_t x = 0, y = 0, patch = 0;
};
struct Composite {
    std::string name;
    std::int16_t width = 0, height = 0;
    std::vector<Pasted> patches;
};
// Index i is (i, 255 - i, i / 2).
Lump palette_lump();
Lump patch_lump(LumpName name, const Picture& picture);
Lump patch_names_lump(const std::vector<LumpName>& names);
Lump textures_lump(LumpName name, const std::vector<Composite>& textures, bool strife = false);
Picture plain_picture(std::uint32_t width, std::uint32_t height, std::uint8_t index);

}  // namespace cleave::detail::test
