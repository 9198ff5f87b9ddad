// The targets for picture files, and for the ways in which TEXTURES recolours them.

#include "art/art.hpp"
#include "art/lumps/lump_format.hpp"
#include "art/lumps/palette.hpp"
#include "art/sprite_views.hpp"
#include "support/art_wad.hpp"
#include "support/image_files.hpp"
#include "support/wads.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {

void feed_image(Bytes input) {
    const Wad mod{.lumps = {make_lump("PLAYPAL", {input.begin(), input.end()})}};
    read_palette(test::load_order_of({mod}));

    // Larger ones reach no other code, and are slow.
    constexpr std::uint64_t most_pixels = 1 << 18;
    const std::optional<ImageFormat> format = lump_format(input);
    const std::uint64_t pixels = format ? image_pixel_count(input, *format) : 0;
    if (!format || pixels > most_pixels) return;
    const std::optional<Image> image = decode_image(input, *format);
    require(!image || (pixels > 0 && image->pixels.size() == pixels), "a picture has the size that its header claims");
}

Seeds image_seeds() {
    const Image image{3, 2, {{1, 2, 3}, {4, 5, 6, 0}, {7, 8, 9}, {10, 11, 12}, {13, 14, 15, 99}, {16, 17, 18}}};
    return {test::jpeg_file(),
            test::jpeg_file(true),
            test::tga_file(image),
            test::tga_file(image, {.is_run_length_coded = true}),
            test::bmp_file(image),
            encode_indexed_png(2, 1, ByteBuffer{0, 5}, image.pixels),
            test::bytes_of("JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n4 5 6\r\n")};
}

void feed_textures(Bytes input) {
    static const Wad pictures = test::art_wad({{"WALL1", 8, 8}, {"WALL2", 8, 8, true}}, {"FLAT1"});
    const Wad mod{
        .lumps = {make_lump("PHOTO", test::jpeg_file()), make_lump("TEXTURES", {input.begin(), input.end()})}};
    const Art art{test::load_order_of({pictures, mod})};
    for (const char* name : {"A", "WALL1", "PHOTO"})
        require(art.wall(name)->map_width() > 0 && art.wall(name)->map_height() > 0,
                "a texture covers some of the world");
    const SpriteViews views(art);
    const std::optional<SpriteView> view = views.find("TROOA", SpriteViews::facing_left);
    require(!view || !view->texture->is_placeholder(), "a sprite's view is a real picture");
}

Seeds textures_seeds() {
    return {test::bytes_of(
                R"(Texture optional A, 8, 8 { Patch PHOTO, 0, 0 { Translation "0:99=200:100", "9:1=[1,2,3]:[4,5,6]",
                              "0:255=%[0,0,0]:[2.0,1,0.5]", "3:9=#[1,2,3]", "3:9=@50[1,2,3]" }
                              Patch WALL2, 1, -1 { Translation Desaturate, 9 Style Add Alpha 0.5 } })"),
            test::bytes_of(R"(Sprite TROOA3B7, 8, 8 { XScale -2 Offset 4, 8 Graphic PHOTO, 0, 0 { Blend "#F80", 0.5 }
                              Patch WALL1, 2, 2 { Blend 1, 2, 3 Style Overlay UseOffsets Rotate 90 } }
                              WallTexture A, 4, 4 { Sprite TROOA3B7, 0, 0 { Translation Ice } Patch A, 0, 0 { Blend "dark red" } })"),
            test::bytes_of("define PHOTO force32bit 4 4 remap wall WALL1 PHOTO remap TROOA3 PHOTO notrim TROOA3")};
}

}  // namespace cleave::detail::fuzz
