#include "base/decimal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "base/text.hpp"

namespace cleave::detail::inline base {
namespace {

std::string_view take_digits(std::string_view& text) {
    std::size_t count = 0;
    while (count < text.size() && is_digit(text[count])) ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

// An `e` that no digit follows is no part of the number.
std::int64_t take_exponent(std::string_view& text) {
    if (text.empty() || upper_case(text.front()) != 'E') return 0;
    std::string_view rest = text.substr(1);
    const bool is_negative = rest.starts_with('-');
    if (is_negative || rest.starts_with('+')) rest.remove_prefix(1);
    const std::string_view digits = take_digits(rest);
    if (digits.empty()) return 0;
    text = rest;
    constexpr std::int64_t beyond_any_text = std::int64_t{1} << 40;
    std::int64_t exponent = 0;
    for (const char digit : digits) exponent = std::min(exponent * 10 + (digit - '0'), beyond_any_text);
    return is_negative ? -exponent : exponent;
}

std::optional<double> nearest_double(std::string_view whole, std::string_view fraction, std::int64_t exponent) {
    constexpr std::array<double, 16> tens = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    // Up to 15 digits and their power of ten are both exact, so their quotient is rounded only once.
    if (exponent == 0 && whole.size() + fraction.size() < tens.size()) {
        std::int64_t digits = 0;
        for (const char digit : whole) digits = digits * 10 + (digit - '0');
        for (const char digit : fraction) digits = digits * 10 + (digit - '0');
        return static_cast<double>(digits) / tens[fraction.size()];
    }
    // The point is all that the locale changes, so strtod gets none.
    std::string spelling(whole);
    spelling += fraction;
    if (spelling.find_first_not_of('0') == std::string::npos) return 0;
    spelling.append("e").append(std::to_string(exponent - std::ssize(fraction)));
    const double value = std::strtod(spelling.c_str(), nullptr);
    if (value == 0 || std::isinf(value)) return std::nullopt;
    return value;
}

}  // namespace

std::optional<Decimal> leading_decimal(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    std::string_view rest = text.substr(is_negative ? 1 : 0);
    const std::string_view whole = take_digits(rest);
    if (rest.starts_with('.')) rest.remove_prefix(1);
    const std::string_view fraction = take_digits(rest);
    if (whole.empty() && fraction.empty()) return std::nullopt;
    const std::optional<double> size = nearest_double(whole, fraction, take_exponent(rest));
    if (!size) return std::nullopt;
    return Decimal{is_negative ? -*size : *size, text.size() - rest.size()};
}

std::optional<double> parse_decimal(std::string_view text) {
    const std::optional<Decimal> number = leading_decimal(text);
    if (!number || number->length != text.size()) return std::nullopt;
    return number->value;
}

}  // namespace cleave::detail::inline base
