#pragma once

#include <string_view>
#include <vector>

#include "formats/udmf/udmf_scanner.hpp"

namespace cleave::detail::inline formats {

// A block or a global key of a TEXTMAP.
struct TextEntry {
    UdmfWord name;
    std::string_view whole;
    std::string_view body;  // with its braces; empty for a key
};

// `text` must be readable.
std::vector<TextEntry> text_entries(std::string_view text);

}  // namespace cleave::detail::inline formats
