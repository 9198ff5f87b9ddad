#include "analysis/sectors/level_sky.hpp"

#include <gtest/gtest.h>

#include "game/definitions.hpp"
#include "support/art_wad.hpp"
#include "support/wads.hpp"

namespace cleave::detail::test {
namespace {

TEST(LevelSky, GoesByTheSlotAndFallsBackOnTheFirst) {
    const Art art = make_art({{"SKY1"}, {"SKY2"}});
    EXPECT_EQ(find_sky(square_room("MAP12"), art), art.wall("SKY2"));
    EXPECT_EQ(find_sky(square_room("MAP21"), art), art.wall("SKY1"));
    EXPECT_TRUE(art.missing().empty());
}

TEST(LevelSky, IsTheOneThatMapinfoNamesEvenIfThatIsMissing) {
    Level level = square_room();
    const Wad mod{.lumps = {make_lump("MAPINFO", bytes_of(R"(map MAP01 { sky1 = "DUSK" })"))}};
    level.mod_definitions = read_definitions(level.game, load_order_of({mod}));
    const Art with = make_art({{"SKY1"}, {"DUSK"}}), without = make_art({{"SKY1"}});
    EXPECT_EQ(find_sky(level, with), with.wall("DUSK"));
    EXPECT_TRUE(find_sky(level, without)->is_placeholder());
    EXPECT_EQ(without.missing(), std::vector<std::string>{"DUSK"});
}

TEST(LevelSky, IsTheWholePatchInHeretic) {
    const Art art(load_order_of({Wad{.lumps = {palette_lump(), patch_names_lump({"SKY1"}),
                                               textures_lump("TEXTURE1", {{"SKY1", 256, 128, {{}}}}),
                                               patch_lump("SKY1", plain_picture(256, 200, 7))}}}));
    Level level = square_room("E1M1");
    EXPECT_EQ(find_sky(level, art)->height(), 128U);
    level.game = Game::heretic;
    EXPECT_EQ(find_sky(level, art)->height(), 200U);
}

}  // namespace
}  // namespace cleave::detail::test
