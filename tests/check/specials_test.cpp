// What specials mean, what they move, and what `check` says of them.
#include <gtest/gtest.h>

#include "analysis/movers/movers.hpp"
#include "check/specials/special_checks.hpp"
#include "formats/read_scripts.hpp"
#include "game/definitions.hpp"
#include "game/text_lumps.hpp"
#include "level/specials.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

constexpr std::int32_t tag = 5;

// Rooms in a row. The second has the tag, and `trigger` is a wall of the first.
struct Row : Sketch {
    explicit Row(const std::vector<Look>& looks = {{}, {}, {}}) {
        double left = 0;
        for (const Look& look : looks) {
            room(box(left, 0, left + 64, 64), look);
            left += 64;
        }
        level.sectors[SectorId{1}].tag = tag;
        thing({32, 32});
    }
    Line& trigger() { return line_between({0, 0}, {0, 64}); }
    Line& threshold() { return line_between({64, 0}, {64, 64}); }

    Row& doom(std::int32_t special, std::int32_t line_tag = tag) {
        trigger().special = special;
        trigger().tag = line_tag;
        return *this;
    }
    Row& hexen(std::int32_t special, SpecialArgs args) {
        level.specials = SpecialStyle::hexen;
        level.format = MapFormat::udmf;
        trigger().special = special;
        trigger().args = args;
        trigger().flags |= mask(LineFlag::player_uses);
        return *this;
    }

    std::vector<Motion> motions(MoverOptions rules = {}) {
        const std::vector<Mover> movers = find_movers(MoverRules(level, std::move(rules)));
        return movers.empty() ? std::vector<Motion>{} : movers.front().motions;
    }
    std::vector<double> ends(MoverOptions rules = {}) {
        std::vector<double> heights;
        for (const Motion& motion : motions(std::move(rules))) heights.push_back(motion.to);
        return heights;
    }

    // The codes, with a "!" after each error.
    std::string found(const CheckOptions& options = {}, const MapLumps* lumps = nullptr) {
        const Regions regions = find_regions(level);
        Findings findings;
        check_specials({level, regions, find_tricks(level, regions), Art(), lumps, options}, findings);
        std::string codes;
        for (const Finding& each : findings)
            codes += (codes.empty() ? "" : " ") + std::string(each.code.name()) +
                     (each.kind == FindingKind::error ? "!" : "");
        return codes;
    }
};

using Ends = std::vector<double>;

Row terrace() {
    return Row({{.floor = -32, .ceiling = 100}, {.floor = 0, .ceiling = 200}, {.floor = 40, .ceiling = 300}});
}

TEST(Specials, KnowTheFirstEngineOfEveryDoomNumber) {
    for (std::int32_t special = 1; special <= 269; ++special) {
        const bool is_boom = special == 78 || special == 85 || special >= 142;
        EXPECT_EQ(game_definitions(Game::doom).specials.doom_style_meaning(special, tag).value().engine,
                  is_boom ? Engine::boom : Engine::original)
            << special;
    }
    EXPECT_EQ(game_definitions(Game::doom).specials.doom_style_meaning(271, tag)->engine, Engine::mbf);
    EXPECT_EQ(game_definitions(Game::doom).specials.doom_style_meaning(1025, tag)->engine, Engine::mbf21);
    EXPECT_FALSE(game_definitions(Game::doom).specials.doom_style_meaning(5000, tag));
    for (std::int32_t special = 0x2F80; special <= doom_line::last; ++special)
        ASSERT_TRUE(game_definitions(Game::doom).specials.doom_style_meaning(special, tag)->moves()) << special;
}

TEST(Specials, DifferByGame) {
    EXPECT_EQ(game_definitions(Game::doom).specials.doom_style_meaning(105, tag)->effect, Effect::door);
    EXPECT_EQ(game_definitions(Game::heretic).specials.doom_style_meaning(105, tag)->effect, Effect::secret_exit);
    EXPECT_EQ(game_definitions(Game::strife).specials.doom_style_meaning(58, tag)->floor->offset, 64);
    EXPECT_EQ(game_definitions(Game::strife).specials.doom_style_meaning(161, 0)->target, TargetKind::back_sector);
    EXPECT_FALSE(game_definitions(Game::strife).specials.doom_style_meaning(0x6000, tag));
}

TEST(Specials, TellASwitchFromADoorOpenedByHand) {
    EXPECT_TRUE(game_definitions(Game::doom).specials.doom_style_meaning(63, tag)->is_switch);
    EXPECT_TRUE(game_definitions(Game::doom).specials.doom_style_meaning(11, 0)->is_switch);
    EXPECT_FALSE(game_definitions(Game::doom).specials.doom_style_meaning(26, 0)->is_switch);
    EXPECT_NE(game_definitions(Game::doom).specials.doom_style_meaning(26, 0)->lock, 0);
}

