#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "plot/plans.hpp"
#include "plot/route_style.hpp"
#include "support/locked_level.hpp"
#include "support/program.hpp"
#include "support/tile_sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

// Routes are made by hand here, so that the rules of the picture do not rest on the search.
class RoutePlan : public testing::Test {
protected:
    RoutePlan() { route.rounds.rows.resize(regions.regions.size()); }

    [[nodiscard]] Illustration drawn() const {
        Page page(level, {});
        draw_route_stages(page, level, regions, route);
        draw_route_steps(page, level, route, 2);
        return std::move(page).finish();
    }
    [[nodiscard]] std::string words() const {
        std::string all;
        for (const Caption& caption : drawn().captions) all += caption.text + " ";
        return all;
    }

    const Level level = locked_level();
    const Regions regions = find_regions(level);
    Route route{.verdict = Verdict::finishable};
};

TEST_F(RoutePlan, ColoursByTheRankOfARoundAndLeavesTheRestGrey) {
    const RegionId hall = regions.at(point(64, 64));
    const RegionId door = regions.at(point(520, 64));
    route.rounds[hall] = 0;
    route.rounds[door] = 40;
    const RouteStages stages = route_stages(regions, route);
    EXPECT_EQ(stages.name(stages.of[door].value()), "opens 2nd of 2");
    EXPECT_EQ(stages.of[RegionId::outside], std::nullopt);

    const Image image = decode_png(png_of(drawn())).value();
    const auto colour = [&](double x) {
        const Vec2 at = Page(level, {}).at(x, 64);
        const Rgba pixel =
            image.pixels.at(static_cast<std::size_t>(at.y) * image.width + static_cast<std::size_t>(at.x));
        return Rgb{pixel.red, pixel.green, pixel.blue};
    };
    EXPECT_EQ(colour(64), stages.colour(0));
    EXPECT_EQ(colour(520), ramp_colour(1));
    EXPECT_EQ(colour(800), stages.colour(stages.count));
    EXPECT_EQ(colour(800).red, colour(800).green);
}

TEST_F(RoutePlan, TellsTheStartAKeyTheExitAndTheStopApart) {
    route.steps = {{.kind = StepKind::start},
                   {.kind = StepKind::pickup, .thing = ThingId{1}},
                   {.kind = StepKind::use},
                   {.kind = StepKind::exit}};
    route.stop = RouteStop{};
    const std::vector<RouteMark> marks = route_marks(level, route);
    ASSERT_EQ(marks.size(), 5U);
    for (const RouteMark& mark : marks) {
        EXPECT_EQ(std::ranges::count(marks, mark.badge.colour, [](const RouteMark& of) { return of.badge.colour; }), 1);
    }
    EXPECT_EQ(marks[1].badge.shape, BadgeShape::diamond);
    EXPECT_GT(marks[1].badge.colour.blue, 2 * marks[1].badge.colour.red);
    EXPECT_EQ(marks[3].badge.label, "4");
}

TEST_F(RoutePlan, KeepsSixtyLongStepsAtOnePlaceApartAndOnThePage) {
    const std::string text =
        std::string(70, 'x') + " is a long word, and more words follow it for a second line or two";
    route.steps.assign(60, {.kind = StepKind::use, .at = point(0, 0), .text = text});
    const Illustration drawing = drawn();
    std::vector<Vec2> numbers;
    for (const Caption& caption : drawing.captions) {
        EXPECT_LT(caption.start.x + caption_width(caption.text, caption.height), drawing.width);
        EXPECT_LT(caption.start.y, drawing.height);
        if (!caption.is_centred) continue;
        for (const Vec2 other : numbers)
            EXPECT_GT((other - caption.start).length(), 3 * caption.height) << caption.text;
        numbers.push_back(caption.start);
    }
    EXPECT_EQ(numbers.size(), 2 * 60U);  // on the plan and in the list
}

TEST_F(RoutePlan, ListsTheEndOfAVeryLongRouteAndCountsWhatItLeavesOut) {
    for (int step = 0; step < 1000; ++step) route.steps.push_back({.kind = StepKind::use, .at = point(step, 64)});
    route.steps.back() = {.kind = StepKind::exit, .at = point(9000, 0), .text = "Leave"};
    EXPECT_NE(words().find("(700 steps left out) 999  1000 Leave (off the plan)"), std::string::npos);
}

