#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "game/definitions.hpp"
#include "nodes/engine_tree.hpp"
#include "render/draw/draw_columns.hpp"
#include "render/renderer.hpp"
#include "render/traversal/bsp_traversal.hpp"
#include "render/traversal/columns.hpp"
#include "support/art_wad.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

constexpr std::uint8_t wall = 1, flat = 2, front_of_imp = 9, left_half = 10, right_half = 11;
constexpr int imp = 3001;

// Light changes no colour, unless `shows_colormap` makes each pixel the number of its colormap.
Wad test_wad(bool shows_colormap = false) {
    Wad wad = art_wad({{"WALL"}, {"GRATE", 64, 32}, {"SKY1"}}, {"FLOOR", "CEILING", "OTHER"});
    ByteBuffer colormap(std::size_t{34} * 256);
    for (std::size_t at = 0; at < colormap.size(); ++at)
        colormap[at] = static_cast<std::uint8_t>(shows_colormap ? at / 256 : at);
    Picture side = plain_picture(32, 56, left_half);
    for (std::size_t at = 0; at < side.indices.size(); ++at) side.indices[at] = at % 32 < 16 ? left_half : right_half;
    const auto sprite = [](LumpName name, const Picture& picture) {
        const Lump lump = patch_lump(name, picture);
        ByteBuffer bytes(lump.bytes().begin(), lump.bytes().end());
        bytes[4] = 16;
        bytes[6] = 56;
        return make_lump(name, bytes);
    };
    wad.lumps.insert(wad.lumps.end(), {make_lump("COLORMAP", colormap), make_lump("S_START"),
                                       sprite("TROOA1", plain_picture(32, 56, front_of_imp)), sprite("TROOA3A7", side),
                                       make_lump("S_END")});
    return wad;
}

struct Shot {
    FrameOptions options;
    ByteBuffer pixels;
    std::size_t steps = 0;
    FrameCounts counts;

    [[nodiscard]] int at(int x, int y) const {
        const int index = y * options.size.width + x;
        return pixels.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] std::ptrdiff_t count(std::uint8_t colour) const { return std::ranges::count(pixels, colour); }
};

constexpr View looking_east{.z = 41};

Shot shoot(const Level& level, const View& view = looking_east, const FrameOptions& options = {}, unsigned threads = 1,
           const Wad& wad = test_wad()) {
    ThreadPool pool(threads);
    const Art art{load_order_of({wad})};
    const Tree tree = engine_tree(level, pool);
    const RenderLevel render_level = make_render_level(level, tree, art);
    Shot shot{options, ByteBuffer(static_cast<std::size_t>(options.size.width * options.size.height), 0xFF)};
    shot.steps = Renderer(render_level, art).draw(view, options, shot.pixels, pool);
    shot.counts = BspTraversal(render_level, BspTraversal::Keep::counts).run(view, options.size).counts;
    return shot;
}

// The eye is 160 from the far wall, where a unit is a pixel.
Sketch hall() {
    Sketch sketch;
    sketch.room(box(-64, -512, 160, 512));
    return sketch;
}

// The same, with a second room where the far wall was.
Sketch two_rooms(const Look& far) {
    Sketch sketch = hall();
    sketch.room(box(160, -512, 320, 512), far);
    return sketch;
}

// It faces west.
ThingId add_imp(Sketch& sketch, Vec2 at) {
    return sketch.level.things.add(
        {.at = {to_fixed(at.x), to_fixed(at.y)}, .angle = 180, .type = imp, .flags = every_skill});
}

Side& threshold(Sketch& sketch) {
    return sketch.side_along({160, 512}, {160, -512});
}

TEST(Render, AHorizonLetsThePlanesMeetAtEyeLevel) {
    Sketch sketch = hall();
    sketch.line_between({160, 512}, {160, -512}).special = 337;
    const Shot shot = shoot(sketch.level);
    EXPECT_EQ(shot.count(flat), std::ssize(shot.pixels));
}

TEST(Render, AClippedMiddleStaysOutOfTheFloor) {
    Sketch sketch = two_rooms({});
    threshold(sketch).middle = sketch.texture("GRATE");
    threshold(sketch).offset_y = -112;
    EXPECT_EQ(shoot(sketch.level).at(160, 150), wall);
    sketch.level.side_properties.list.add(number(*sketch.line_between({160, 512}, {160, -512}).front),
                                          {"clipmidtex", "true"});
    EXPECT_EQ(shoot(sketch.level).at(160, 135), wall);
    EXPECT_EQ(shoot(sketch.level).at(160, 150), flat);
}

