#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace cleave::detail::inline base {

// GitHub Actions obeys a line of a log that starts with "::" or holds "##[". A name from a file must do neither.
inline std::string without_log_commands(std::string line) {
    for (std::size_t at = line.find("##["); at != std::string::npos; at = line.find("##[", at))
        line.replace(at + 2, 1, "\\x5B");
    // The blanks that it skips include Unicode's.
    const std::size_t start = line.find("::");
    const auto is_graphic_ascii = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (start != std::string::npos && std::ranges::none_of(std::string_view{line}.substr(0, start), is_graphic_ascii))
        line.replace(start, 1, "\\x3A");
    return line;
}

}  // namespace cleave::detail::inline base
