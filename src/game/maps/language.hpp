// LANGUAGE lumps, as ZDoom's text or as CSV.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "archive/load_order.hpp"

namespace cleave::detail::inline game {

// The tables that an English game looks in, the least preferred first. `patch` is DEHACKED's.
enum class StringTable : std::uint8_t { fallback, english, american, every_language, patch };

// Its texts last only while it is visited.
struct LanguageString {
    std::string_view key;    // in capitals
    std::string_view text;   // with its escapes
    std::string_view games;  // in capitals, with spaces between; empty if it is for any
    StringTable table{};
};

// Other languages are passed over.
void visit_english_strings(const LoadOrder& files, const LoadOrder::Entry& lump,
                           const std::function<void(const LanguageString&)>& visit);

}  // namespace cleave::detail::inline game
