#include <gtest/gtest.h>

#include <map>
#include <mutex>
#include <numeric>
#include <random>
#include <set>

#include "art/art.hpp"
#include "art/lumps/patch.hpp"
#include "art/lumps/write_art.hpp"
#include "base/deflate.hpp"
#include "drawn_art.hpp"
#include "game/definitions.hpp"
#include "image/png.hpp"
#include "mesh/build_scene.hpp"
#include "platform/thread_pool.hpp"
#include "support/art_wad.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

TEST(Composing, PastesInOrderClipsAndKeepsHolesInBothLayouts) {
    for (const bool strife : {false, true}) {
        const Art art =
            art_of({game({{"WALL", 4, 3, {{-1, -1, 0}, {1, 1, 0}, {1, 1, 1}, {3, 2, 0}, {99, 0, 0}}}}, strife)})
                .for_map(MapFormat::udmf);
        EXPECT_EQ(wall_rows(art, "wall"), (Rows{"d...", ".xb.", ".yza"}));
        EXPECT_TRUE(art.wall("WALL")->has_holes());
        EXPECT_EQ(art.missing(), Names{});
    }
}

// The first and last columns have one patch each, and the middle one has two.
Wad game_with_raised_patches() {
    Wad wad = game({{"WALL", 3, 2, {{0, 1, 0}, {1, -1, 0}}}});
    replace_lump(wad, "SQUARE", patch_bytes(drawn({"ab", "cd"})));  // with one post to a column
    return wad;
}

TEST(Composing, MisplacesPatchesAsTheOriginalEngineDoes) {
    const Art art = art_of({game_with_raised_patches()});
    EXPECT_EQ(wall_rows(art, "WALL"), (Rows{"aab", "cbd"}));
    EXPECT_EQ(wall_rows(art.for_map(MapFormat::udmf), "WALL"), (Rows{".cd", "ab."}));
    EXPECT_EQ(wall_rows(art.for_map(MapFormat::doom), "WALL"), (Rows{"aab", "cbd"}));
}

TEST(Composing, PlacesPatchesAsZDoomDoesOnlyForWhatNeedsIt) {
    const auto is_as_zdoom = [](const std::vector<LumpName>& names, MapFormat format = MapFormat::doom) {
        Wad mod;
        for (const LumpName name : names) mod.lumps.push_back(make_lump(name, bytes_of(" ")));
        return art_of({game_with_raised_patches(), mod}).for_map(format).wall("WALL")->has_holes();
    };
    for (const LumpName name : {"TEXTURES", "DECORATE", "ZSCRIPT", "TEXTMAP", "BEHAVIOR", "MAPINFO", "ZMAPINFO"})
        EXPECT_TRUE(is_as_zdoom({name})) << name.text();
    EXPECT_TRUE(is_as_zdoom({"TX_START", "OWN", "TX_END"}));
    EXPECT_TRUE(is_as_zdoom({}, MapFormat::hexen));
    EXPECT_FALSE(is_as_zdoom({"DEHACKED", "ZMAPINFO"})) << "made for every engine";
    EXPECT_FALSE(is_as_zdoom({"TRANTBL0", "MAPINFO", "BEHAVIOR"}, MapFormat::hexen)) << "Hexen itself";
}

TEST(Composing, LeavesNoHolesWhereAnotherPatchFillsThem) {
    EXPECT_FALSE(art_of({game({{"WALL", 2, 2, {{0, 0, 0}, {0, 0, 1}}}})}).wall("WALL")->has_holes());
}

TEST(Composing, CountsATallPatchsStartsFromThePostBefore) {
    ByteBuffer patch;
    append(patch, std::array<std::int16_t, 6>{1, 400, 0, 0, 12, 0});
    append_bytes(patch, ByteBuffer{200, 1, 0, 'a', 0, 254, 0, 0, 0, 46, 1, 0, 'b', 0, 99, 2, 0, 'c', 'd', 0, 0xFF});
    PatchCanvas canvas(1, 402);
    ASSERT_TRUE(canvas.draw_patch(patch, 0, 0));
    Rows expected(402, ".");
    expected[200] = "a";
    expected[300] = "b";
    expected[399] = "c";  // and d is past the patch's height
    EXPECT_EQ(rows_of(canvas.picture()), expected);
}

