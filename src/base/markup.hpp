#pragma once

#include <string>
#include <string_view>

namespace cleave::detail::inline base {

// Text that stays text in HTML, SVG or XML, between tags or inside a quoted attribute.
std::string escape_markup(std::string_view text);

}  // namespace cleave::detail::inline base
