#include <gtest/gtest.h>

#include "check/route/route_checks.hpp"
#include "support/corridor.hpp"

namespace cleave::detail::test {
namespace {

using Texts = std::vector<std::string>;
using testing::IsSubstring;

Findings route_findings(const Corridor& map, bool is_pedantic = false) {
    const Regions regions = find_regions(map.level);
    const Tricks tricks = find_tricks(map.level, regions);
    const Art art;
    Findings findings;
    check_routes({map.level, regions, tricks, art, nullptr, {.pedantic = is_pedantic}}, findings);
    sort_findings(findings);
    return findings;
}

// Such as "missing-key 45".
std::vector<std::string> codes_and_skills(const Corridor& map, bool is_pedantic = false) {
    std::vector<std::string> all;
    for (const Finding& finding : route_findings(map, is_pedantic)) {
        all.push_back(std::string(finding.code.name()) + " ");
        for (const int skill : finding.skills) all.back() += std::to_string(skill);
    }
    return all;
}

TEST(RouteChecks, AKeyThatSomeSkillsLackIsOneFindingForThemAll) {
    Corridor map;
    map.add_door(26);
    map.level.sectors[map.finish()].special = 9;
    map.put({400, 64}, thing_type::zombie);
    Thing& key =
        map.put({100, 64}, thing_type::blue_card, mask(ThingFlag::skill1, ThingFlag::skill2, ThingFlag::skill3));
    EXPECT_EQ(codes_and_skills(map), (Texts{"unreachable-exit 45", "missing-key 45"}));
    EXPECT_EQ(route_findings(map).front().kind, FindingKind::error);
    EXPECT_PRED_FORMAT2(IsSubstring, "cannot be finished on skills 4 and 5", route_findings(map).front().message);
    key.flags = every_skill | mask(ThingFlag::not_single);
    EXPECT_PRED_FORMAT2(IsSubstring, "multiplayer only", route_findings(map).back().message);
    key.flags = every_skill;
    EXPECT_EQ(codes_and_skills(map), (Texts{}));
    key.at = point(400, 128);
    EXPECT_EQ(codes_and_skills(map), (Texts{"unreachable-exit 12345", "unreachable-key 12345"}));
}

TEST(RouteChecks, ASealedRoomCostsItsSecretAndItsMonsters) {
    constexpr int lost_soul = 3006;
    Corridor map;
    map.finish();
    map.east += 64;
    map.level.sectors[map.add(256)].special = 9;
    for (const int type : {thing_type::zombie, thing_type::cacodemon, lost_soul}) map.put({700, 128}, type);
    EXPECT_EQ(codes_and_skills(map), (Texts{"unreachable-monster 12345", "unreachable-secret 12345"}));
    EXPECT_EQ(route_findings(map).front().things.size(), 2U) << "a lost soul is no kill";
}

TEST(RouteChecks, AMonsterThatWakesAndTeleportsInCanBeKilled) {
    Corridor map;
    map.level.sectors[map.first].tag = 1;
    map.put({64, 64}, thing_type::destination);
    map.finish();
    map.east += 64;
    const SectorId closet = map.add(128);
    map.add(128);
    map.line_at(704, 126, 1);
    map.put({640, 128}, thing_type::zombie);
    EXPECT_EQ(codes_and_skills(map), (Texts{"unreachable-monster 12345"})) << "no sound gets there";
    for (Side& side : map.level.sides.rows) {
        if (side.sector == closet) side.sector = SectorId{1};
    }
    EXPECT_EQ(codes_and_skills(map), (Texts{}));
}

TEST(RouteChecks, ALevelForDeathmatchNeedsNoExit) {
    Corridor map;
    EXPECT_EQ(codes_and_skills(map), (Texts{"no-exit 12345"}));
    map.level.things.rows.front().type = deathmatch_start;
    EXPECT_EQ(codes_and_skills(map, true), (Texts{}));
}

TEST(RouteChecks, OnlyAPedanticCheckSaysThatThereIsNoVerdict) {
    Corridor map;
    map.finish(400);
    map.level.has_scripts = true;
    EXPECT_EQ(codes_and_skills(map), (Texts{}));
    EXPECT_EQ(codes_and_skills(map, true), (Texts{"unchecked-route "}));
}

}  // namespace
}  // namespace cleave::detail::test