TEST(Composing, GivesUpOnATextureThatPaintsItselfOverAndOver) {
    const Art art = art_of({game({{"WALL", 2, 2, std::vector<Pasted>(32767)}})});
    EXPECT_EQ(wall_rows(art, "WALL"), (Rows{"ab", "cd"}));
    EXPECT_EQ(art.missing(), Names{"patch SQUARE"});
}

TEST(BinaryDefinitions, TheFirstInAFileWinsAndTheVeryFirstIsNoTexture) {
    Wad wad = game({{"NOTHING", 1, 1, {{}}}, {"WALL", 1, 1, {{}}}, {"WALL", 2, 1, {{}}}});
    wad.lumps.push_back(textures_lump("TEXTURE2", {{"MORE", 1, 2, {{}}}, {"WALL", 2, 2, {{}}}}));
    const Art art = art_of({wad});
    EXPECT_EQ(wall_rows(art, "WALL"), Rows{"a"});
    EXPECT_EQ(wall_rows(art, "MORE"), (Rows{"a", "c"}));
    EXPECT_TRUE(art.is_null_texture("NOTHING"));
    EXPECT_FALSE(art.is_null_texture("MORE"));
}

TEST(BinaryDefinitions, AreNotTakenForStrifesBecauseOfGarbageInAnUnusedField) {
    Wad wad = game({{"WALL", 2, 1, {{}}}});
    ByteBuffer textures = lump_bytes(wad, "TEXTURE1");
    std::fill_n(&textures[8 + 16], 4, 2);
    replace_lump(wad, "TEXTURE1", textures);
    EXPECT_EQ(wall_rows(art_of({wad}), "WALL"), Rows{"ab"});
}

TEST(BinaryDefinitions, AddUpOverFilesEachWithItsOwnPatchNames) {
    const Wad base = game({{"OLD", 2, 1, {{}}}, {"BOTH", 2, 1, {{}}}});
    const Wad added{.lumps = {patch_names_lump({"NOTCHED"}), textures_lump("TEXTURE1", {{"BOTH", 2, 1, {{}}}})}};
    const Art art = art_of({base, added});
    EXPECT_EQ(wall_rows(art, "OLD"), Rows{"ab"});
    EXPECT_EQ(wall_rows(art, "BOTH"), Rows{"x."});
}

TEST(BinaryDefinitions, TakeAPatchOrPatchNamesThatALaterFileReplacesAlone) {
    const Wad base = game({{"WALL", 2, 1, {{}}}});
    EXPECT_EQ(wall_rows(art_of({base, {.lumps = {patch_lump("SQUARE", drawn({"pq"}))}}}), "WALL"), Rows{"pq"});
    EXPECT_EQ(wall_rows(art_of({base, {.lumps = {patch_names_lump({"NOTCHED"})}}}), "WALL"), Rows{"x."});
}

TEST(BinaryDefinitions, KeepTheirPatchNamesUnderAModForZDoom) {
    const Wad mod{.lumps = {patch_names_lump({"NOTCHED"}), make_lump("DECORATE", bytes_of(" "))}};
    EXPECT_EQ(wall_rows(art_of({game({{"WALL", 2, 1, {{}}}}), mod}), "WALL"), Rows{"ab"});
}

TEST(Flats, KeepTheirOwnHeightOnAWall) {
    const Art art = make_art({{"GRATE", 64, 72}}, {"FLOOR"});
    EXPECT_EQ(height_as_wall(art, "GRATE"), 72);
    EXPECT_EQ(height_as_wall(art, "FLOOR"), 64);
    EXPECT_EQ(height_as_wall(art, "ABSENT"), usual_texture_height);
}

