// Pictures and texture definitions as lumps.
#pragma once

#include <span>
#include <vector>

#include "archive/load_order.hpp"
#include "art/picture.hpp"
#include "image/png.hpp"

namespace cleave::detail::inline art {

// The picture may be at most 254 rows high.
ByteBuffer patch_bytes(const Picture& picture, PictureOffset offset = {});

// A wall texture that is the one patch of its own name.
struct SinglePatchTexture {
    LumpName name;
    std::int16_t width = 0, height = 0;
};

// PNAMES and TEXTURE1, in Doom's layout: all that `base` has in them, and then these. The engine reads only the last
// of each lump, so a PWAD must repeat the IWAD's. Throws if those are damaged.
std::vector<Lump> texture_lumps_with(const LoadOrder& base, std::span<const SinglePatchTexture> textures,
                                     const Origin& at);

}  // namespace cleave::detail::inline art
