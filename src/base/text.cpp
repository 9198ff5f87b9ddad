#include "base/text.hpp"

#include <fmt/core.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <cstdint>

namespace cleave::detail::inline base {
namespace {

// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t character_length(std::string_view text) {
    const std::string_view longest = text.substr(0, 4);
    if (utf8::find_invalid(longest.begin(), longest.end()) == longest.begin()) return 0;
    const char* end = text.data();
    const std::uint32_t code = utf8::unchecked::next(end);
    const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const bool is_banned_in_xml = code == 0xFFFE || code == 0xFFFF;
    return is_control || is_banned_in_xml ? 0 : static_cast<std::size_t>(end - text.data());
}

}  // namespace

std::string upper_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) letter = upper_case(letter);
    return result;
}

std::string printable(std::string_view text) {
    // Nearly all text is plain ASCII to its end.
    const auto plain_end = std::ranges::find_if(text, [](char letter) { return letter < ' ' || letter > '~'; });
    std::string result(text.begin(), plain_end);
    text.remove_prefix(result.size());
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        if (length > 0) {
            result += text.substr(0, length);
        } else {
            result += fmt::format("\\x{:02X}", static_cast<std::uint8_t>(text.front()));
        }
        text.remove_prefix(length > 0 ? length : 1);
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> split_list(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::string alternatives(std::span<const std::string> words) {
    std::string text;
    for (const std::string& word : words) {
        if (!text.empty()) text += &word == &words.back() ? " or " : ", ";
        text += word;
    }
    return text;
}

std::string first_few(const std::vector<std::string>& names) {
    constexpr std::size_t most = 12;
    std::string text;
    for (std::size_t index = 0; index < std::min(names.size(), most); ++index) {
        text += (index > 0 ? ", " : "") + names[index];
    }
    return names.size() > most ? fmt::format("{} and {} more", text, names.size() - most) : text;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace cleave::detail::inline base