TEST(Flats, AreSquaresOrTheFirst64By64) {
    const Art art = art_of(
        {{.lumps = {palette_lump(), make_lump("F_START"), make_lump("LARGE", ByteBuffer(16384)),
                    make_lump("ODD", ByteBuffer(4160)), make_lump("SHORT", ByteBuffer(4095)), make_lump("F_END")}}});
    EXPECT_EQ(art.flat("LARGE")->picture(), plain_picture(128, 128, 0));
    EXPECT_EQ(art.flat("LARGE")->map_width(), 64);
    EXPECT_EQ(art.flat("ODD")->picture(), plain_picture(64, 64, 0));
    EXPECT_TRUE(art.flat("SHORT")->is_placeholder());
}

TEST(Art, KeepsWallsAndFlatsApartButLendsOneForTheOther) {
    const Art art = make_art({{"STEP", 32, 16}, {"WALL"}}, {"STEP", "FLOOR"});
    EXPECT_EQ(art.wall("STEP")->height(), 16U);
    EXPECT_EQ(art.flat("STEP")->height(), 64U);
    EXPECT_EQ(art.wall("FLOOR"), art.flat("FLOOR"));
    EXPECT_EQ(art.flat("WALL"), art.wall("WALL"));
}

TEST(Art, ListsWhatWasNeededAndMissingOnce) {
    const Art art = art_of({game({{"PART", 3, 1, {{0, 0, 0}, {2, 0, 2}}},
                                  {"NOPATCH", 24, 72, {{0, 0, 2}, {0, 0, 7}}},
                                  {"VAST", 32767, 32767, {{}}},
                                  {"EIGHTLET", 1, 1, {{}}}})});
    EXPECT_EQ(wall_rows(art, "PART"), Rows{"ab."});
    for (const char* name : {"NOPATCH", "VAST", "EIGHTLETTERS", "gone"}) EXPECT_TRUE(art.wall(name)->is_placeholder());
    EXPECT_EQ(art.wall("NOPATCH")->height(), 72U);
    EXPECT_EQ(art.flat("GONE"), art.wall("GONE"));
    EXPECT_FALSE(art.has_wall("UNASKED"));
    EXPECT_EQ(art.missing(), (Names{"EIGHTLETTERS", "GONE", "VAST", "a patch of NOPATCH", "patch ABSENT"}));
}

TEST(Art, DoesWithoutAPalette) {
    Wad wad = game({{"WALL", 2, 1, {{}}}});
    replace_lump(wad, "PLAYPAL", ByteBuffer(767));
    const Art art = art_of({wad});
    EXPECT_EQ(wall_rows(art, "WALL"), Rows{"ab"});
    EXPECT_EQ(art.missing(), Names{"PLAYPAL"});
}

TEST(Art, GivesEveryThreadTheSameTextureAndPng) {
    const Art art = make_art();
    std::vector<const std::uint8_t*> seen(64);
    ThreadPool(4).for_each(seen.size(), [&](std::size_t job) { seen[job] = art.wall("WALL")->png().data(); });
    EXPECT_EQ(seen, std::vector(seen.size(), art.wall("WALL")->png().data()));
}

TEST(Art, AlwaysHasATextureToGiveHoweverItsLumpsAreDamaged) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        Wad wad = game({{"ONE", 2, 2, {{}}}, {"TWO", 4, 3, {{1, 1, 1}, {-1, -1, 0}}}});
        Lump& victim = wad.lumps[1 + random() % (wad.lumps.size() - 1)];
        ByteBuffer bytes = lump_bytes(wad, victim.name);
        for (int hit = 0; hit < 2; ++hit) bytes[random() % bytes.size()] = static_cast<std::uint8_t>(random());
        const std::size_t kept = round % 3 == 0 ? random() % bytes.size() : bytes.size();
        victim = make_lump(victim.name, {bytes.data(), bytes.data() + kept});

        const TexturePtr texture = art_of({wad}).wall("TWO");
        ASSERT_FALSE(texture->picture().indices.empty());
        ASSERT_EQ(texture->picture().indices.size(), std::size_t{texture->width()} * texture->height());
    }
}

std::uint32_t big_endian(Bytes bytes) {
    return std::accumulate(bytes.begin(), bytes.begin() + 4, 0U, [](auto sum, auto byte) { return sum << 8 | byte; });
}

