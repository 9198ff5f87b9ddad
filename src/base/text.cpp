#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace cleave::detail::inline base {
namespace {

// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || length > text.size()) return 0;
    std::uint32_t code = lead & (0x7FU >> length);
    for (const char letter : text.substr(1, length - 1)) {
        const auto byte = static_cast<std::uint8_t>(letter);
        if ((byte & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte & 0x3FU);
    }
    constexpr std::array<std::uint32_t, 3> least = {0xA0, 0x800, 0x10000};  // 0x80 to 0x9F are controls
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    const bool banned_in_xml = code == 0xFFFE || code == 0xFFFF;
    return code >= least[length - 2] && code <= 0x10FFFF && !surrogate && !banned_in_xml ? length : 0;
}

}  // namespace

std::string upper_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) letter = upper_case(letter);
    return result;
}

std::string printable(std::string_view text) {
    std::string result;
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
