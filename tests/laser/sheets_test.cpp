#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "laser/measure.hpp"
#include "laser/output/folder.hpp"
#include "laser/output/guide.hpp"
#include "laser/output/overview.hpp"
#include "laser/output/preview.hpp"

namespace cleave::detail {
namespace {

Ring box(double west, double south, double east, double north) {
    return BoundingBox{{west, south}, {east, north}}.ring();
}

Ring hole(double west, double south, double east, double north) {
    Ring ring = box(west, south, east, north);
    std::ranges::reverse(ring);
    return ring;
}

Stack stack_of(const std::vector<std::vector<Polygon>>& layers) {
    Stack stack{.name = "MAP01", .size = to_fixed(Vec2{200, 200})};
    for (const std::vector<Polygon>& shapes : layers) {
        std::vector<Part>& parts = stack.layers.emplace_back().parts;
        for (const Polygon& shape : shapes) {
            const std::string label = std::to_string(stack.layers.size()) + static_cast<char>('A' + parts.size() % 26);
            parts.push_back({.label = label, .shape = shape, .inside = shape.outline.front()});
        }
    }
    return stack;
}

CutPlan cut(const Stack& stack, const CutOptions& options) {
    ThreadPool pool(1);
    return plan_cutting(stack, options, pool);
}

// The parts of an SVG as a cutter reads them: in file order, each with its rings in file order, and y upwards.
std::vector<Shape> cuts_in(const Drawing& drawing) {
    const std::string svg = svg_text(drawing, presets[0]);
    std::vector<Shape> parts;
    for (std::size_t at = svg.find(" d=\"", svg.find("id=\"cut\"")); at != std::string::npos;
         at = svg.find(" d=\"", at)) {
        at += 4;
        std::istringstream data(svg.substr(at, svg.find('"', at) - at));
        Shape& part = parts.emplace_back();
        for (char command = 0; data >> command;) {
            if (command == 'M') part.emplace_back();
            Vec2 point;
            if (command != 'Z' && data >> point.x >> point.y) {
                part.back().push_back(to_fixed(Vec2{point.x, to_units(drawing.size.y) - point.y}));
            }
        }
    }
    return parts;
}

// Stars of all sizes, the larger ones with a hole.
std::vector<Polygon> random_parts(unsigned seed) {
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
    };
    std::vector<Polygon> parts(60);
    for (Polygon& part : parts) {
        const double size = random() % 6 == 0 ? between(25, 45) : between(1, 10);
        for (const Vec2 way :
             {Vec2{1, 0}, {0.7, 0.7}, {0, 1}, {-0.7, 0.7}, {-1, 0}, {-0.7, -0.7}, {0, -1}, {0.7, -0.7}}) {
            part.outline.push_back(to_fixed(Vec2{50, 50} + way * (size * between(0.6, 1))));
        }
        if (size > 20) part.holes.push_back(hole(50 - size / 3, 50 - size / 3, 50 + size / 3, 50 + size / 3));
    }
    return parts;
}

TEST(Nesting, KeepsTheGapAndTheMarginAndLosesNoPart) {
    const CutOptions options{.sheet_width = 150, .sheet_height = 110, .kerf = 0, .sheet_margin = 4, .gap = 2};
    for (unsigned seed = 0; seed < 6; ++seed) {
        const std::vector<Polygon> parts = random_parts(seed);
        double wood = 0;
        for (const Sheet& sheet : cut(stack_of({parts}), options).sheets) {
            Shape all_grown;
            for (const Shape& part : cuts_in(sheet.drawing)) {
                wood += signed_area(part);
                EXPECT_TRUE(difference(part, {box(3.999, 3.999, 146.001, 106.001)}).empty());
                const Shape grown = offset(part, to_fixed(0.995), {.kind = JoinStyle::Kind::round});
                EXPECT_TRUE(intersection(grown, all_grown).empty()) << "seed " << seed;
                all_grown.insert(all_grown.end(), grown.begin(), grown.end());
            }
        }
        // A mirrored part's area would be negative.
        EXPECT_NEAR(wood, signed_area(shape_of(parts)), 0.1);
    }
}

TEST(Nesting, UsesHolesAndCutsFromTheInsideOut) {
    const Stack stack = stack_of({{{box(0, 0, 90, 90), {hole(5, 5, 85, 85)}}},
                                  {{box(0, 0, 70, 70), {hole(5, 5, 65, 65)}}, {box(100, 0, 150, 50)}}});
    const CutPlan cut_plan = cut(stack, {.sheet_width = 100, .sheet_height = 100, .kerf = 0});
    ASSERT_EQ(cut_plan.sheets.size(), 1U);
    std::vector<long> sides;
    for (const Shape& part : cuts_in(cut_plan.sheets[0].drawing)) {
        for (const Ring& ring : part) sides.push_back(std::lround(bounding_box(ring).longer_side()));
    }
    EXPECT_EQ(sides, (std::vector<long>{50, 60, 70, 80, 90}));
    EXPECT_NEAR(cut_plan.totals.cut_length, 4 * (50 + 60 + 70 + 80 + 90), 0.01);
    EXPECT_NEAR(cut_plan.totals.share_used, 0.55, 1e-6);
    EXPECT_EQ(cut_plan.stack.height(), 6);
}

TEST(Nesting, TurnsAPartAcrossTheGrainOnlyIfAllowed) {
    const Stack stack = stack_of({{{box(0, 0, 30, 150)}}});
    EXPECT_EQ(cut(stack, {.sheet_width = 200, .sheet_height = 100}).totals.parts, 1U);
    EXPECT_EQ(cut(stack, {.sheet_width = 200, .sheet_height = 100, .keep_grain = true}).totals.parts, 2U);
}

TEST(Nesting, GivesDamagingFloorsSheetsOfTheirOwn) {
    Stack stack = stack_of({{{box(0, 0, 30, 30)}}, {{box(0, 0, 20, 20)}}});
    EXPECT_EQ(cut(stack, {}).sheets.size(), 1U);
    stack.layers[0].is_damaging = true;
    EXPECT_EQ(cut(stack, {}).sheets.size(), 2U);
}

TEST(Nesting, MovesMarksWithTheirPartAndTagsASmallPartOnTheWaste) {
    Stack stack = stack_of({{{box(100, 0, 130, 150)}}, {{box(100, 0, 104, 4)}}});
    stack.layers[0].parts[0].lettering = {{to_fixed(Vec2{101, 1}), to_fixed(Vec2{129, 149})}};
    const Drawing drawing = cut(stack, {.sheet_width = 200, .sheet_height = 100, .kerf = 0}).sheets.at(0).drawing;
    const Vec2 mark_low = bounding_box(drawing.engrave.back()).low;
    const Vec2 part_low = bounding_box(drawing.cuts.back().outline).low;
    EXPECT_EQ(to_fixed(mark_low - part_low), (to_fixed(Vec2{1, 1})));
    const Strokes tag(drawing.engrave.begin(), drawing.engrave.end() - 1);
    ASSERT_FALSE(tag.empty());
    EXPECT_TRUE(intersection({bounding_box(tag).ring()}, shape_of(drawing.cuts)).empty());
}

TEST(Kerf, MovesOutlinesOutAndHolesInByHalfOfIt) {
    const Stack stack = stack_of({{{box(0, 0, 40, 40), {hole(10, 10, 20, 20), hole(30, 5, 30.2, 35)}}}});
    const Shape part = cuts_in(cut(stack, {.kerf = 0.3}).sheets.at(0).drawing).at(0);
    ASSERT_EQ(part.size(), 2U) << "a slit narrower than the beam is not cut";
    EXPECT_NEAR(bounding_box(part[0]).size().x, 9.7, 0.001);
    EXPECT_NEAR(bounding_box(part[1]).size().x, 40.3, 0.001);
}

TEST(Kerf, NeverLetsTwoCutsMeetOrLeaveTheSheet) {
    const CutOptions options{.sheet_width = 150, .sheet_height = 110, .kerf = 1, .sheet_margin = 0, .gap = 0};
    for (const Sheet& sheet : cut(stack_of({random_parts(7)}), options).sheets) {
        Shape before;
        for (const Shape& part : cuts_in(sheet.drawing)) {
            EXPECT_TRUE(difference(part, {box(0, 0, 150, 110)}).empty());
            EXPECT_TRUE(intersection(offset(part, to_fixed(0.01)), before).empty());
            before.insert(before.end(), part.begin(), part.end());
        }
    }
}

TEST(Kerf, TestTilesAddUpTo100Millimetres) {
    double length = 0;
    for (const Shape& tile : cuts_in(kerf_test())) length += bounding_box(tile).size().x;
    EXPECT_NEAR(length, 100, 0.001);
}

TEST(Tiling, KeepsAllTheWoodAndStaggersTheSeams) {
    for (const double width : {141.0, 200.0, 279.9, 280.0, 419.0, 700.0}) {
        const Polygon plate{box(0, 0, width, 170), {hole(20, 20, 60, 60)}};
        const CutPlan cut_plan = cut(stack_of({{plate}, {plate}, {plate}}), {.sheet_width = 150, .sheet_height = 110});
        EXPECT_EQ(cut_plan.totals.tiled, 3U);
        std::vector<Vec2> below;
        for (const Layer& layer : cut_plan.stack.layers) {
            double area = 0;
            std::vector<Vec2> corners;
            for (const Part& tile : layer.parts) {
                area += signed_area(shape_of(tile.shape));
                corners.push_back(bounding_box(tile.shape.outline).low);
                for (const Vec2 other : below) {
                    EXPECT_TRUE(other.x == 0 || std::abs(other.x - corners.back().x) > 14.9) << width;
                    EXPECT_TRUE(other.y == 0 || std::abs(other.y - corners.back().y) > 14.9) << width;
                }
            }
            EXPECT_NEAR(area, signed_area(shape_of(plate)), 0.01);
            below = std::move(corners);
        }
    }
}

TEST(Tiling, SharesOutTheMarksAndLeavesWholeWhatJustFits) {
    Stack stack = stack_of({{{box(0, 0, 200, 100)}}});
    stack.layers[0].parts[0].engrave = {{to_fixed(Vec2{10, 50}), to_fixed(Vec2{190, 50})}};
    const CutPlan tiled = cut(stack, {.sheet_width = 150, .sheet_height = 110});
    EXPECT_NEAR(tiled.totals.scored_length, 180, 0.1);
    EXPECT_EQ(tiled.stack.layers[0].parts.at(1).label, "1A-2");
    EXPECT_EQ(cut(stack, {.sheet_width = 210, .sheet_height = 110}).totals.parts, 1U);
}

TEST(Tiling, CutsOffNoTinyFragment) {
    // A saw's teeth, so close together that any seam from south to north cuts the tip off one.
    Ring saw{to_fixed(Vec2{0, 0})};
    for (double x = 2; x < 270; x += 2) {
        for (const Vec2 corner : {Vec2{x + 1, 0}, {x - 1, -2}, {x, -2}, {x + 2, 0}}) saw.push_back(to_fixed(corner));
    }
    for (const Vec2 corner : {Vec2{279.5, 0}, {279.5, 95}, {0, 95}}) saw.push_back(to_fixed(corner));
    for (const double sheet : {150.0, 160.0, 200.0}) {
        const CutPlan cut_plan = cut(stack_of({{{saw}}, {{saw}}}), {.sheet_width = sheet, .sheet_height = 110});
        for (const Layer& layer : cut_plan.stack.layers) {
            double area = 0;
            for (const Part& tile : layer.parts) {
                area += signed_area(shape_of(tile.shape));
                EXPECT_GE(bounding_box(tile.shape.outline).longer_side(), 4) << sheet;
            }
            EXPECT_NEAR(area, signed_area(saw), 0.01);
        }
    }
}

TEST(Sheets, RefuseWhatCannotBeCut) {
    const Stack stack = stack_of({{{box(0, 0, 2000, 2000)}}});
    EXPECT_THROW(cut(stack, {.sheet_width = 25}), Error);
    EXPECT_THROW(cut(stack, {.sheet_width = 40, .sheet_height = 40}), Error);
}

TEST(Drawings, AreInMillimetresAndThePresetsColours) {
    const Drawing drawing{.size = to_fixed(Vec2{30, 20.5}), .cuts = {{box(1, 2, 3.25, 4)}}};
    const std::string svg = svg_text(drawing, presets.back());
    EXPECT_NE(svg.find(R"(width="30mm" height="20.5mm" viewBox="0 0 30 20.5")"), std::string::npos);
    EXPECT_NE(svg.find(R"(d="M1 18.5L3.25 18.5L3.25 16.5L1 16.5Z" fill="none" stroke="#0000ff" stroke-width="0.01")"),
              std::string::npos);
    EXPECT_NE(
        dxf_text(drawing, presets.front())
            .find("POLYLINE\n8\nCUT\n62\n1\n66\n1\n10\n0\n20\n0\n30\n0\n70\n1\n0\nVERTEX\n8\nCUT\n10\n1\n20\n2\n"),
        std::string::npos);
}

TEST(Overview, TakesItsHuesFromTheHaltonSequence) {
    EXPECT_EQ(layer_colour(0), 0x87EBEBU);  // a half turn: cyan
    EXPECT_EQ(layer_colour(1), 0xB9EB87U);  // a quarter
    EXPECT_EQ(layer_colour(2), 0xB987EBU);  // three quarters
}

TEST(Preview, EnclosesTheVolumeOfTheWood) {
    const std::vector<Polygon> parts = random_parts(1);
    ThreadPool pool(1);
    double volume = 0;
    for (const SceneNode& node : preview_scene(stack_of({{{box(0, 0, 100, 100)}}, parts}), pool).nodes) {
        const Primitive& mesh = node.primitives.front();
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const Vector3 a = mesh.vertices[mesh.indices[first]].position;
            const Vector3 b = mesh.vertices[mesh.indices[first + 1]].position;
            const Vector3 c = mesh.vertices[mesh.indices[first + 2]].position;
            for (std::size_t x = 0; x < 3; ++x) {
                volume +=
                    double{a[x]} * (double{b[(x + 1) % 3]} * c[(x + 2) % 3] - double{b[(x + 2) % 3]} * c[(x + 1) % 3]);
            }
        }
    }
    EXPECT_NEAR(volume / 6 * 1e9, 3 * (10'000 + signed_area(shape_of(parts))), 1);
}

TEST(Guide, ShowsEachLayerBottomUpWithItsPartsAndTheirSheets) {
    Stack stack = stack_of({{{box(0, 0, 90, 90)}}, {{box(0, 0, 80, 80)}}});
    stack.name = "<script>";
    const CutOptions options{.sheet_width = 100, .sheet_height = 100};
    const std::string html = guide_html(cut(stack, options), options);
    EXPECT_EQ(html.find(stack.name), std::string::npos);
    std::size_t at = 0;
    for (const char* text : {"Layer 1 of 2", ">1A</text>", "Sheet 1</a></th><td>1A", "Layer 2 of 2", ">2A</text>",
                             "Sheet 2</a></th><td>2A", "id=\"sheet-2\"", ">2A</text>"}) {
        at = html.find(text, at);
        ASSERT_NE(at, std::string::npos) << text;
    }
}

TEST(Guide, CountsTheDowelsOfEachLength) {
    const Polygon plate{box(0, 0, 90, 90)};
    Stack stack = stack_of({{plate}, {plate}, {plate}});
    stack.pins = {{.last = 2}, {.last = 1}, {.last = 2}};
    EXPECT_NE(guide_html(cut(stack, {}), {}).find("cut 1 just under 6 mm long; cut 2 just under 9 mm long"),
              std::string::npos);
}

TEST(LaserFolder, IsTheSameOnAnyThreadCount) {
    const auto bytes = [](unsigned threads) {
        ThreadPool pool(threads);
        std::string all;
        const Stack stack = stack_of({{{box(0, 0, 200, 200)}}, random_parts(2)});
        for (const FolderFile& file : laser_folder(stack, {.sheet_width = 150}, pool).files) {
            all += file.name + file.bytes;
        }
        return all;
    };
    EXPECT_TRUE(bytes(1) == bytes(4));
}

}  // namespace
}  // namespace cleave::detail
