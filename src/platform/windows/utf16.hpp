// Inside cleave all text is UTF-8, and Windows' is UTF-16. What is not valid in the one is U+FFFD in the other.
#pragma once

#include <string>
#include <string_view>

namespace cleave::detail::inline platform {

std::wstring to_utf16(std::string_view text);
std::string from_utf16(std::wstring_view text);

}  // namespace cleave::detail::inline platform
