#include "base/file_name.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cleave::detail::inline base {
namespace {

// Windows takes these for devices, whatever the extension.
bool is_device(std::string_view name) {
    if (name.starts_with("COM") || name.starts_with("LPT")) {
        const std::string_view number = name.substr(3);
        return (number.size() == 1 && is_digit(number[0])) || number == "¹" || number == "²" || number == "³";
    }
    return name == "CON" || name == "PRN" || name == "AUX" || name == "NUL" || name == "CONIN$" || name == "CONOUT$";
}

}  // namespace

std::string safe_file_name(std::string_view name) {
    if (name.empty()) return "%";
    std::string result;
    for (const char letter : name) {
        const bool is_plain = (letter >= 'A' && letter <= 'Z') || is_digit(letter) || letter == '_' || letter == '-';
        if (is_plain && !(result.empty() && (letter == '-' || is_device(name)))) {
            result += letter;
        } else {
            result += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
        }
    }
    return result;
}

bool is_special_on_windows(std::string_view part) {
    if (part.find_first_of("<>:\"|?*") != std::string_view::npos || part.ends_with('.') || part.ends_with(' '))
        return true;
    const std::string_view stem = part.substr(0, part.find('.'));
    return is_device(upper_case(stem.substr(0, stem.find_last_not_of(' ') + 1)));
}

}  // namespace cleave::detail::inline base
