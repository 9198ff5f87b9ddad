#include "colours.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include "terminal.hpp"

namespace cleave::cli {

bool shows_colours(std::FILE* stream) {
    const char *no_colour = std::getenv("NO_COLOR"), *term = std::getenv("TERM");
    if (no_colour != nullptr && *no_colour != '\0') return false;
    return (term == nullptr || std::string_view(term) != "dumb") && obeys_escapes(stream);
}

std::string with_kind_in_colour(std::string line) {
    struct Kind {
        std::string_view spelling, escape;
    };
    constexpr std::array kinds = {Kind{": error: ", "\x1B[1;31m"}, Kind{": warning: ", "\x1B[1;33m"},
                                  Kind{": trick: ", "\x1B[1;36m"}};
    const Kind first = std::ranges::min(kinds, {}, [&](const Kind& kind) { return line.find(kind.spelling); });
    const std::size_t at = line.find(first.spelling);
    if (at == std::string::npos) return line;
    line.insert(at + first.spelling.size() - 1, "\x1B[0m");
    line.insert(at + 2, first.escape);
    return line;
}

}  // namespace cleave::cli
