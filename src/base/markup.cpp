#include "base/markup.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cleave::detail::inline base {

std::string escape_markup(std::string_view text) {
    constexpr std::string_view special = "<>&\"'";
    std::string escaped;
    for (const char letter : printable(text)) {
        if (special.find(letter) == std::string_view::npos) {
            escaped += letter;
        } else {
            escaped += fmt::format("&#{};", int{letter});
        }
    }
    return escaped;
}

}  // namespace cleave::detail::inline base
