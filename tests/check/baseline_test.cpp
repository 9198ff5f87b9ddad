#include "check/baseline/baseline.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "check/baseline/baseline_text.hpp"
#include "support/files.hpp"
#include "support/sketch.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

// Findings are made up here, so that these tests hold whatever the checks come to report.
class Accepting : public testing::Test {
protected:
    void accept(Findings findings) {
        const Baseline written = {{"a.wad", {{"MAP01", baseline_entries({sketch.level, std::move(findings)})}}}};
        entries = parse_baseline(as_bytes(baseline_text(written)), "known.txt").baseline.at("a.wad").at("MAP01");
    }

    std::size_t count_new(Findings findings) {
        CheckedMap map{sketch.level, std::move(findings)};
        unmatched = drop_accepted(std::array{&map}, entries).size();
        return map.findings.size();
    }

    static Finding on_lines(std::vector<LineId> lines, FindingKind kind = FindingKind::error) {
        return {.code = "crossing-lines", .kind = kind, .lines = std::move(lines)};
    }

    LineId line(Vec2 from, Vec2 to) { return sketch.line(from, to, hall); }

    Sketch sketch;
    SectorId hall = sketch.room(box(0, 0, 1024, 1024));
    BaselineEntries entries;
    std::size_t unmatched = 0;
};

TEST_F(Accepting, FollowsALineThatIsRenumberedAndFlipped) {
    accept({on_lines({line({10, 10}, {90, 40})})});
    EXPECT_EQ(count_new({on_lines({line({90, 40}, {10, 10})})}), 0U);
    EXPECT_EQ(unmatched, 0U);
}

TEST_F(Accepting, FollowsAnyLineThatIsSplitOnTheGridOrJoinedAgain) {
    std::mt19937 random(18);
    const auto anywhere = [&](unsigned span) { return static_cast<double>(random() % span) - span / 2.0; };
    for (int round = 0; round < 300; ++round) {
        const unsigned span = 16U << (round % 12);
        const Vec2 from{anywhere(30000), anywhere(30000)}, to = from + Vec2{anywhere(span), anywhere(span)};
        if ((to - from).length() < 8) continue;
        const auto on_grid = [&](double part) {
            const Vec2 exact = from + (to - from) * part;
            return Vec2{std::round(exact.x), std::round(exact.y)};
        };
        const Findings whole = {on_lines({line(from, to)})};
        const Findings pieces = {on_lines({line(on_grid(0.3), from), line(on_grid(0.7), to)}),
                                 on_lines({line(on_grid(0.3), on_grid(0.7))})};
        accept(whole);
        EXPECT_EQ(count_new(pieces), 0U) << round;
        accept(pieces);
        EXPECT_EQ(count_new(whole), 0U) << round;
        EXPECT_EQ(unmatched, 0U) << round;
    }
}

TEST_F(Accepting, TakesNoNeighbourOrLongerLineForAnAcceptedOne) {
    accept({on_lines({line({10, 10}, {90, 10})})});
    for (const LineId other : {line({10, 11}, {90, 11}), line({90, 10}, {95, 10}), line({10, 10}, {91, 10})}) {
        EXPECT_EQ(count_new({on_lines({other})}), 1U);
        EXPECT_EQ(unmatched, 1U);
    }
}

TEST_F(Accepting, LetsAnEntryServeOnlyOneLine) {
    const LineId first = line({10, 10}, {90, 40});
    accept({on_lines({first})});
    EXPECT_EQ(count_new({on_lines({line({10, 10}, {50, 25})}), on_lines({first})}), 1U);
    EXPECT_EQ(count_new({on_lines({line({10, 10}, {90, 40})}), on_lines({first})}), 1U);
}

TEST_F(Accepting, LetsAGroupShrinkOrPartButNotGrow) {
    const LineId one = line({10, 10}, {90, 10}), two = line({10, 20}, {90, 20}), three = line({10, 30}, {90, 30});
    accept({on_lines({one, two})});
    EXPECT_EQ(count_new({on_lines({two, one}), on_lines({two})}), 0U);
    EXPECT_EQ(count_new({on_lines({one, two, three})}), 1U);
    EXPECT_EQ(count_new({on_lines({two})}), 0U);
    EXPECT_EQ(unmatched, 1U);
}

TEST_F(Accepting, CallsAFindingNewThatHasBecomeWorseOrHasAnotherCode) {
    const LineId faulty = line({10, 10}, {90, 10});
    accept({on_lines({faulty}, FindingKind::warning)});
    EXPECT_EQ(count_new({on_lines({faulty}, FindingKind::error)}), 1U);
    EXPECT_EQ(count_new({on_lines({faulty}, FindingKind::trick)}), 0U);
    EXPECT_EQ(count_new({{.code = "zero-length-line", .lines = {faulty}}}), 1U);
}

TEST_F(Accepting, TellsTheStepsOfOneSideApart) {
    sketch.island(hall, box(64, 64, 128, 128), {.floor = 24, .ceiling = 100});
    Side& side = sketch.side_along({64, 64}, {128, 64});
    side.upper = side.lower = TextureId::none;
    const auto id = static_cast<LineId>(&sketch.line_between({64, 64}, {128, 64}) - sketch.level.lines.rows.data());
    const auto missing = [&](const char* part) {
        return Finding{.code = "missing-texture", .message = fmt::format("No {} texture.", part), .lines = {id}};
    };
    accept({missing("lower")});
    Line& flipped = sketch.level.lines[id];
    std::swap(flipped.from, flipped.to);
    std::swap(flipped.front, flipped.back);
    EXPECT_EQ(count_new({missing("lower")}), 0U);
    EXPECT_EQ(count_new({missing("upper")}), 1U);
}

