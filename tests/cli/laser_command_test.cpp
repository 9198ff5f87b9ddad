#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "support/program.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

using Names = std::vector<std::string>;

class LaserCommand : public testing::Test {
protected:
    LaserCommand() {
        Sketch sketch;
        sketch.room(box(0, 0, 100, 100), {.floor = -24});
        sketch.room(box(100, 0, 200, 100), {.floor = 16});
        write_wad(wad_of({sketch.level, square_room("MAP02")}), input);
    }

    Outcome laser(const Names& more) {
        Names arguments = {"laser", input, "-o", out.path("")};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return run_cleave(arguments);
    }

    const Scratch in, out;
    const std::string input = in.path("castle.wad");
};

TEST_F(LaserCommand, TiesItsDrawingsToTheMapInPlanJson) {
    ASSERT_EQ(laser({"--map", "MAP01", "--heights=-10", "--width", "116", "--exact"}).status, 0);
    std::string plan = file_text(out.path("plan.json"));
    std::erase_if(plan, [](char letter) { return letter == ' ' || letter == '\n'; });
    for (const char* field : {R"("origin":[-16.0,116.0],"mm_per_unit":0.5)", R"("layer-01.svg","floors_up_to":-10.0)",
                              R"("layer-03.svg","floors_up_to":null)"}) {
        EXPECT_NE(plan.find(field), std::string::npos) << plan;
    }
}

TEST_F(LaserCommand, ListsTheFloorsAndBandsThatAreNotDamaging) {
    Sketch sketch;
    sketch.room(box(0, 0, 100, 100), {.floor = 16});
    sketch.room(box(100, 0, 200, 100), {.floor = -24});
    sketch.room(box(200, 0, 250, 100), {.floor = 16});
    const SectorId slime = sketch.room(box(250, 0, 350, 100), {.floor = 0});
    sketch.level.sectors[slime].special = 7;
    write_wad(wad_of(sketch.level), input);
    const std::string json = laser({"--json", "--damaging"}).out;
    EXPECT_NE(json.find(R"("floors":[{"height":-24.0,"area":10000.0},{"height":16.0,"area":15000.0}],)"
                        R"("band_tops":[-24.0,16.0])"),
              std::string::npos)
        << json;
    EXPECT_EQ(laser({"--json", "--damaging", "--heights=-24.0,16.0"}).out, json);
}

TEST_F(LaserCommand, LeavesNoLayerOfAnEarlierTallerModel) {
    ASSERT_EQ(laser({"--map", "MAP01"}).status, 0);
    EXPECT_EQ(std::ranges::count(out.names(), "layer-03.svg"), 1);
    ASSERT_EQ(laser({"--map", "MAP01", "--layers", "2"}).status, 0);
    EXPECT_EQ(std::ranges::count(out.names(), "layer-03.svg"), 0);
}

TEST_F(LaserCommand, DrawsSheetsOfTheGivenSizeInTheCuttersColours) {
    ASSERT_EQ(laser({"--map", "MAP01", "--sheet", "200X150", "--preset", "epilog"}).status, 0);
    const std::string sheet = file_text(out.path("sheet-01.svg"));
    EXPECT_NE(sheet.find(R"(width="200mm" height="150mm")"), std::string::npos);
    EXPECT_NE(sheet.find(R"(stroke="#ff0000" stroke-width="0.025")"), std::string::npos);
    ASSERT_EQ(laser({"--map", "MAP01", "--colours", "111111,#222222,ABCDEF"}).status, 0);
    EXPECT_NE(file_text(out.path("sheet-01.svg")).find(R"(stroke="#abcdef")"), std::string::npos);
}

TEST_F(LaserCommand, FitsTheSheetUnlessGivenAWidth) {
    const auto report = [&](Names more) {
        more.insert(more.end(), {"--map", "MAP01", "--sheet", "120x220", "--sheet-margin", "10"});
        return laser(more).err;
    };
    EXPECT_NE(report({}).find(", 100 x 58 x 9 mm"), std::string::npos);
    EXPECT_EQ(report({}).find("tiled"), std::string::npos);
    EXPECT_EQ(report({"--width", "150"}).find("tiled"), std::string::npos) << "it fits if turned";
    EXPECT_NE(report({"--width", "150", "--keep-grain"}).find("tiled"), std::string::npos);
}

TEST_F(LaserCommand, KerfAndGapChangeTheSheetsButNotTheLayers) {
    const auto drawings = [&](const std::string& flag) {
        EXPECT_EQ(laser({"--map", "MAP01", flag}).status, 0);
        return std::pair{file_text(out.path("layer-02.svg")), file_text(out.path("sheet-01.svg"))};
    };
    const auto [usual_layer, usual_sheet] = drawings("--quiet");
    for (const char* flag : {"--kerf=0.5", "--gap=9"}) {
        const auto [layer, sheet] = drawings(flag);
        EXPECT_TRUE(layer == usual_layer) << flag;
        EXPECT_TRUE(sheet != usual_sheet) << flag;
    }
}

TEST_F(LaserCommand, WarnsIfNoFloorIsDamaging) {
    EXPECT_NE(laser({"--map", "MAP01", "--damaging"}).err.find("no damaging floor"), std::string::npos);
}

TEST_F(LaserCommand, RefusesWhatItCannotDoAndWritesNothing) {
    std::string too_many_heights = "--heights=0";
    for (int height = 1; height < 62; ++height) too_many_heights.append(",").append(std::to_string(height));
    const std::vector<std::pair<Names, std::string>> cases{
        {{}, "choose one of MAP01, MAP02 (--map)"},
        {{"--map", "MAP01", "--heights=0,x"}, "\"x\" is not a number"},
        {{"--map", "MAP01", "--heights=0", "--layers", "3"}, "cannot go with a number of layers"},
        {{"--map", "MAP01", too_many_heights}, "--heights: a model has at most 64 layers"},
        {{"--map", "MAP01", "--layers", "1"}, "at least 2 layers"},
        {{"--map", "MAP01", "--width", "9"}, "--width: 9 is not from 10 to 5000"},
        {{"--map", "MAP01", "--sheet", "600"}, "a size such as 600x300"},
        {{"--map", "MAP01", "--sheet", "25x25"}, "leaves less than 20 mm"},
        {{"--map", "MAP01", "--colours", "ff0000,0000ff"}, "--colours: takes three"},
        {{"--map", "MAP01", "--colours", "ff0000,0000ff,ff0000"}, "a colour of its own"},
        {{"--map", "MAP01", "--crop=0,0,1"}, "two opposite corners"},
        {{"--map", "MAP01", "--crop=0,0,0.5,100"}, "two opposite corners"},
        {{"--map", "MAP01", "--crop=0,0,1,100", "--width", "300"}, "the limit is 5000 mm"}};
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = laser(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_NE(outcome.err.find(message), std::string::npos) << outcome.err;
    }
    EXPECT_TRUE(out.names().empty());
}

}  // namespace
}  // namespace cleave::detail::test
