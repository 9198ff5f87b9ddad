#include "flag_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace cleave::detail::cli {

std::vector<double> numbers_in(std::string_view flag, std::string_view text, char separator) {
    std::vector<double> numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        std::string_view word = text.substr(start, end - start);
        while (word.starts_with(' ') || word.starts_with('+')) word.remove_prefix(1);
        while (word.ends_with(' ')) word.remove_suffix(1);
        double& value = numbers.emplace_back();
        const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
        if (error != std::errc() || stop != word.data() + word.size() || !std::isfinite(value)) {
            throw Error(fmt::format("{}: \"{}\" is not a number", flag, word));
        }
        start = end + 1;
    }
    return numbers;
}

Bounds area_in(std::string_view flag, std::string_view text) {
    std::vector<double> numbers = numbers_in(flag, text);
    for (double& value : numbers) value = std::clamp<double>(value, INT16_MIN, INT16_MAX);
    if (numbers.size() != 4 || std::abs(numbers[0] - numbers[2]) < 1 || std::abs(numbers[1] - numbers[3]) < 1) {
        throw Error(fmt::format("{} takes two opposite corners in map units, such as {}=-512,0,1024,768", flag, flag));
    }
    const auto [left, right] = std::minmax(numbers[0], numbers[2]);
    const auto [bottom, top] = std::minmax(numbers[1], numbers[3]);
    return {{to_fixed(left), to_fixed(bottom)}, {to_fixed(right), to_fixed(top)}};
}

}  // namespace cleave::detail::cli
