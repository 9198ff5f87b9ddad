#include "plot/play_area.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "game/specials/special_names.hpp"
#include "nodes/build_tree.hpp"
#include "plot/plans.hpp"
#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

// A hall with the start, and a closet far away.
class PlayArea : public testing::Test {
protected:
    PlayArea() {
        sketch.island(sketch.room(box(0, 0, 512, 512)), box(128, 128, 192, 192), {.floor = 8});
        closet = sketch.room(box(20000, 0, 20128, 128));
        sketch.thing({64, 64});
    }

    void add_teleport(std::int32_t special) {
        constexpr int destination = 14;
        sketch.level.sectors[closet].tag = 1;
        sketch.thing(in_closet, destination);
        Line& pad = sketch.line_between({128, 128}, {128, 192});
        pad.special = special;
        pad.tag = 1;
    }

    void use_hexen_specials() {
        sketch.level.format = MapFormat::hexen;
        sketch.level.specials = SpecialStyle::hexen;
    }

    Sketch sketch;
    SectorId closet{};
    const Vec2 in_closet{20064, 64};
    const Bounds hall_only{point(0, 0), point(512, 512)}, both{point(0, 0), point(20128, 512)};
};

TEST_F(PlayArea, LeavesOutAControlSector) {
    EXPECT_EQ(play_area(sketch.level), hall_only);
}

TEST_F(PlayArea, HoldsWhatIsOnlySeen) {
    sketch.room(box(512, 0, 1024, 512), {.floor = 100});
    EXPECT_EQ(play_area(sketch.level), (Bounds{point(0, 0), point(1024, 512)}));
}

TEST_F(PlayArea, HoldsARoomThatOnlyATeleportLeadsTo) {
    add_teleport(doom_line::W1_Teleport);
    EXPECT_EQ(play_area(sketch.level), both);
}

TEST_F(PlayArea, LeavesOutARoomToWhichOnlyMonstersTeleport) {
    constexpr int monster_teleport = 126;
    add_teleport(monster_teleport);
    EXPECT_EQ(play_area(sketch.level), hall_only);
}

TEST_F(PlayArea, LeavesOutTheClosetOfAVoodooDoll) {
    sketch.thing(in_closet);
    sketch.thing({64, 64});
    EXPECT_EQ(play_area(sketch.level), hall_only);
}

TEST_F(PlayArea, HoldsTheRoomOfAnotherPlayersStart) {
    sketch.thing(in_closet, 2);
    EXPECT_EQ(play_area(sketch.level), both);
}

TEST_F(PlayArea, HoldsARoomWithItemsWhereAScriptCouldLeadToIt) {
    constexpr int stimpack = 2011;
    sketch.thing(in_closet, stimpack);
    EXPECT_EQ(play_area(sketch.level), hall_only);
    use_hexen_specials();
    EXPECT_EQ(play_area(sketch.level), both);
}

TEST_F(PlayArea, HoldsAPartThatIsLargerThanTheStartsWhereAScriptCouldLeadToIt) {
    sketch.level.things.rows.front().at = point(in_closet.x, in_closet.y);
    use_hexen_specials();
    EXPECT_EQ(play_area(sketch.level), both);
}

TEST_F(PlayArea, WithNoStartHoldsTheLargerParts) {
    sketch.level.things.rows.clear();
    EXPECT_EQ(play_area(sketch.level), hall_only);
    sketch.room(box(1024, 0, 1280, 256));
    EXPECT_EQ(play_area(sketch.level), (Bounds{point(0, 0), point(1280, 512)}));
}

TEST_F(PlayArea, OfLinesThatEncloseNothingIsTheirExtent) {
    Sketch bare;
    EXPECT_EQ(play_area(bare.level), std::nullopt);
    bare.line({0, 0}, {512, 512}, std::nullopt);
    EXPECT_EQ(play_area(bare.level), hall_only);
}

TEST_F(PlayArea, ShowsAPolyobjectWhereItStandsAndNotItsCloset) {
    constexpr int start_line = 1, anchor = 9300, start_spot = 9301;
    use_hexen_specials();
    sketch.pillar(closet, box(20048, 48, 20080, 80));
    sketch.level.lines.rows.back().special = start_line;
    sketch.level.lines.rows.back().args[0] = 1;
    sketch.level.things[sketch.thing(in_closet, anchor)].angle = 1;
    sketch.level.things[sketch.thing({400, 400}, start_spot)].angle = 1;
    EXPECT_EQ(play_area(sketch.level), hall_only);
    for (const bool is_automap : {false, true}) {
        Page page(sketch.level, {.size = 512});
        is_automap ? draw_automap(page, sketch.level) : draw_lines(page, sketch.level, page_colour::dark);
        const Vec2 corner = page.at(384, 384);
        std::ptrdiff_t ends = 0;
        for (const Figure& figure : std::move(page).finish().figures) {
            for (const Polyline& path : figure.paths) ends += std::ranges::count(path, corner);
        }
        EXPECT_EQ(ends, 2);
    }
}

TEST_F(PlayArea, KeepsAnAnimationOutOfTheMargins) {
    ThreadPool pool(1);
    Page page(sketch.level, {.size = 200});
    draw_bsp_animation(page, sketch.level, build_tree(sketch.level, {}, pool));
    const double right = page.window().second.x + 0.01;
    const Illustration drawing = std::move(page).finish();
    EXPECT_GT(drawing.steps, 1U);
    for (const Figure& figure : drawing.figures) {
        if (figure.step == 0) continue;
        for (const Vec2 dot : figure.paths.front()) EXPECT_LE(dot.x, right);
    }
}

TEST_F(PlayArea, FramesEveryPlanUnlessACropOrTheWholeIsAskedFor) {
    const Scratch scratch;
    write_wad(wad_of(sketch.level), scratch.path("a.wad"));
    const auto plan = [&](const char* kind, const char* flag) {
        EXPECT_EQ(run_cleave({"map", scratch.path("a.wad"), "--show", kind, flag, "-o", scratch.path("a.svg")}).status,
                  0);
        return file_text(scratch.path("a.svg"));
    };
    for (const char* kind : {"automap", "sectors", "heights", "floors", "subsectors", "bsp", "blockmap", "visplanes"}) {
        const std::string framed = plan(kind, "--quiet");
        EXPECT_NE(framed.find(">64 units<"), std::string::npos) << kind;
        EXPECT_NE(framed.find(">4 lines off the plan<"), std::string::npos) << kind;
    }
    EXPECT_NE(plan("automap", "--whole").find(">2048 units<"), std::string::npos);
    EXPECT_NE(plan("sectors", "--crop=20000,0,20128,128").find(">2</text>"), std::string::npos);
}

}  // namespace
}  // namespace cleave::detail::test
