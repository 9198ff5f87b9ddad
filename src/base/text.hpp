#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cleave::detail::inline base {

// ASCII only: names in a WAD compare the same in every locale.
constexpr char upper_case(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}
std::string upper_case(std::string_view text);

constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

constexpr std::string_view without_utf8_bom(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

// Valid UTF-8 with no control characters: whatever else `text` holds is spelled \xNN.
std::string printable(std::string_view text);

// Without spaces at either end.
std::string_view trimmed(std::string_view text);

// The trimmed parts between the separators. There is always at least one.
std::vector<std::string_view> split_list(std::string_view text, char separator = ',');

// "a, b or c".
std::string alternatives(std::span<const std::string> words);

// "A, B, C", or the first dozen "and 7 more".
std::string first_few(const std::vector<std::string>& names);

// "1 map", "32 maps".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace cleave::detail::inline base