TEST(Render, AWallCoversTheRowsFromItsTopToItsFoot) {
    const Shot shot = shoot(hall().level);
    EXPECT_EQ(shot.at(160, 12), flat);
    EXPECT_EQ(shot.at(160, 13), wall);
    EXPECT_EQ(shot.at(160, 141), wall);
    EXPECT_EQ(shot.at(160, 142), flat);
    EXPECT_EQ(shot.counts, (FrameCounts{.visplanes = 2, .drawsegs = 1, .solid_segs = 2}));
}

TEST(Render, PitchShiftsThePictureAndStretchHeightensIt) {
    const auto wall_rows = [](const View& view) {
        return shoot(hall().level, view, {.size = {320, 600}}).count(wall) / 320;
    };
    EXPECT_EQ(wall_rows({.z = 41, .pitch = 45}), 129);
    EXPECT_EQ(wall_rows({.z = 41, .stretch = 2}), 257);
    EXPECT_EQ(shoot(hall().level, {.z = 41, .pitch = 45}).at(160, 172), flat);
    EXPECT_EQ(shoot(hall().level, {.z = 41, .pitch = 45}).at(160, 173), wall);
}

TEST(Render, LightFadesWithDepthAndNorthSouthWallsAreBrighter) {
    const Shot shot = shoot(hall().level, {.x = 10, .z = 41}, {}, 1, test_wad(true));
    EXPECT_EQ(shot.at(160, 100), 4 * (15 - 11) - 8);
    EXPECT_EQ(shot.at(160, 199), 4 * (15 - 10) - 80 / 5);
}

TEST(Render, TheWildestLightsAreFullyBrightAndFullyDark) {
    const auto lit = [](std::int32_t light) {
        Level level = hall().level;
        level.sectors.rows[0].light = light;
        return shoot(level, {.z = 41, .degrees = 60}, {}, 1, test_wad(true)).pixels;
    };
    EXPECT_EQ(lit(INT32_MAX), lit(1000));
    EXPECT_EQ(lit(INT32_MIN), lit(-1000));
}

TEST(Render, AMissingUpperIsAHallOfMirrors) {
    Sketch sketch = two_rooms({.ceiling = 0});
    EXPECT_EQ(shoot(sketch.level).counts.unclaimed, 0U);
    threshold(sketch).upper = TextureId::none;
    const Shot shot = shoot(sketch.level);
    EXPECT_EQ(shot.counts.unclaimed, 320U * 129);
    EXPECT_EQ(shot.count(0), 320 * 129);
}

TEST(Render, ALineBetweenLikeSectorsCostsNothing) {
    EXPECT_EQ(shoot(two_rooms({}).level).counts, (FrameCounts{.visplanes = 2, .drawsegs = 1, .solid_segs = 2}));
    EXPECT_EQ(shoot(two_rooms({.floor_flat = "OTHER"}).level).counts,
              (FrameCounts{.visplanes = 3, .drawsegs = 2, .solid_segs = 2}));
}

TEST(Render, AFloorThatComesBackInTheSameColumnsNeedsAnotherVisplane) {
    Sketch sketch = two_rooms({.floor_flat = "OTHER"});
    sketch.room(box(320, -512, 400, 512));
    EXPECT_EQ(shoot(sketch.level).counts.visplanes, 4U);
}

TEST(Render, DrawsegsPastTheirLimitTakeNoVisplanes) {
    Sketch sketch = hall();
    for (int stripe = 0; stripe < 300; ++stripe) {
        sketch.room(box(160 + stripe, -512, 161 + stripe, 512), {.floor_flat = stripe % 2 == 0 ? "OTHER" : "FLOOR"});
    }
    const FrameCounts all = shoot(sketch.level, {.z = 100}).counts;
    EXPECT_EQ(all.drawsegs, 301U);
    for (std::uint32_t stripe = 257; stripe <= 300; ++stripe)
        sketch.level.sectors.rows[stripe] = sketch.level.sectors.rows[256];
    EXPECT_EQ(shoot(sketch.level, {.z = 100}).counts.visplanes, all.visplanes);
}

TEST(ClosedColumns, RunsThatTouchAreOne) {
    render::ClosedColumns closed;
    closed.open_all(320);
    closed.close({30, 70});
    closed.close({100, 110});
    EXPECT_EQ(closed.max_runs(), 4);
    closed.close({70, 100});
    closed.close({0, 10});
    closed.close({200, 210});
    EXPECT_EQ(closed.max_runs(), 4);
    EXPECT_EQ(closed.first_open({40, 320}).first, 110);
    EXPECT_EQ(closed.first_open({40, 320}).end, 200);
}

