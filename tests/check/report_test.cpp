#include <gtest/gtest.h>

#include <algorithm>

#include "check/report/html_report.hpp"
#include "check/report/route_panel.hpp"
#include "check/report/view_figures.hpp"
#include "image/png.hpp"
#include "support/locked_level.hpp"

namespace cleave::detail::test {
namespace {

// The east wall has no texture.
class ReportOfViews : public testing::Test {
protected:
    ReportOfViews() {
        Sketch sketch;
        sketch.room(box(0, 0, 256, 256));
        sketch.side_along({256, 256}, {256, 0}).middle = TextureId::none;
        map.level = sketch.level;
    }

    void add_view(double degrees, Code code = "missing-texture") {
        map.findings.push_back({.code = code, .view = ViewPosition{point(128, 128.5), degrees}});
    }
    void draw(const CheckOptions& options = {}) {
        map.illustrations = illustrate(map.level, Art(), nullptr, map.findings, options, pool);
    }
    [[nodiscard]] std::string page() const { return html_report({&map, 1}); }

    static std::size_t count_in(const std::string& text, std::string_view part) {
        std::size_t count = 0;
        for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
        return count;
    }

    CheckedMap map;
    ThreadPool pool{1};
};

TEST_F(ReportOfViews, ColoursWhatIsNotDrawnAndSaysSo) {
    add_view(0);
    add_view(180);
    draw();
    std::ranges::reverse(map.findings);
    for (const Finding& finding : map.findings) {
        const ViewPicture* picture = map.illustrations.of(finding);
        ASSERT_NE(picture, nullptr);
        const Image image = decode_png(picture->png).value();
        const bool faces_the_gap = finding.view.value().degrees == 0;
        EXPECT_EQ(std::pair(image.width, image.height), std::pair(320U, 200U));
        EXPECT_EQ(std::ranges::count(image.pixels, Rgba{255, 0, 255}) > 0, faces_the_gap);
        EXPECT_EQ(picture->has_undrawn_pixels, faces_the_gap);
    }
    EXPECT_EQ(count_in(page(), "<img "), 2U);
    EXPECT_EQ(count_in(page(), "is where nothing is drawn"), 1U);
}

TEST_F(ReportOfViews, HoldsASharedViewOnceAndNoIgnoredOne) {
    add_view(0);
    add_view(0);
    add_view(90, "sky-step");
    draw({.ignore = {"sky-step"}});
    EXPECT_EQ(map.illustrations.pictures.size(), 1U);
    EXPECT_EQ(count_in(page(), "<img "), 1U);
}

TEST_F(ReportOfViews, SharesItsRoomAmongTheMaps) {
    for (const double degrees : {0, 90, 180}) add_view(degrees);
    draw();
    const std::vector<CheckedMap> maps = {map, map};
    const std::set<const ViewPicture*> fitting = pictures_that_fit(maps, 2 * map.illustrations.pictures[0].png.size());
    EXPECT_EQ(fitting, (std::set{&maps[0].illustrations.pictures.front(), &maps[1].illustrations.pictures.front()}));
}

TEST_F(ReportOfViews, GivesTheCommandEvenWithoutThePicture) {
    add_view(22.5);
    map.file = "-Bob's <1>.wad";
    map.illustrations.is_stored_tree = true;
    EXPECT_EQ(render_command(map, map.findings[0], map.findings[0].view.value()),
              R"(cleave render './-Bob'\''s <1>.wad' --map=MAP01 --at=128,128.5,22.5 --nodes stored --things none )"
              "--unclaimed FF00FF -o view.png");
    EXPECT_EQ(count_in(page(), "<img "), 0U);
    EXPECT_EQ(count_in(page(), "--at=128,128.5,22.5"), 1U);
    EXPECT_EQ(count_in(page(), "<1>"), 0U);
}

TEST_F(ReportOfViews, ListsEveryNameOfAFindingAsText) {
    map.findings.push_back({.code = "unknown-texture", .names = {"A", "<B>"}});
    EXPECT_EQ(count_in(page(), "<summary>2 names</summary><div>A, &#60;B&#62;</div>"), 1U);
}

TEST_F(ReportOfViews, NamesEachOfSeveralFilesAndGivesAFileItselfNoPlan) {
    map.file = "a.wad";
    const std::vector<CheckedMap> maps = {map,
                                          {.level = {.origin = {.map = whole_file}},
                                           .findings = {{.code = "unknown-texture", .lump = "<X>"}},
                                           .file = "b.wad"}};
    const std::string html = html_report(maps);
    EXPECT_EQ(count_in(html, "<option>a.wad MAP01: "), 1U);
    EXPECT_EQ(count_in(html, "<option>b.wad (the file itself): "), 1U);
    EXPECT_EQ(count_in(html, "<i>&#60;X&#62;</i>"), 1U);
    EXPECT_EQ(count_in(html, R"(<div class="frame">)"), 1U);
}

TEST_F(ReportOfViews, GivesTheSkillsOfAFinding) {
    map.findings = {{.code = "missing-key", .skills = {1, 2}}, {.code = "missing-key", .skills = {3}}};
    EXPECT_EQ(count_in(page(), ">skills 1, 2</i>"), 1U);
    EXPECT_EQ(count_in(page(), ">skill 3</i>"), 1U);
}

TEST(RoutePanel, IsOfTheFirstSkillThatFailsOrElseOfTheThird) {
    const Finding key{.code = "missing-key", .skills = {1, 2}};
    EXPECT_EQ(skill_to_show({{.code = "unreachable-key", .skills = {1}}, {.code = "missing-key"}}), 3);
    EXPECT_EQ(skill_to_show({key, {.code = "unreachable-exit", .skills = {2}}}), 2);
    EXPECT_NE(route_panel(locked_level(), {}).find("can be finished on skill 3"), std::string::npos);
    EXPECT_NE(route_panel(locked_level(), {key}).find("cannot be finished on skill 1"), std::string::npos);
}

TEST(RoutePanel, OutlinesTheRegionsOfAStageAsOneAndKeepsTextAsText) {
    const Level level = locked_level();
    const Regions regions = find_regions(level);
    Route route{.verdict = Verdict::unknown, .steps = {{.text = "<i>"}}, .unknown = "\"><u>"};
    route.rounds.rows.assign(regions.regions.size(), 7);
    const std::string panel = route_panel(level, regions, route, 4);
    EXPECT_EQ(std::ranges::count(panel, 'M'), 1);
    EXPECT_EQ(panel.find("<i>"), std::string::npos);
    EXPECT_EQ(panel.find("<u>"), std::string::npos);
}

}  // namespace
}  // namespace cleave::detail::test
