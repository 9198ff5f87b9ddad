#include "base/decimal.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <random>

namespace cleave::detail {
namespace {

TEST(Decimal, IsTheNearestDoubleHoweverManyDigitsItHas) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 20'000; ++round) {
        std::string text = std::to_string(random() >> random() % 64);
        text.insert(random() % (text.size() + 1), ".");
        if (round % 4 == 0) text += fmt::format("e{}", static_cast<int>(random() % 500) - 250);
        ASSERT_EQ(parse_decimal(text), std::strtod(text.c_str(), nullptr)) << text;
    }
    EXPECT_TRUE(std::signbit(parse_decimal("-0.0").value()));
    EXPECT_EQ(parse_decimal("0e99999999999999999999"), 0);
}

TEST(Decimal, IsNothingIfMalformedOrOutOfRange) {
    for (const char* text : {"", "-", ".", "-.e1", "+1", " 1", "1,5", "1e", "1e+", "0x10", "inf", "nan", "1e400",
                             "1e-400", "1e99999999999999999999"})
        EXPECT_EQ(parse_decimal(text), std::nullopt) << text;
}

TEST(Decimal, EndsBeforeWhatIsNoPartOfIt) {
    EXPECT_EQ(leading_decimal("-1.5e+2:7").value().value, -150);
    EXPECT_EQ(leading_decimal("-1.5e+2:7").value().length, 7);
    EXPECT_EQ(leading_decimal("12.e-").value().length, 3);
}

}  // namespace
}  // namespace cleave::detail
