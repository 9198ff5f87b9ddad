#include "game/maps/sky.hpp"

#include <gtest/gtest.h>

namespace cleave::detail::test {
namespace {

TEST(Sky, FollowsTheEpisodeOrTheMapNumber) {
    EXPECT_EQ(sky_texture_name("E3M1"), "SKY3");
    EXPECT_EQ(sky_texture_name("MAP11"), "SKY1");
    EXPECT_EQ(sky_texture_name("map12"), "SKY2");
    EXPECT_EQ(sky_texture_name("MAP21"), "SKY3");
    EXPECT_EQ(sky_texture_name("CASTLE"), "SKY1");
}

}  // namespace
}  // namespace cleave::detail::test