// Reads the two kinds of PNG that are written, and checks every checksum.
std::vector<Rgba> decode_png(Bytes png) {
    std::map<std::string_view, Bytes> chunks;
    for (ByteReader reader(png.subspan(8), {}); reader.remaining() > 0;) {
        const Bytes chunk = reader.take(4 + big_endian(reader.take(4)));
        EXPECT_EQ(big_endian(reader.take(4)), crc32(chunk));
        chunks[as_text(chunk.first(4))] = chunk.subspan(4);
    }
    const Bytes header = chunks.at("IHDR");
    const Bytes alphas = chunks["tRNS"];
    const ByteBuffer rows = zlib_decompress(chunks.at("IDAT"), 1 << 20, {});
    std::vector<Rgba> pixels;
    for (ByteReader reader(rows, {}); reader.remaining() > 0;) {
        if (pixels.size() % big_endian(header) == 0) reader.take(1);
        if (header[9] == 6) {
            pixels.push_back(reader.read<Rgba>());
        } else {
            const auto index = reader.read<std::uint8_t>();
            const Rgb colour = Records<Rgb>(chunks.at("PLTE"))[index];
            pixels.push_back(
                {colour.red, colour.green, colour.blue, index < alphas.size() ? alphas[index] : Rgba{}.alpha});
        }
    }
    return pixels;
}

Palette reds() {
    Palette palette;
    for (std::size_t index = 0; index < palette.size(); ++index) palette[index].red = static_cast<std::uint8_t>(index);
    return palette;
}

TEST(TexturePng, MakesHolesClearInTheMeanColour) {
    const Texture texture("GRATE", drawn({"a.", "ce"}), reds());
    EXPECT_TRUE(is_png(texture.png()));
    EXPECT_EQ(decode_png(texture.png()), (std::vector<Rgba>{{'a'}, {'c', 0, 0, 0}, {'c'}, {'e'}}));
}

TEST(TexturePng, KeepsAll256ColoursBesideAHole) {
    Picture picture{257, 1, ByteBuffer(257), ByteBuffer(257, 1)};
    std::iota(picture.indices.begin(), picture.indices.end(), 0);
    picture.covered.back() = 0;
    std::vector<Rgba> expected(257, {127, 0, 0, 0});
    for (std::size_t index = 0; index < 256; ++index) expected[index] = {picture.indices[index]};
    EXPECT_EQ(decode_png(Texture("ALL", picture, reds()).png()), expected);
}

