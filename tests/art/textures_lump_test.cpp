// What TEXTURES does to colours, and which picture a name means.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "art/sprite_views.hpp"
#include "drawn_art.hpp"
#include "support/program.hpp"

namespace cleave::detail::test {
namespace {

Lump pixel_lump(LumpName name, Rgba colour) {
    return make_lump(name, encode_png(1, 1, std::array{colour}));
}

// Of a texture that is the patch UNDER with another over it. INDEXED has the index 100, which is (100, 155, 50).
Rgba colour_with(const std::string& patch, const std::string& properties) {
    const std::string text = "Texture A, 1, 1 { Patch UNDER, 0, 0 Patch " + patch + ", 0, 0 {" + properties + "} }";
    return art_of({{.lumps = {palette_lump(), patch_lump("INDEXED", plain_picture(1, 1, 100)),
                              pixel_lump("UNDER", {40, 80, 200}), pixel_lump("NEAR", {100, 155, 50}),
                              pixel_lump("FAINT", {255, 0, 0, 51}), make_lump("TEXTURES", bytes_of(text))}}})
        .wall("A")
        ->colour(0);
}

TEST(Translation, TakesRangesInEveryForm) {
    const auto translated_by = [](const std::string& ranges) {
        return colour_with("INDEXED", "Translation " + ranges);
    };
    EXPECT_EQ(translated_by(R"("90:110=10:30")"), (Rgba{20, 235, 10}));
    EXPECT_EQ(translated_by(R"("102:98 = 10:14", "0:9=1:1")"), (Rgba{12, 243, 6}));
    EXPECT_EQ(translated_by(R"("100:100=7:9", "nonsense")"), (Rgba{7, 248, 3}));
    EXPECT_EQ(translated_by(R"("90:110=[0,0,0]:[200,100,50]")"), (Rgba{100, 50, 25}));
    EXPECT_EQ(translated_by(R"("0:255=%[0,0,0]:[2.0,1,0]")"), (Rgba{247, 123, 0}));
    EXPECT_EQ(translated_by(R"("0:255=#[255,0,0]")"), (Rgba{126, 0, 0}));
    EXPECT_EQ(translated_by(R"("0:255=@50[0,255,0]")"), (Rgba{50, 205, 25}));
    EXPECT_EQ(translated_by(R"("0:255=0:256")"), (Rgba{100, 155, 50}));
    EXPECT_EQ(colour_with("NEAR", R"(Translation "100:100=7:7")"), (Rgba{7, 248, 3}));
}

// The patch's grey is 123.
TEST(Translation, KnowsItsNames) {
    EXPECT_EQ(colour_with("INDEXED", "translation inverse"), (Rgba{132, 132, 132}));
    EXPECT_EQ(colour_with("INDEXED", "Translation \"Gold\""), (Rgba{184, 92, 0}));
    EXPECT_EQ(colour_with("INDEXED", "Translation Ice"), (Rgba{69, 67, 88}));
    EXPECT_EQ(colour_with("INDEXED", "Translation Desaturate, 31"), (Rgba{123, 123, 123}));
}

TEST(Blend, MultipliesOrWithAnAmountMixes) {
    for (const std::string red : {"255, 0, 0", "\"#FF0000\"", "\"#f00\"", "\"ff0000\"", "\"ff 0 00\"", "\"Red\""}) {
        EXPECT_EQ(colour_with("INDEXED", "Blend " + red), (Rgba{100, 0, 0})) << red;
        EXPECT_EQ(colour_with("INDEXED", "Blend " + red + ", 0.2"), (Rgba{131, 124, 40})) << red;
    }
    EXPECT_EQ(colour_with("INDEXED", "Translation Ice Blend 9, 9, 9, 0"), (Rgba{100, 155, 50}));
}

TEST(Style, JoinsAPatchToWhatIsUnderIt) {
    EXPECT_EQ(colour_with("INDEXED", "Alpha 0.5"), (Rgba{100, 155, 50}));
    EXPECT_EQ(colour_with("INDEXED", "Alpha 0.5 Style Translucent"), (Rgba{70, 117, 125}));
    EXPECT_EQ(colour_with("INDEXED", "Style Add"), (Rgba{140, 235, 250}));
    EXPECT_EQ(colour_with("INDEXED", "Style Subtract"), (Rgba{0, 0, 150}));
    EXPECT_EQ(colour_with("INDEXED", "Style ReverseSubtract"), (Rgba{60, 75, 0}));
    EXPECT_EQ(colour_with("INDEXED", "Style Modulate"), (Rgba{15, 48, 39}));
    EXPECT_EQ(colour_with("INDEXED", "Style CopyNewAlpha Alpha 0.5"), (Rgba{100, 155, 50, 127}));
    EXPECT_EQ(colour_with("FAINT", ""), (Rgba{255, 0, 0, 51}));
    EXPECT_EQ(colour_with("FAINT", "Style CopyAlpha"), (Rgba{83, 64, 160, 51}));
    EXPECT_EQ(colour_with("FAINT", "Style Overlay"), (Rgba{83, 64, 160}));
}

TEST(Define, StretchesAPictureHoweverTheTextIsSaved) {
    for (const char* text :
         {"define WIDE 6 8", "\xEF\xBB\xBF// big\r\nDEFINE \"wide\" Force32Bit 6 8\r\n", "// big\rDefine Wide 6 8"}) {
        const TexturePtr texture = art_defining(text).flat("WIDE");
        EXPECT_EQ(red_rows(texture), (Rows{"abc", "def"}));
        EXPECT_EQ(std::pair(texture->map_width(), texture->map_height()), std::pair(6.0, 8.0));
        EXPECT_EQ(texture->mapping().pan_x, 1);
    }
}

TEST(Remap, ReplacesWhatIsDefinedSoFarAndPansByTheWorld) {
    const std::string scaled = " Texture A, 2, 2 { XScale 2 Patch SQUARE, 0, 0 } ";
    const TexturePtr replaced = art_defining(scaled + "remap wall A WIDE").wall("A");
    EXPECT_EQ(red_rows(replaced), (Rows{"abc", "def"}));
    EXPECT_EQ(replaced->map_width(), 1);
    EXPECT_EQ(replaced->mapping().pan_x, 1);
    EXPECT_EQ(art_defining("remap A WIDE" + scaled).wall("A")->width(), 2U);
    EXPECT_EQ(art_defining("remap flat OLD WIDE").wall("OLD")->width(), 2U);
    const Wad hirestex{.lumps = {make_lump("HIRESTEX", bytes_of("remap A SQUARE remap A NOTCHED")),
                                 make_lump("TEXTURES", bytes_of(scaled))}};
    EXPECT_EQ(red_rows(art_of({game({}), hirestex}).wall("A")), (Rows{"x.", "yz"}));
}

TEST(Precedence, PutsTheTexturesRangeBetweenWallTextureAndTexture) {
    const auto shown = [](const std::string& kind) {
        const Wad mod{.lumps = {make_lump("TEXTURES", bytes_of(kind + " A, 1, 1 { Patch SQUARE, 0, 0 }")),
                                make_lump("TX_START"), png_lump("A", {"t"}), make_lump("TX_END")}};
        const Art art = art_of({game({}), mod});
        return red_rows(art.wall("A"))[0] + red_rows(art.flat("A"))[0];
    };
    EXPECT_EQ(shown("WallTexture"), "tt");
    EXPECT_EQ(shown("Flat"), "tt");
    EXPECT_EQ(shown("Texture"), "aa");
}

TEST(Precedence, GivesATextureThatNamesItselfTheLumpAndNotAnEarlierDefinition) {
    const Art art = art_defining("Sprite WIDE, 3, 1 { Sprite WIDE, 1, 0 } Sprite WIDE, 3, 1 { Sprite WIDE, 1, 0 }");
    EXPECT_EQ(red_rows(art.sprite("WIDE")), Rows{".ab"});
}

TEST(Precedence, FindsAFoldersPicturesByNameOrPathButNoneAtItsTop) {
    const Scratch folder;
    for (const std::string name : {"top.png", "textures/rock/wet.png", "patches/a.png", "graphics/a.png",
                                   "hires/only.png", "sprites/imp/troo^0.png"}) {
        std::filesystem::create_directories(std::filesystem::path(folder.path(name)).parent_path());
        std::ofstream(folder.path(name), std::ios::binary) << as_text(png_lump("", {{name[0]}}).bytes());
    }
    std::ofstream(folder.path("textures.txt")) << "Texture B, 2, 1 { Patch A, 0, 0 Graphic A, 1, 0 }";
    const Art art(LoadOrder::of({open_archive(folder.path(""))}));
    for (const char* name : {"TOP", "top.png"}) EXPECT_FALSE(art.has_picture(name)) << name;
    for (const char* name : {"WET", "Textures/Rock/Wet.png", "ONLY"}) EXPECT_TRUE(art.has_picture(name)) << name;
    EXPECT_EQ(red_rows(art.wall("B")), Rows{"pg"});
    EXPECT_TRUE(SpriteViews(art).has("TROO\\"));
}

TEST(Optional, KeepsQuietAboutAbsentPatches) {
    const Art art = art_defining("Texture optional A, 1, 1 { Patch GONE, 0, 0 Patch WIDE, 0, 0 }");
    EXPECT_EQ(red_rows(art.wall("A")), Rows{"a"});
    EXPECT_EQ(art.missing(), Names{});
}

// Each sprite is one texel: the letter after the space.
Wad sprite_wad(const Names& sprites) {
    Wad wad{.lumps = {make_lump("S_START")}};
    for (const std::string& sprite : sprites)
        wad.lumps.push_back(png_lump(LumpName(sprite.substr(0, sprite.size() - 2)), {{sprite.back()}}));
    wad.lumps.push_back(make_lump("S_END"));
    return wad;
}

// The letter for each rotation, in capitals if it is mirrored.
std::string views_of(const Art& art, std::string_view frame = "TROOA") {
    const SpriteViews views(art);
    std::string letters;
    for (int rotation = 1; rotation <= 8; ++rotation) {
        const std::optional<SpriteView> view = views.find(frame, rotation);
        const char letter = view ? red_rows(view->texture)[0][0] : '-';
        letters += view && view->is_mirrored ? upper_case(letter) : letter;
    }
    return letters;
}

TEST(SpriteRotations, ComeFromTheLastFileThatHasThem) {
    const Wad single = sprite_wad({"TROOA0 z"}),
              turning = sprite_wad({"trooa1 a", "TROOA2A8 b", "TROOA3A7 c", "TROOA4A6 d", "TROOA5 e"});
    EXPECT_EQ(views_of(art_of({single, turning})), "abcdeDCB");
    EXPECT_EQ(views_of(art_of({turning, single})), "zzzzzzzz");
    EXPECT_EQ(views_of(art_of({turning, sprite_wad({"TROOA8 y"})})), "abcdeDCy");
    EXPECT_EQ(views_of(art_of({single, sprite_wad({"TROOA3 y"})})), "zzzzzzzz");
}

TEST(SpriteRotations, MayBeSixteenAndOfAnyFrame) {
    EXPECT_EQ(views_of(art_of({sprite_wad({"TROOA1 a", "TROOA9AG b", "TROOAAAF c"})})), "ac----CB");
    EXPECT_EQ(views_of(art_of({sprite_wad({"TROO[0\\0 a"})}), "TROO\\"), "AAAAAAAA");
}

TEST(SpriteRotations, MayBeDefinedInTexturesAndHaveStandIns) {
    const Wad mod{
        .lumps = {make_lump("TEXTURES", bytes_of("Sprite trooa2a8, 1, 1 { XScale 2 Offset 3, 4 Patch TROOA1, 0, 0 }")),
                  make_lump("HI_START"), png_lump("TROOA2A8", {"hh"}), make_lump("HI_END")}};
    const Art art = art_of({sprite_wad({"TROOA1 a"}), mod});
    EXPECT_EQ(views_of(art), "ah-----H");
    EXPECT_EQ(art.sprite("TROOA2A8")->map_width(), 0.5);
    EXPECT_EQ(art.sprite("TROOA2A8")->mapping().offset, (PictureOffset{6, 4}));
}

}  // namespace
}  // namespace cleave::detail::test
