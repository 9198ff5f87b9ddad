#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace cleave::detail::inline archive {

// A name as it is stored: any letter case, and perhaps garbage after the first NUL.
using RawName = std::array<char, 8>;

// A name of up to eight characters, in capitals, that compares as one number.
class LumpName {
public:
    constexpr LumpName() = default;
    constexpr LumpName(const char* text) : LumpName(std::string_view(text)) {}
    // Characters after the eighth are dropped.
    constexpr explicit LumpName(std::string_view text) {
        for (std::size_t at = 0; at < text.size() && at < sizeof letters_ && text[at] != '\0'; ++at) {
            letters_ |= std::uint64_t{static_cast<std::uint8_t>(upper_case(text[at]))} << (8 * at);
        }
    }
    constexpr explicit LumpName(const RawName& raw) : LumpName(std::string_view(raw.data(), raw.size())) {}

    [[nodiscard]] constexpr RawName raw() const { return std::bit_cast<RawName>(letters_); }
    [[nodiscard]] constexpr std::uint64_t key() const { return letters_; }
    [[nodiscard]] std::string text() const {
        const RawName letters = raw();
        return {letters.data(), static_cast<std::size_t>(71 - std::countl_zero(letters_)) / 8};
    }
    [[nodiscard]] bool starts_with(std::string_view prefix) const { return text().starts_with(prefix); }
    constexpr bool operator==(const LumpName&) const = default;

private:
    std::uint64_t letters_ = 0;
};

}  // namespace cleave::detail::inline archive
