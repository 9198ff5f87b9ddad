#include "commands/run/option_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/decimal.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline commands {
namespace {

Error not_a(std::string_view text, std::string_view form) {
    return Error(fmt::format("\"{}\" is not {}", text, form));
}

}  // namespace

std::vector<double> parse_numbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (std::string_view word : split_list(text, separator)) {
        if (word.starts_with('+')) word.remove_prefix(1);
        const std::optional<double> value = parse_decimal(word);
        if (!value) throw not_a(word, "a number");
        numbers.push_back(*value);
    }
    return numbers;
}

std::vector<double> parse_numbers(std::string_view text, std::size_t count, std::string_view form) {
    std::vector<double> numbers = parse_numbers(text);
    if (numbers.size() != count) throw not_a(text, form);
    return numbers;
}

std::array<double, 2> parse_size(std::string_view text, double most) {
    const std::vector<double> sides = parse_numbers(text, text.find('X') == std::string_view::npos ? 'x' : 'X');
    if (sides.size() != 2 || std::ranges::min(sides) < 1 || std::ranges::max(sides) > most)
        throw not_a(text, fmt::format("a size such as 600x300, from 1 to {} each way", most));
    return {sides[0], sides[1]};
}

Area parse_area(std::string_view text) {
    constexpr std::string_view form = "two opposite corners in map units, such as -512,0,1024,768";
    std::vector<double> numbers = parse_numbers(text, 4, form);
    for (double& value : numbers) value = std::clamp<double>(value, INT16_MIN, INT16_MAX);
    if (std::abs(numbers[0] - numbers[2]) < 1 || std::abs(numbers[1] - numbers[3]) < 1) throw not_a(text, form);
    return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

std::uint32_t parse_colour(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    std::uint32_t rgb = 0;
    const char* const end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end)
        throw not_a(text, "a colour such as FF00FF");
    return rgb;
}

}  // namespace cleave::detail::inline commands