TEST(Render, AMaskedMiddleIsDrawnOnceAndTakesThreeOpeningsAColumn) {
    Sketch sketch = two_rooms({});
    threshold(sketch).middle = sketch.texture("GRATE");
    const Shot shot = shoot(sketch.level);
    EXPECT_EQ(shot.at(160, 12), flat);
    EXPECT_EQ(shot.at(160, 44), wall);
    EXPECT_EQ(shot.at(160, 45), flat);
    EXPECT_EQ(shot.counts.openings, 3U * 320);
}

TEST(Render, AnEdgeThatCanHideASpriteTakesOneOpeningAColumn) {
    const auto openings = [](const Look& beyond) { return shoot(two_rooms(beyond).level).counts.openings / 320; };
    EXPECT_EQ(openings({.floor = 8, .ceiling = 100}), 0U);
    EXPECT_EQ(openings({.floor = -8}), 1U);
    EXPECT_EQ(openings({.floor = 48}), 1U);  // above the eye
    EXPECT_EQ(openings({.ceiling = 200}), 1U);
    EXPECT_EQ(openings({.ceiling = 32}), 1U);  // below the eye
    EXPECT_EQ(openings({.floor = -8, .ceiling = 200}), 2U);
    // An edge that shuts the opening uses a fixed array, but the other edge is still saved.
    EXPECT_EQ(openings({.floor = -8, .ceiling = 0}), 1U);
    EXPECT_EQ(openings({.floor = 128, .ceiling = 200}), 1U);
}

TEST(Render, EachGameHasItsOwnLimits) {
    EXPECT_EQ(frame_limits(Game::doom2), (FrameCounts{128, 256, 320 * 64, 32, 128}));
    EXPECT_EQ(frame_limits(Game::heretic), frame_limits(Game::doom2));
    EXPECT_EQ(frame_limits(Game::hexen), (FrameCounts{160, 256, 320 * 64, 32, 192}));
    EXPECT_EQ(frame_limits(Game::strife), (FrameCounts{200, 256, 320 * 64, 32, 128}));
}

TEST(Render, HereticAndHexenTellFloorsApartByTheirSpecials) {
    const auto counts = [](Game game, int special) {
        Sketch sketch = two_rooms({});
        sketch.level.game = game;
        sketch.level.sectors.rows.back().special = special;
        const FrameCounts all = shoot(sketch.level).counts, plain = shoot(two_rooms({}).level).counts;
        return std::pair(all.visplanes - plain.visplanes, all.drawsegs - plain.drawsegs);
    };
    EXPECT_EQ(counts(Game::doom2, 9), std::pair(0U, 0U));
    EXPECT_EQ(counts(Game::heretic, 9), std::pair(1U, 0U));
    EXPECT_EQ(counts(Game::heretic, 8), std::pair(0U, 0U));
    EXPECT_EQ(counts(Game::hexen, 201), std::pair(1U, 1U));
    EXPECT_EQ(counts(Game::hexen, 9).second, 1U);
}

TEST(Render, ASpriteTurnsAndIsMirrored) {
    Sketch sketch = two_rooms({});
    const ThingId id = add_imp(sketch, {160, 0});
    const auto facing = [&](int angle) {
        sketch.level.things[id].angle = angle;
        return shoot(sketch.level);
    };
    EXPECT_EQ(facing(180).count(front_of_imp), 32 * 56);
    EXPECT_EQ(facing(180).counts.sprites, 1U);
    EXPECT_EQ(facing(90).at(150, 120), left_half);
    EXPECT_EQ(facing(270).at(150, 120), right_half);
}

TEST(Render, ASpriteHasItsTypesScale) {
    Sketch sketch = two_rooms({});
    const ThingId id = add_imp(sketch, {160, 0});
    sketch.level.things[id].angle = 180;
    const auto mod = std::make_shared<Definitions>(game_definitions(sketch.level.game));
    ThingType half = *mod->things.find(sketch.level.things[id].type);
    half.scale_x = 0.5;
    half.scale_y = 0.25;
    mod->things.define(half);
    sketch.level.mod_definitions = mod;
    EXPECT_EQ(shoot(sketch.level).count(front_of_imp), 16 * 14);
}

TEST(Render, ALedgeHidesTheFeetOfASpriteBelowIt) {
    Sketch sketch = two_rooms({.floor = -64});
    add_imp(sketch, {240, 0});
    const Shot shot = shoot(sketch.level);
    EXPECT_EQ(shot.at(160, 141), front_of_imp);
    EXPECT_EQ(shot.at(160, 142), flat);
}