TEST(Specials, OfASectorCombineBoomsBits) {
    EXPECT_EQ(special_of(Level{}, Sector{.special = 9}), SectorSpecial{.secret = true});
    EXPECT_EQ(special_of(Level{}, Sector{.special = 0x80 | 0x20 | 8}),
              (SectorSpecial{.engine = Engine::boom, .light = LightEffect::glow, .damages = true, .secret = true}));
}

TEST(Movers, ReachTheHeightsOfTheEnginesRules) {
    const std::vector<std::pair<std::int32_t, Ends>> rules = {
        {23, {-32}},      {102, {40}},       {71, {48}},        {18, {40}}, {221, {-32}}, {101, {100}}, {55, {92}},
        {58, {24}},       {140, {512}},      {14, {32}},        {41, {0}},  {44, {8}},    {40, {300}},  {203, {100}},
        {229, {40, 240}}, {237, {-32, 168}}, {166, {-32, 300}}, {50, {0}},  {211, {200}}};
    for (const auto& [special, ends] : rules) EXPECT_EQ(terrace().doom(special).ends(), ends) << special;
    EXPECT_EQ(terrace().doom(30).ends({.texture_height = [](TextureId) { return 72.0; }}), Ends{72});
}

TEST(Movers, OpenADoorToFourBelowTheLowestCeilingAndShutItAgain) {
    Row row({{.ceiling = 100}, {.ceiling = 0}, {}});
    const Motion door{SectorId{1}, SectorPlane::ceiling, Effect::door, 0, 96, 0, 2, Cycle::returns, 150};
    EXPECT_EQ(row.doom(63).motions(), std::vector{door});
    EXPECT_EQ(row.doom(0x3C00 + 3 + 0x100).motions(), std::vector{door});
    row.doom(0).threshold().special = 1;
    EXPECT_EQ(row.motions(), std::vector{door});
    row.threshold().special = 0;
    EXPECT_EQ(row.hexen(12, {tag, 16, 150}).motions(), std::vector{door});
}

TEST(Movers, RunLiftsAndCrushers) {
    const SectorId moved{1};
    using enum SectorPlane;
    EXPECT_EQ(terrace().doom(62).motions().at(0),
              (Motion{moved, floor, Effect::lift, 0, -32, 0, 4, Cycle::returns, 105}));
    EXPECT_EQ(terrace().doom(53).motions().at(0),
              (Motion{moved, floor, Effect::lift, 0, -32, 40, 1, Cycle::repeats, 105}));
    EXPECT_EQ(terrace().doom(6).motions().at(0),
              (Motion{moved, ceiling, Effect::crusher, 200, 8, 200, 2, Cycle::repeats}));
    EXPECT_EQ(terrace().hexen(62, {tag, 32, 35}).ends(), Ends{-24});
    for (const int to_the_floor : {195, 196, 197, 255}) {
        EXPECT_EQ(terrace().hexen(to_the_floor, {tag, 8, 8}).ends(), Ends{0});
    }
}

TEST(Movers, JumpToAGoalThatLiesBehind) {
    EXPECT_EQ(terrace().doom(102).motions().at(0).speed, instant_speed);
}

TEST(Movers, KeepTheOriginalsLowestHighestFloorOnlyWhenAsked) {
    Row row({{.floor = -900}, {}, {.floor = -800}});
    EXPECT_EQ(row.doom(102).ends(), Ends{-800});
    EXPECT_EQ(row.ends({.as_original = true}), Ends{-500});
}

TEST(Movers, StartFromThePresentHeightsAndLeaveBusySectorsAlone) {
    Row row = terrace();
    const MoverRules mover_rules(row.doom(58).level);
    const LineSpecial special = *special_of(row.level, row.trigger());
    SectorStates now = start_states(row.level);
    now[SectorId{1}].floor = 24;
    EXPECT_EQ(mover_rules.motions(special, row.trigger(), now).at(0).to, 48);
    now[SectorId{1}].is_moving = true;
    EXPECT_TRUE(mover_rules.motions(special, row.trigger(), now).empty());
}

TEST(Movers, BuildStairsWhileTheFlatIsTheSame) {
    Row row({{}, {}, {}, {}, {.floor_flat = "OTHER"}});
    EXPECT_EQ(row.doom(7).ends(), (Ends{8, 16, 24}));
    EXPECT_EQ(row.doom(0x3000 + 0x300).ends(), (Ends{4, 8, 12, 16}));
    row.level.sectors[SectorId{2}].special = 26;
    EXPECT_EQ(row.hexen(27, {tag, 8, 10}).ends(), (Ends{10, 20}));
}