TEST(Deflate, GivesBackWhatWasPutInUpToTheLimit) {
    for (const std::size_t size : {0U, 1U, 300'000U}) {
        const ByteBuffer plain(size, 7);
        EXPECT_EQ(zlib_decompress(zlib_compress(plain), size, {}), plain);
    }
    EXPECT_EQ(crc32(as_bytes("123456789")), 0xCBF43926U);
}

TEST(Deflate, NamesAStreamThatIsTooLargeOrCutShort) {
    const ByteBuffer stream = zlib_compress(ByteBuffer(300'000));
    EXPECT_EQ(error_from([&] { zlib_decompress(stream, 299'999, {.lump = "NODES"}); }),
              "NODES: the compressed data holds more than the limit of 299999 bytes");
    EXPECT_EQ(error_from([&] { zlib_decompress(Bytes(stream).first(stream.size() / 2), 1 << 24, {.lump = "NODES"}); }),
              "NODES: the compressed data is damaged or cut short");
}

TEST(PngArt, ServesAsAPatchOfTexture1) {
    const Art art =
        art_of({game({{"WALL", 3, 2, {{0, 0, 0}, {1, 0, 2}}}}), {.lumps = {png_lump("ABSENT", {".p", "q."})}}});
    EXPECT_EQ(red_rows(art.wall("WALL")), (Rows{"abp", "cq."}));
    EXPECT_EQ(art.missing(), Names{});
}

TEST(PngArt, BetweenTxMarkersReplacesWallsAndFlatsAndKeepsItsSizeUnderAStandIn) {
    const Art art =
        art_of({game({{"WALL", 2, 2, {{0, 0, 0}}}}),
                {.lumps = {make_lump("TX_START"), png_lump("WALL", {"t"}), png_lump("FINE", {"f"}), make_lump("TX_END"),
                           make_lump("HI_START"), png_lump("FINE", {"hi", "jk"}), make_lump("HI_END")}}});
    EXPECT_EQ(red_rows(art.wall("WALL")), Rows{"t"});
    EXPECT_EQ(art.flat("WALL"), art.wall("WALL"));
    EXPECT_EQ(red_rows(art.wall("FINE")), (Rows{"hi", "jk"}));
    EXPECT_EQ(art.wall("FINE")->map_width(), 1);
}

TEST(TexturesLump, FlipsAndThenTurnsClockwise) {
    const auto drawn = [](const std::string& transform) {
        return red_rows(art_defining("texture optional \"A long name\", 3, 3 { patch wide, 0, 0 {" + transform + "} }")
                            .wall("a long name"));
    };
    EXPECT_EQ(drawn("FlipX"), (Rows{"cba", "fed", "..."}));
    EXPECT_EQ(drawn("flipy"), (Rows{"def", "abc", "..."}));
    EXPECT_EQ(drawn("Rotate 90"), (Rows{"da.", "eb.", "fc."}));
    EXPECT_EQ(drawn("Rotate 180"), (Rows{"fed", "cba", "..."}));
    EXPECT_EQ(drawn("Rotate -90"), (Rows{"cf.", "be.", "ad."}));
    EXPECT_EQ(drawn("Rotate 90 FlipX"), (Rows{"fc.", "eb.", "da."}));
}

TEST(TexturesLump, ScalesOffsetsUnlessPanningIsByTheWorld) {
    const Art art =
        art_defining("Texture A,8,8{XScale 2 YScale 0.5 Patch WIDE,0,0}\r\nFlat B,8,8{XScale 2.0 WorldPanning}");
    EXPECT_EQ(art.wall("A")->map_width(), 4);
    EXPECT_EQ(art.flat("A")->map_height(), 16);
    EXPECT_EQ(art.wall("A")->mapping().pan_x, 0.5);
    EXPECT_EQ(art.flat("B")->mapping().pan_x, 1);
}

TEST(TexturesLump, ReachesTheMeshsCoordinatesAndSky) {
    Sketch sketch;
    const SectorId hall = sketch.room(box(0, 0, 128, 128), {.ceiling_flat = "F_SKY1"});
    sketch.side_along({0, 0}, {0, 128}) = {
        .offset_x = 16, .offset_y = 8, .middle = sketch.texture("WEST"), .sector = hall};
    const Wad mod{.lumps = {make_lump("MAPINFO", bytes_of(R"(map MAP01 { sky1 = "OLD" })"))}};
    sketch.level.mod_definitions = read_definitions(sketch.level.game, load_order_of({mod}));
    for (const bool world : {false, true}) {
        const Art art =
            art_defining(std::string("Texture WEST,64,64{XScale 2 YScale 4 ") + (world ? "WorldPanning}" : "}"));
        const Scene scene = build_scene(sketch.level, art, {.map_units = true});
        std::size_t corners = 0;
        for (const Primitive& primitive : scene.nodes.at(0).primitives) {
            const Material& material = scene.materials[primitive.material];
            EXPECT_EQ(material.name == "sky", material.texture == art.wall("OLD"));
            if (material.name != "WEST") continue;
            for (const MeshVertex& vertex : primitive.vertices) {
                ++corners;
                EXPECT_EQ(vertex.uv[0] * 64, (world ? 32 : 16) - 2 * vertex.position[2]);
                EXPECT_EQ(vertex.uv[1] * 64, (world ? 32 : 8) + 4 * (128 - vertex.position[1]));
            }
        }
        EXPECT_EQ(corners, 4U);
    }
}

TEST(PngArt, GivesASpriteTheOffsetsOfItsGrabChunk) {
    using namespace std::string_view_literals;
    ByteBuffer png = lump_bytes({.lumps = {png_lump("A", {"a"})}}, "A");
    const Bytes chunk = as_bytes("\0\0\0\10grAb\0\0\0\3\xFF\xFF\xFF\xFC\0\0\0\0"sv);
    constexpr int after_header = 33;
    png.insert(png.begin() + after_header, chunk.begin(), chunk.end());
    const Art art = art_of({{.lumps = {make_lump("S_START"), make_lump("TROOA1", png), make_lump("S_END")}}});
    EXPECT_EQ(red_rows(art.sprite("trooa1")), Rows{"a"});
    EXPECT_EQ(art.sprite("trooa1")->mapping().offset, (PictureOffset{3, -4}));
}

TEST(TexturesLump, MirrorsATextureWhoseScaleIsNegative) {
    const auto scaled = [](const std::string& transform) {
        return red_rows(art_defining("Texture A,3,2{" + transform + " Patch WIDE,0,0}").wall("A"));
    };
    EXPECT_EQ(scaled("XScale -1"), (Rows{"cba", "fed"}));
    EXPECT_EQ(scaled("YScale -2"), (Rows{"def", "abc"}));
    EXPECT_EQ(scaled("XScale -1 YScale -1"), (Rows{"fed", "cba"}));
}

// Each takes 16 MiB, so three of them fit in an allowance.
Art large_textures() {
    std::string text;
    for (int texture = 0; texture < 8; ++texture)
        text += "Texture T" + std::to_string(texture) + ",2048,2048{Patch WIDE,0,0}";
    return art_defining(text);
}

// For each of four textures from the `first`, a dot if it is a placeholder and else a T.
std::string large_ones_given(const Art& art, std::size_t first) {
    std::string given;
    for (std::size_t at = first; at < first + 4; ++at)
        given += art.wall("T" + std::to_string(at))->is_placeholder() ? '.' : 'T';
    return given;
}

TEST(ArtOfAMap, DoesNotDependOnTheMapsBeforeIt) {
    const Art art = large_textures();
    for (const std::size_t first : {0U, 4U, 1U}) {
        const Art own = art.for_map();
        EXPECT_EQ(large_ones_given(own, first), "TTT.");
        EXPECT_EQ(own.missing(), (Names{"(art past a limit of size)", "T" + std::to_string(first + 3)}));
    }
    EXPECT_EQ(art.missing(), (Names{"(art past a limit of size)", "T3", "T4", "T7"}));
    EXPECT_EQ(art.for_map().wall("T0"), art.for_map().wall("T0")) << "what fits is made only once";
}

TEST(ArtOfAMap, DoesNotDependOnTheMapsBesideItAndIsHeldForOneAtATime) {
    const Art art = large_textures();
    ThreadPool pool(4);
    Names given(5);
    std::mutex mutex;
    std::vector<std::weak_ptr<const Texture>> loaded;
    std::size_t most_held = 0;
    art.for_each_map(std::vector(given.size(), MapFormat::doom), pool, [&](std::size_t map, const Art& own) {
        given[map] = large_ones_given(own, map);
        const std::scoped_lock lock(mutex);
        for (std::size_t at = map; at < map + 3; ++at) loaded.push_back(own.wall("T" + std::to_string(at)));
        std::set<TexturePtr> held;
        for (const std::weak_ptr<const Texture>& texture : loaded) held.insert(texture.lock());
        most_held = std::max(most_held, held.size() - held.count(nullptr));
    });
    EXPECT_EQ(given, Names(5, "TTT."));
    EXPECT_LE(most_held, 6U);
}

TEST(TexturesLump, NestsAndEndsCyclesAndEndlessWork) {
    std::string text = "Texture OLD,3,2{Patch OLD,1,0} Texture A,1,1{Patch B,0,0} Texture B,1,1{Patch A,0,0}";
    for (int level = 0; level < 15; ++level) {
        text += " Texture N" + std::to_string(level) + ",1,1{";
        for (int copy = 0; copy < 9; ++copy) text += " Patch N" + std::to_string(level + 1) + ",0,0";
        text += "}";
    }
    const Art art = art_defining(text);
    EXPECT_EQ(red_rows(art.wall("OLD")), (Rows{".ab", ".cd"}));
    EXPECT_TRUE(art.wall("A")->is_placeholder());
    EXPECT_TRUE(art.wall("N0")->is_placeholder());
}

}  // namespace
}  // namespace cleave::detail::test
