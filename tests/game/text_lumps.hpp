// Load orders that hold only text.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "support/wads.hpp"

namespace cleave::detail::test {

using TextLumps = std::vector<std::pair<LumpName, std::string>>;

// A WAD for each list.
inline LoadOrder files_of_texts(const std::vector<TextLumps>& files) {
    std::vector<Wad> wads(files.size());
    for (std::size_t file = 0; file < files.size(); ++file) {
        for (const auto& [name, text] : files[file]) wads[file].lumps.push_back(make_lump(name, bytes_of(text)));
    }
    return load_order_of(wads);
}

// An ASCII text, and the same with other line ends and with each BOM.
inline std::vector<std::string> saved_every_way(const std::string& text) {
    std::string dos, mac = text, little = "\xFF\xFE", big = "\xFE\xFF";
    for (const char letter : text) dos += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    std::ranges::replace(mac, '\n', '\r');
    for (const char letter : dos) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    return {text, dos, mac, "\xEF\xBB\xBF" + dos, little, big};
}

}  // namespace cleave::detail::test