TEST(Movers, BringADonutToTheFloorOutsideItsRing) {
    Row row;
    const SectorId outside = row.sector({.floor = 24}), ring = row.sector(),
                   pillar = row.sector({.floor = 64, .ceiling = 200});
    row.level.sectors[pillar].tag = 8;
    row.line({0, 100}, {64, 100}, ring, pillar);
    row.line({0, 200}, {64, 200}, ring, outside);
    EXPECT_EQ(row.doom(9, 8).ends(), (Ends{24, 24}));
}

TEST(Movers, CloseAPillarWithBothPlanesArrivingTogether) {
    const std::vector<Motion> motions = Row().hexen(29, {tag, 24, 32}).motions();
    ASSERT_EQ(motions.size(), 2U);
    EXPECT_EQ(std::tuple(motions[0].to, motions[0].speed, motions[1].to, motions[1].speed), std::tuple(32, 1, 32, 3));
}

TEST(Movers, FollowMoreIdsTimersAndBosses) {
    Row row = terrace();
    row.level.sector_properties.list.add(2, {"moreids", "\"7 5\""});
    EXPECT_EQ(row.doom(58).ends(), (Ends{24, 64}));
    row.doom(0).level.sectors[SectorId{1}].special = 10;
    EXPECT_EQ(row.motions().at(0).delay, 1050);
    row.level.sectors[SectorId{1}] = {.ceiling = 200, .tag = 666};
    row.thing({40, 40}, 67);
    EXPECT_EQ(row.found(), "unmatched-tag");
    row.level.origin.map = "MAP07";
    EXPECT_EQ(row.ends(), Ends{-32});
    EXPECT_EQ(row.found(), "");
}

TEST(UnmatchedTag, IsABossTagThatNoModsBossActsOn) {
    const auto found_with = [](const TextLumps& lumps) {
        Row row;
        row.level.sectors[SectorId{1}].tag = 666;
        row.thing({40, 40}, 67);
        row.level.mod_definitions = read_definitions(Game::doom2, files_of_texts({lumps}));
        return row.found();
    };
    EXPECT_EQ(found_with({{"MAPINFO", "map MAP01 \"x\" {}"}}), "unmatched-tag");
    EXPECT_EQ(found_with({{"MAPINFO", "map MAP01 \"x\" { map07special }"}}), "");
    EXPECT_EQ(found_with({{"DEHACKED", "[CODEPTR]\nFrame 397 = LineEffect"}}), "");
}

TEST(SpecialChecks, JudgeASpecialByTheTarget) {
    EXPECT_EQ(Row().doom(5000).found(), "unknown-special");
    EXPECT_EQ(Row().doom(242).found(), "");
    EXPECT_EQ(Row().doom(242).found({Target::vanilla}), "unknown-special");
    Row row;
    row.level.sectors[SectorId{1}].special = 0x80;
    EXPECT_EQ(row.found({Target::boom}), "");
    EXPECT_EQ(row.found({Target::vanilla}), "unknown-special!");
}

TEST(SpecialChecks, WantSomethingToActOn) {
    EXPECT_EQ(Row().doom(23, 0).found(), "missing-tag");
    EXPECT_EQ(Row().doom(11, 0).found(), "");
    EXPECT_EQ(Row().doom(23, 9).found(), "unmatched-tag");
    EXPECT_EQ(Row().doom(1, 0).found(), "door-without-sector");
    EXPECT_EQ(Row().doom(1, 0).found({Target::vanilla}), "door-without-sector!");
    Row row;
    EXPECT_EQ(row.doom(97).found(), "unmatched-tag");
    row.thing({96, 32}, 14);
    EXPECT_EQ(row.found(), "");
}

TEST(SpecialChecks, WantATriggerButNotOnAScroller) {
    Row row;
    row.hexen(243, {}).trigger().flags = 0;
    EXPECT_EQ(row.found(), "no-activation");
    row.trigger().special = 100;
    EXPECT_EQ(row.found(), "");
}

TEST(SpecialChecks, WantAllThePartsOfAPolyobject) {
    Row row;
    EXPECT_EQ(row.hexen(2, {3}).found(), "bad-polyobject");
    row.pillar(SectorId{2}, box(140, 10, 150, 20));
    Line& first = row.line_between({140, 10}, {140, 20});
    first.special = 1;
    first.args = {3};
    row.level.things[row.thing({145, 15}, 9300)].angle = 3;
    EXPECT_EQ(row.found(), "bad-polyobject");
    row.level.things[row.thing({96, 32}, 9301)].angle = 3;
    EXPECT_EQ(row.found(), "");
}

TEST(SpecialChecks, FindTheWallThatALiftExposes) {
    Row row({{}, {}, {.floor = -64}});
    row.side_along({64, 0}, {64, 64}).lower = TextureId::none;
    EXPECT_EQ(row.found(), "");
    EXPECT_EQ(row.doom(62).found(), "missing-texture-when-moved");
    row.level.sectors[SectorId{0}].tag = tag;
    EXPECT_EQ(row.doom(58).found(), "");  // both rise together
}

