#include "game/specials/id24_specials.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/sectors/resolved_sectors.hpp"
#include "game/definitions.hpp"
#include "level/specials.hpp"
#include "level/things.hpp"
#include "support/converted.hpp"
#include "support/sketch.hpp"

namespace cleave::detail::test {
namespace {

LineSpecial id24_special(std::int32_t special) {
    return special_of(Level{}, Line{.special = special, .tag = 3}).value_or(LineSpecial{});
}

TEST(Id24, HasTheNumbersFrom2048To2098InDoomAlone) {
    for (std::int32_t special = 2040; special < 2110; ++special) {
        EXPECT_EQ(id24_special(special).engine == Engine::id24, special >= 2048 && special <= 2098) << special;
        EXPECT_FALSE(special_of(Level{.game = Game::heretic}, Line{.special = special})) << special;
    }
}

TEST(Id24, ExitsAreSetOffAsDoomsAre) {
    for (std::int32_t special = 2069; special <= 2074; ++special) {
        const LineSpecial own = id24_special(special);
        const LineSpecial older = id24_special(id24::nearest_older_special(special).value_or(0));
        EXPECT_EQ(own.effect, special < 2072 ? Effect::exit : Effect::secret_exit);
        EXPECT_EQ(own.effect, older.effect);
        EXPECT_EQ(own.trigger, older.trigger);
        EXPECT_EQ(own.is_switch, older.is_switch);
    }
}

TEST(Id24, MusicNeedsNoTagAndATintDoes) {
    using enum LineFlag;
    EXPECT_EQ(id24_special(2066).trigger, mask(player_uses, repeats));
    EXPECT_EQ(id24_special(2097).trigger, mask(shot_hits));
    EXPECT_EQ(id24_special(2097).target, TargetKind::nothing);
    EXPECT_EQ(id24_special(2077).trigger, mask(player_crosses, repeats));
    EXPECT_EQ(id24_special(2077).tag, 3);
}

// A room with the tag 1, whose west wall runs 64 units north.
Level room_with_west_special(std::int32_t special) {
    Sketch sketch;
    const SectorId room = sketch.room(box(0, 0, 64, 64));
    sketch.level.sectors[room].tag = 1;
    Line& west = sketch.line_between({0, 0}, {0, 64});
    west.special = special;
    west.tag = 1;
    return sketch.level;
}

ResolvedSector aligned_by(std::int32_t special) {
    const Level level = room_with_west_special(special);
    return resolve_sectors(level, flat_planes(level)).sectors[SectorId{0}];
}

TEST(Id24, OffsetsAndRotatesFlatsByTheLine) {
    const FixedPoint at = point(10, 20);
    EXPECT_EQ(aligned_by(2048).floor.mapping.row(at), -20 + 64);
    EXPECT_EQ(aligned_by(2048).ceiling.mapping.row(at), -20);
    EXPECT_NEAR(aligned_by(2052).ceiling.mapping.column(at), 20, 1e-9);  // columns run along the line
    EXPECT_NEAR(aligned_by(2052).floor.mapping.column(at), 10, 1e-9);
    EXPECT_NEAR(aligned_by(2056).floor.mapping.row(at), 10 + 64, 1e-9);
    EXPECT_NEAR(aligned_by(2056).ceiling.mapping.row(at), 10 + 64, 1e-9);
}

TEST(Id24, IsAlwaysALossInHexenFormatButKeepsItsExits) {
    for (std::int32_t special = 2048; special <= 2098; ++special) {
        std::vector<std::string> losses;
        const Level level = converted(room_with_west_special(special), MapFormat::hexen, &losses);
        EXPECT_FALSE(losses.empty()) << special;
        const auto exits = std::ranges::count_if(level.lines, [&](const Line& line) {
            return line.special == zdoom::Exit_Normal || line.special == zdoom::Exit_Secret;
        });
        EXPECT_EQ(exits, special >= 2069 && special <= 2074 ? 1 : 0) << special;
    }
}

TEST(Id24, ThingsKeepTheirNegativeTypesInABinaryMap) {
    constexpr std::int32_t ghoul = -28672;
    Level level = converted(room_with_west_special(0), MapFormat::udmf);
    level.things.add({.type = ghoul, .flags = every_skill});
    std::vector<std::string> losses;
    level = converted(level, MapFormat::doom, &losses);
    EXPECT_TRUE(losses.empty());
    const ThingType* type = type_of(level, level.things.rows.back());
    ASSERT_NE(type, nullptr);
    EXPECT_EQ(type->number, ghoul);
}

}  // namespace
}  // namespace cleave::detail::test
