#include "platform/windows/utf16.hpp"

#include <windows.h>

namespace cleave::detail::inline platform {

std::wstring to_utf16(std::string_view text) {
    std::wstring units(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    units.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, units.data(), size)));
    return units;
}

std::string from_utf16(std::wstring_view text) {
    constexpr std::size_t most_bytes_a_unit = 3;
    std::string bytes(most_bytes_a_unit * text.size(), '\0');
    const int size = WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                         static_cast<int>(bytes.size()), nullptr, nullptr);
    bytes.resize(static_cast<std::size_t>(size));
    return bytes;
}

}  // namespace cleave::detail::inline platform