ByteBuffer words(std::initializer_list<std::uint32_t> values) {
    ByteBuffer bytes;
    for (const std::uint32_t value : values) append(bytes, value);
    return bytes;
}

std::uint32_t mark(std::string_view letters) {
    return Records<std::uint32_t>(as_bytes(letters))[0];
}

TEST(Scripts, AreReadFromEachFormatAndNeverPastTheEnd) {
    const std::uint32_t old = mark({"ACS\0", 4});
    for (const ByteBuffer& lump : {words({old, 8, 1, 1007, 0, 0}), words({mark("ACSE"), 8, mark("SPTR"), 12, 7, 0, 0}),
                                   words({old, 32, mark("SPTR"), 8, 0x10007, 0, 8, mark("ACSe"), 0})}) {
        EXPECT_EQ(read_scripts(lump).value().numbers, std::set{7});
        EXPECT_FALSE(read_scripts(Bytes(lump).first(20)));
        const std::vector lumps = {make_lump("BEHAVIOR", lump)};
        const MapLumps map{.lumps = lumps};
        EXPECT_EQ(Row().hexen(80, {7}).found({}, &map), "");
        EXPECT_EQ(Row().hexen(80, {8}).found({}, &map), "unknown-script");
        EXPECT_EQ(Row().hexen(80, {8, 2}).found({}, &map), "");  // on another map
    }
}

TEST(UnmatchedTag, IsATeleportToAThingThatTheEngineRefuses) {
    Row row;
    const ThingId id = row.hexen(zdoom::Teleport, {7}).thing({96, 32}, 9001);
    Thing& spot = row.level.things[id];
    spot.id = 7;
    EXPECT_EQ(row.found(), "");
    EXPECT_EQ(row.hexen(zdoom::Teleport, {7, tag}).found(), "unmatched-tag");
    spot.type = 3001;
    EXPECT_EQ(row.hexen(zdoom::Teleport, {7}).found(), "unmatched-tag");
}

TEST(UnmatchedTag, IsATeleportToAOneSidedLine) {
    Row row;
    row.line_between({192, 64}, {192, 0}).tag = 7;
    EXPECT_EQ(row.hexen(zdoom::Teleport_Line, {0, 7}).found(), "unmatched-tag");
    row.threshold().tag = 7;
    EXPECT_EQ(row.found(), "");
}

TEST(MissingTextureWhenMoved, IsJudgedFromTheStartThatTheGameUses) {
    Row row;
    row.hexen(zdoom::Floor_RaiseByValue, {tag, 8, 24});
    row.side_along({64, 64}, {64, 0}).lower = TextureId::none;
    row.room(box(512, 0, 576, 64));
    const ThingId later_start = row.thing({544, 32});
    EXPECT_EQ(row.found(), "");  // the first start is a voodoo doll
    row.level.things[later_start].args[0] = 1;
    EXPECT_EQ(row.found(), "missing-texture-when-moved");
}

TEST(MissingTextureWhenMoved, IsExcusedOnlyByTransferredHeightsThatAreDrawn) {
    Row row;
    row.hexen(zdoom::Floor_RaiseByValue, {tag, 8, 24});
    row.side_along({64, 64}, {64, 0}).lower = TextureId::none;
    Line& control = row.line_between({192, 64}, {192, 0});
    control.special = zdoom::Transfer_Heights;
    control.args = {tag};
    EXPECT_EQ(row.found(), "");
    control.args = {tag, 16};
    EXPECT_EQ(row.found(), "missing-texture-when-moved");
}

TEST(Specials, OfId24AreKnownToNoNamedTarget) {
    EXPECT_EQ(Row().doom(2051).found(), "");
    EXPECT_EQ(Row().doom(2051, 0).found(), "missing-tag");
    EXPECT_EQ(Row().doom(2059, 0).found(), "");
    EXPECT_EQ(Row().doom(2051).found({.target = Target::boom}), "unknown-special");
    EXPECT_EQ(Row().doom(2051).found({.target = Target::zdoom}), "unknown-special");
}

TEST(Specials, OfStrifesBossesLowerTheirFloors) {
    for (const auto& [boss, floor_tag] : {std::pair{3005, 667}, {129, 999}, {168, 666}, {12, 666}}) {
        Row row = terrace();
        row.level.game = Game::strife;
        row.level.sectors[SectorId{1}].tag = floor_tag;
        EXPECT_EQ(row.ends(), Ends{});
        row.thing({40, 40}, boss);
        EXPECT_EQ(row.ends(), Ends{-32}) << boss;
    }
}

}  // namespace
}  // namespace cleave::detail::test