TEST(Render, StepsAddWallsAndThenPlanes) {
    EXPECT_EQ(shoot(hall().level, looking_east, {.steps = 0}).count(0), 320 * 200);
    const Shot first = shoot(hall().level, looking_east, {.steps = 1});
    EXPECT_EQ(first.count(wall), 320 * 129);
    EXPECT_EQ(first.count(flat), 0);
    EXPECT_EQ(shoot(hall().level, looking_east, {.steps = first.steps}).pixels, shoot(hall().level).pixels);
}

TEST(Render, AnyViewPaintsJustThePixelsThatItCountsOnAnyNumberOfThreads) {
    std::mt19937 random(7);
    const auto below = [&](unsigned end) { return static_cast<int>(random() % end); };
    for (unsigned seed = 0; seed < 40; ++seed) {
        const Level level =
            seed % 2 == 0 ? random_level(terrains()[seed % terrains().size()], seed) : random_scribble(seed, true);
        const View view{below(640) * 1.0, below(640) * 1.0,  below(200) - 40.0,
                        below(24) * 15.0, 20.0 + below(150), below(80) - 40.0};
        const FrameOptions options{{1 + below(400), 1 + below(200)}, Paint::subsectors};
        const Shot shot = shoot(level, view, options);
        EXPECT_EQ(shot.count(0), shot.counts.unclaimed) << seed;
        EXPECT_EQ(shot.pixels, shoot(level, view, options, 3).pixels) << seed;
    }
}

TEST(DrawColumn, AColumnShowsTheTexelUnderEachPixelAtAnyScale) {
    art::Colormap same{};
    std::iota(same.begin(), same.end(), 0);
    const Bytes texels = Bytes(same).first(72);
    for (const double step : {1.0 / 64, 0.125, 0.15625, 0.5, 0.75, 3.0, -0.25}) {
        ByteBuffer pixels(300 + render::block_side, 0xFF);
        render::draw_column(std::span(pixels).first(300), texels, {-9.99, step}, same);
        for (std::size_t at = 0; at < pixels.size(); ++at) {
            const int texel = static_cast<int>(720 - 9.99 + step * static_cast<double>(at)) % 72;
            ASSERT_EQ(pixels[at], at < 300 ? texel : 0xFF) << step << " " << at;
        }
    }
}

class RenderCommand : public testing::Test {
protected:
    Outcome render(std::vector<std::string> flags) {
        write_wad(test_wad(), in.path("game.wad"));
        write_wad(wad_of(square_room()), in.path("castle.wad"));
        flags.insert(flags.begin(),
                     {"render", in.path("castle.wad"), "--iwad", in.path("game.wad"), "-o", out.path("a.png")});
        return run_cleave(flags);
    }

    const Scratch in, out;
};

TEST_F(RenderCommand, WritesAPictureAndItsCounts) {
    const Outcome outcome = render({"--size", "64x48", "--json", "--unclaimed", "#ff00ff"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_NE(outcome.out.find("\"visplanes\":2"), std::string::npos) << outcome.out;
    EXPECT_EQ(png_pixel_count(bytes_of(file_text(out.path("a.png")))), 64U * 48);
}

TEST_F(RenderCommand, SaysWhenTheViewerIsOutsideTheLevel) {
    EXPECT_EQ(render({"--size", "8X8"}).err.find("outside the level"), std::string::npos);
    EXPECT_NE(render({"--size", "8x8", "--at=-9000,0,0"}).err.find("outside the level"), std::string::npos);
}

TEST_F(RenderCommand, NumbersTheSteps) {
    ASSERT_EQ(render({"--size", "64x48", "--steps", "2"}).status, 0);
    EXPECT_EQ(out.names(), (std::vector<std::string>{".a-0001.cleave", "a-0001.png", "a-0002.png"}));
}

TEST_F(RenderCommand, RefusesWhatItCannotDrawAndWritesNothing) {
    for (const char* flag :
         {"--at=1,2", "--at=1,2,3,4", "--at=1e9,0,0", "--at=nan,0,0", "--size=0x5", "--size=99999x5", "--fov=180",
          "--pitch=81", "--at=0,0,1e7", "--eye=1e7", "--eye=high", "--unclaimed=red", "--nodes=stored"}) {
        EXPECT_EQ(render({flag}).status, 2) << flag;
    }
    EXPECT_TRUE(out.names().empty());
}

}  // namespace
}  // namespace cleave::detail::test