TEST_F(RoutePlan, GivesEachVerdictInWords) {
    route.rounds = {};
    route.unknown = "it has scripts";
    for (const auto& [verdict, text] : {std::pair{Verdict::finishable, "can be finished on skill 2"},
                                        {Verdict::unfinishable, "cannot be finished on skill 2"},
                                        {Verdict::no_exit, "has no exit"},
                                        {Verdict::unknown, "unknown, because it has scripts"},
                                        {Verdict::no_start, "has no start"}}) {
        route.verdict = verdict;
        EXPECT_NE(words().find(text), std::string::npos) << text;
        EXPECT_EQ(words().find("never reached") == std::string::npos, verdict == Verdict::unknown) << text;
    }
}

TEST_F(RoutePlan, HasATooltipForAStepThatStaysText) {
    route.steps = {{.at = point(64, 64), .text = "<b>"}};
    const std::string svg = svg_of(drawn());
    EXPECT_NE(svg.find("<title>1. &#60;b&#62;</title>"), std::string::npos);
    EXPECT_EQ(svg.find("<b>"), std::string::npos);
}

TEST(WrapText, BreaksAtSpacesOrElseBetweenCharacters) {
    using Lines = std::vector<std::string>;
    EXPECT_EQ(wrap_text("one two three", 7), (Lines{"one two", "three"}));
    EXPECT_EQ(wrap_text("a\u00e9\u00e9\u00e9", 4), (Lines{"a\u00e9", "\u00e9\u00e9"}));
}

class RouteCommand : public testing::Test {
protected:
    RouteCommand() { write_wad(wad_of(locked_level()), scratch.path("a.wad")); }

    [[nodiscard]] Outcome draw(std::vector<std::string> words) const {
        words.insert(words.begin(), {"map", scratch.path("a.wad"), "-o", scratch.path("a.svg")});
        return run_cleave(words);
    }

    const Scratch scratch;
};

TEST_F(RouteCommand, ListsTheStepsAsJson) {
    const auto json = nlohmann::json::parse(draw({"--show=route", "--json"}).out);
    EXPECT_EQ(json.at("verdict"), "finishable");
    EXPECT_EQ(json.at("skill"), 3);
    EXPECT_FALSE(json.contains("stop"));
    const nlohmann::json& steps = json.at("steps");
    EXPECT_EQ(steps.front().at("kind"), "start");
    EXPECT_EQ(steps.at(1).at("kind"), "pickup");
    EXPECT_EQ(steps.at(1).at("thing"), 1);
    EXPECT_EQ(steps.at(1).at("x"), 256);
    EXPECT_EQ(steps.back().at("kind"), "exit");
    EXPECT_EQ(steps.back().at("number"), steps.size());
    EXPECT_TRUE(steps.back().contains("line"));
}

TEST_F(RouteCommand, SaysWhereTheWayStopsOnTheChosenSkill) {
    const auto json = nlohmann::json::parse(draw({"--show=route", "--skill=2", "--json"}).out);
    EXPECT_EQ(json.at("verdict"), "unfinishable");
    EXPECT_NEAR(json.at("stop").at("x").get<double>(), 512, 32);
    const Outcome outcome = draw({"--show=route", "--skill=2"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, fmt::format("The level cannot be finished on skill 2. {}\n",
                                       json.at("stop").at("text").get<std::string>()));
}

TEST_F(RouteCommand, RefusesASixthSkillAndWarnsOfOneThatDoesNothing) {
    EXPECT_EQ(draw({"--show=route", "--skill=6"}).status, 2);
    EXPECT_NE(draw({"--skill=1"}).err.find("shows no route"), std::string::npos);
}

TEST_F(RouteCommand, TakesATileMap) {
    const Outcome outcome =
        run_cleave({"map", tile_sample("wolf"), "--map=0", "--show=route", "--json", "-o", scratch.path("a.png")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(nlohmann::json::parse(outcome.out).at("steps").at(0).at("kind"), "start");
}

}  // namespace
}  // namespace cleave::detail::test
