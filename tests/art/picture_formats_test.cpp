#include <gtest/gtest.h>

#include <random>

#include "art/lumps/lump_format.hpp"
#include "art/lumps/palette.hpp"
#include "art/lumps/write_art.hpp"
#include "drawn_art.hpp"
#include "support/image_files.hpp"

namespace cleave::detail::test {
namespace {

Image lettered_image() {
    return {3, 2, {{'a'}, {'b'}, {'c'}, {'d'}, {'e'}, {'f'}}};
}

// The file is the flat FLOOR, and the patch of the texture WALL.
Art art_with_file(const ByteBuffer& file) {
    return art_of(
        {game({{"WALL", 3, 2, {{0, 0, 2}}}}),
         {.lumps = {make_lump("ABSENT", file), make_lump("F_START"), make_lump("FLOOR", file), make_lump("F_END")}}});
}

TEST(PictureFiles, AreReadAsFlatsAndPatches) {
    const Image image = lettered_image();
    for (const ByteBuffer& file : {tga_file(image), tga_file(image, {.starts_at_top = true}),
                                   tga_file(image, {.is_run_length_coded = true}), bmp_file(image)}) {
        const Art art = art_with_file(file);
        EXPECT_EQ(red_rows(art.flat("FLOOR")), (Rows{"abc", "def"}));
        EXPECT_EQ(red_rows(art.wall("WALL")), (Rows{"abc", "def"}));
    }
}

TEST(PictureFiles, MayBeBaselineOrProgressiveJpegs) {
    for (const bool is_progressive : {false, true}) {
        const TexturePtr flat = art_with_file(jpeg_file(is_progressive)).flat("FLOOR");
        ASSERT_EQ(flat->width(), 16U);
        EXPECT_NEAR(flat->colour(0).red, 200, 4);
        EXPECT_NEAR(flat->colour(15).blue, 200, 4);
    }
}

TEST(PictureFiles, HaveATgasAlphaOnlyIfItsHeaderSaysSo) {
    const Image image{2, 1, {{'a', 0, 0, 0}, {'b'}}};
    EXPECT_EQ(red_rows(art_with_file(tga_file(image)).flat("FLOOR")), Rows{".b"});
    EXPECT_EQ(red_rows(art_with_file(tga_file(image, {.alpha_bits = 0})).flat("FLOOR")), Rows{"ab"});
}

TEST(PictureFiles, AreToldFromFlatsAndPatchesThatStartLikeATga) {
    ByteBuffer flat = tga_file(lettered_image());
    flat.resize(4096, 7);
    EXPECT_EQ(art_with_file(flat).flat("FLOOR")->picture().indices, flat);

    // With a comment that makes it a flat's size.
    ByteBuffer tga = tga_file({32, 31, std::vector<Rgba>(std::size_t{32} * 31)});
    tga[0] = static_cast<std::uint8_t>(4096 - tga.size());
    tga.insert(tga.begin() + 18, tga[0], ' ');
    EXPECT_EQ(art_with_file(tga).flat("FLOOR")->height(), 31U);

    const ByteBuffer patch = patch_bytes(plain_picture(1, 2, 8));
    ASSERT_EQ(image_format(patch), ImageFormat::tga);
    EXPECT_EQ(lump_format(patch), std::nullopt);
}

TEST(PictureFiles, OfOtherFormatsAreNamedAndNotDrawnAsNoise) {
    for (const auto& [start, format] :
         {std::pair("DDS |", "DDS"), {"RIFF....WEBP", "WebP"}, {"qoif", "QOI"}, {"IMGZ", "IMGZ"}, {"GIF89a", "GIF"}}) {
        ByteBuffer file = bytes_of(start);
        file.resize(4096);
        const Art art = art_with_file(file);
        EXPECT_TRUE(art.flat("FLOOR")->is_placeholder());
        EXPECT_TRUE(art.wall("WALL")->is_placeholder());
        const std::string cause = " (" + std::string(format) + " is not read)";
        EXPECT_EQ(art.missing(), (Names{"FLOOR" + cause, "patch ABSENT" + cause}));
    }
}

TEST(PictureFiles, AreRefusedIfCutShortTooLargeOrWithTooManyCodes) {
    ByteBuffer cut = tga_file(lettered_image()), vast = bmp_file(lettered_image()), overfull = jpeg_file();
    cut.pop_back();
    vast[19] = vast[23] = 127;
    std::fill_n(&overfull[as_text(overfull).find("\xFF\xC4") + 5], 16, 255);
    for (const ByteBuffer& file : {cut, vast, overfull})
        EXPECT_TRUE(art_with_file(file).flat("FLOOR")->is_placeholder());
}

TEST(PictureFiles, HaveTheSizeThatTheyClaimHoweverTheyAreDamaged) {
    const std::array files = {jpeg_file(), jpeg_file(true), tga_file(lettered_image()), bmp_file(lettered_image())};
    std::mt19937 random(1);
    for (std::size_t round = 0; round < 2000; ++round) {
        ByteBuffer file = files[round % files.size()];
        for (int hit = 0; hit < 2; ++hit) file[random() % file.size()] = static_cast<std::uint8_t>(random());
        const std::optional<ImageFormat> format = image_format(file);
        if (!format || image_pixel_count(file, *format) > 1 << 14) continue;
        const std::optional<Image> image = decode_image(file, *format);
        ASSERT_TRUE(!image || image->pixels.size() == image_pixel_count(file, *format));
    }
}

TEST(RawScreens, Are320By200) {
    const Art art = art_of({{.lumps = {palette_lump(), make_lump("TITLE", ByteBuffer(64000, 9))}}});
    EXPECT_EQ(art.wall("TITLE")->picture(), plain_picture(320, 200, 9));
}

Lump playpal_of(ByteBuffer bytes) {
    return make_lump("PLAYPAL", std::move(bytes));
}

TEST(Playpal, MayBeAPngOrAJascText) {
    const std::array<Rgba, 2> colours{{{1, 2, 3}, {4, 5, 6}}};
    const Palette expected{{{1, 2, 3}, {4, 5, 6}}};
    for (const ByteBuffer& lump :
         {encode_indexed_png(1, 1, ByteBuffer{1}, colours), bytes_of("JASC-PAL\n0100\n2\n1 2 3\n4 5 6"),
          bytes_of("\xEF\xBB\xBFJASC-PAL\r\n0100\r\n2\r\n1 2 3 255\r\n4 5 6 255\r\n")}) {
        EXPECT_EQ(read_palette(load_order_of({{.lumps = {playpal_of(lump)}}})), expected);
    }
}

TEST(Colormap, OfAnEarlierFileServesOnlyAPaletteThatItSuits) {
    ByteBuffer greys, retouched, shuffled, rows;
    for (std::size_t index = 0; index < 256; ++index) {
        const auto grey = static_cast<std::uint8_t>(index);
        append(greys, Rgb{grey, grey, grey});
        append(retouched, Rgb{grey, static_cast<std::uint8_t>(index * 9 / 10), grey});
        append(shuffled, index == 200 ? Rgb{255, 0, 0} : Rgb{grey, grey, grey});
    }
    for (std::size_t row = 0; row < colormap_count; ++row) {
        for (std::size_t index = 0; index < 256; ++index) rows.push_back(dimmed(Records<Rgb>(greys)[index], row).red);
    }
    const Lump colormap = make_lump("COLORMAP", rows);
    const auto is_used_with = [&](std::vector<Lump> mod) {
        return read_colormaps(load_order_of({{.lumps = {playpal_of(greys), colormap}}, {.lumps = std::move(mod)}}))
            .has_value();
    };
    EXPECT_TRUE(is_used_with({playpal_of(greys)}));
    EXPECT_TRUE(is_used_with({playpal_of(retouched)}));
    EXPECT_FALSE(is_used_with({playpal_of(shuffled)}));
    EXPECT_TRUE(is_used_with({playpal_of(shuffled), colormap})) << "a mod's own is taken as it is";
}

}  // namespace
}  // namespace cleave::detail::test
