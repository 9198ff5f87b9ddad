#include "geom/trigonometry.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

namespace cleave::detail {
namespace {

bool is_same_or_next(double ours, double libms) {
    return ours == libms || std::nextafter(ours, libms) == libms;
}

TEST(Trigonometry, AgreesWithTheCLibraryToTheLastPlace) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> numbers(-8, 8);
    for (int i = 0; i < 20000; ++i) {
        const double x = numbers(random) * (i % 3 == 0 ? 1e6 : 1), y = numbers(random);
        ASSERT_PRED2(is_same_or_next, trig::sin(x), std::sin(x));
        ASSERT_PRED2(is_same_or_next, trig::cos(x), std::cos(x));
        ASSERT_PRED2(is_same_or_next, trig::tan(x), std::tan(x));
        ASSERT_PRED2(is_same_or_next, trig::atan(x), std::atan(x));
        ASSERT_PRED2(is_same_or_next, trig::atan2(y, x), std::atan2(y, x));
    }
}

// The x87's instructions, which MinGW's library uses, get the fifth digit wrong.
TEST(Trigonometry, KeepsEveryDigitNearAQuarterTurn) {
    EXPECT_EQ(trig::cos(std::numbers::pi / 2), 6.123233995736766e-17);
    EXPECT_EQ(trig::sin(std::numbers::pi), 1.2246467991473532e-16);
}

TEST(Trigonometry, GivesTheAxesAndDiagonalsTheirNearestAngles) {
    for (const double y : {0.0, -0.0, 3.0, -3.0}) {
        for (const double x : {0.0, -0.0, 3.0, -3.0}) {
            EXPECT_EQ(trig::atan2(y, x), std::atan2(y, x));
            EXPECT_EQ(std::signbit(trig::atan2(y, x)), std::signbit(y));
        }
    }
    EXPECT_EQ(trig::atan(HUGE_VAL), std::numbers::pi / 2);
}

TEST(Trigonometry, TakesAnyNumber) {
    EXPECT_LE(std::abs(trig::sin(1e300)), 1);
    EXPECT_TRUE(std::isnan(trig::cos(HUGE_VAL)));
    EXPECT_TRUE(std::isnan(trig::atan(std::nan(""))));
}

TEST(Trigonometry, GivesALengthWithoutOverflow) {
    EXPECT_EQ(trig::hypot(0, 0, 0), 0);
    EXPECT_DOUBLE_EQ(trig::hypot(2, -3, 6), 7);
    EXPECT_DOUBLE_EQ(trig::hypot(2e300, 3e300, -6e300), 7e300);
}

}  // namespace
}  // namespace cleave::detail