TEST_F(Accepting, FollowsASectorThatIsReshaped) {
    const SectorId other = sketch.room(box(1024, 0, 2048, 1024));
    accept({{.code = "inverted-sector", .sectors = {hall}}});
    sketch.pillar(hall, box(200, 200, 600, 600));
    EXPECT_EQ(count_new({{.code = "inverted-sector", .sectors = {hall}}}), 0U);
    EXPECT_EQ(count_new({{.code = "inverted-sector", .sectors = {other}}}), 1U);
}

TEST_F(Accepting, KnowsAThingByItsPlaceAndType) {
    const auto stuck = [&](Vec2 at, int type) {
        return Finding{.code = "stuck-thing", .things = {sketch.thing(at, type)}};
    };
    accept({stuck({8, 8}, 3001)});
    EXPECT_EQ(count_new({stuck({8, 8}, 3001)}), 0U);
    EXPECT_EQ(count_new({stuck({8, 9}, 3001), stuck({8, 8}, 3002)}), 2U);
}

TEST_F(Accepting, KnowsAFindingWithNoPlaceByItsWordsWithoutTheirNumbers) {
    const auto limit = [](const char* message) { return Finding{.code = "engine-limit", .message = message}; };
    accept({limit("MAP01 has 70 walls of \"7\", past 64. Use fewer.")});
    EXPECT_EQ(count_new({limit("MAP01 has 1,071 walls of \"7\", past 64. Use 7 fewer.")}), 0U);
    EXPECT_EQ(count_new({limit("MAP02 has 70 walls of \"7\", past 64."), limit("MAP01 has 70 walls of \"8\", past 64."),
                         limit("MAP01 has 70 starts of \"7\", past 64.")}),
              3U);
}

TEST_F(Accepting, LetsAListOfNamesShrinkButNotGrow) {
    const auto listing = [](std::vector<std::string> names) {
        return Finding{.code = "unknown-texture", .lump = "TEXTURE1", .names = std::move(names)};
    };
    const auto counting = [](const char* message) { return Finding{.code = "unknown-flat", .message = message}; };
    accept({listing({"BRICK", "STONE"}), counting("It lacks A, B and 7 more.")});
    EXPECT_EQ(count_new({listing({"STONE"}), counting("It lacks A, B and 7 more.")}), 0U);
    EXPECT_EQ(count_new({listing({"STONE", "WOOD"}), counting("It lacks A, B and 8 more.")}), 2U);
}

TEST_F(Accepting, LetsASampledViewShiftALittle) {
    const auto overflow = [](double x) { return Finding{.code = "view-overflow", .at = point(x, 0)}; };
    accept({overflow(0)});
    EXPECT_EQ(count_new({overflow(64)}), 0U);
    EXPECT_EQ(count_new({overflow(64), overflow(32)}), 1U);
    EXPECT_EQ(count_new({overflow(600)}), 1U);
}

constexpr std::string_view version_1_baseline =
    "# cleave baseline 1\n"
    "maps/a.wad\t*\tunknown-texture\terror\tanywhere\tTEXTURE1: It has # faults\n"
    "maps/a.wad\tMAP01\tcrossing-lines\twarning\tline -32768,0.5 64,32767\n"
    "maps/a.wad\tMAP01\tinverted-sector\twarning\tsector 16.5,16.5 48.5,48.5\n"
    "maps/a.wad\tMAP01\tmissing-texture\terror\tside 64,0 0,0\tlower\n"
    "maps/a.wad\tMAP01\tstuck-thing\twarning\tpoint 8,-8\ttype 3001\n"
    "maps/a.wad\tMAP02\tview-overflow\ttrick\tnear 32,32\n"
    "maps/a.wad\tchecked\n"
    "maps/clean.wad\tchecked\n";

TEST(BaselineText, ReadsAndWritesVersion1) {
    const auto [baseline, damage] = parse_baseline(as_bytes(version_1_baseline), "known.txt");
    EXPECT_FALSE(damage);
    const BaselineEntry wall{"missing-texture", FindingKind::error, {Place::Shape::side, point(64, 0), {}, "lower"}};
    EXPECT_EQ(baseline.at("maps/a.wad").at("MAP01").at(2), wall);
    EXPECT_EQ(baseline_text(baseline), version_1_baseline);
}

TEST(BaselineText, ReadsAlikeWithABomAndWindowsLineEnds) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : version_1_baseline) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    EXPECT_EQ(baseline_text(parse_baseline(as_bytes(saved), "known.txt").baseline), version_1_baseline);
}

TEST(BaselineText, RefusesALaterVersionAndNamesADamagedLine) {
    const auto refusal = [](std::string_view text) { return error_from([&] { parse_baseline(as_bytes(text), "k"); }); };
    EXPECT_TRUE(mentions(refusal("# cleave baseline 2\n"), "version 2"));
    EXPECT_TRUE(mentions(refusal(""), "is not a baseline"));
    for (const char* bad : {"<<<<<<< HEAD", "a\tM\tc\terror\tpoint 1e9,0", "a\tM\tc\terror\tpoint nan,0",
                            "a\tM\tc\terror\tline 0,0", "a\tM\tc\tfault\tanywhere"}) {
        const std::string text = fmt::format("# cleave baseline 1\n\n{}\n", bad);
        EXPECT_EQ(parse_baseline(as_bytes(text), "k").damage.value_or(Diagnostic()).item, "line 3") << bad;
    }
}

}  // namespace
}  // namespace cleave::detail::test
