#include "base/error.hpp"

#include <fmt/core.h>

#include "base/log_commands.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline base {

Origin Origin::at_item(std::string_view noun, std::size_t number) const {
    return {file, map, lump, fmt::format("{} {}", noun, number)};
}

Diagnostic diagnostic_at(Diagnostic::Kind kind, std::string_view code, const Origin& at, std::string message,
                         std::string_view option) {
    return {kind, std::string(code), at.file, at.map, at.lump, at.item, std::move(message), std::string(option)};
}

Error::Error(std::string_view code, const Origin& at, const std::string& problem, std::string_view option)
    : Error(diagnostic_at(Diagnostic::Kind::error, code, at, problem, option)) {}

Diagnostic Error::as_warning() const {
    Diagnostic warning = diagnostic_;
    warning.kind = Diagnostic::Kind::warning;
    return warning;
}

}  // namespace cleave::detail::inline base

namespace cleave::inline v1 {

std::string to_string(const Diagnostic& diagnostic, std::string_view before_option) {
    const std::string option = std::string(before_option).append(diagnostic.option);
    const bool is_about_option = diagnostic.code.ends_with("-option");
    std::string text = is_about_option ? option + (diagnostic.code == "idle-option" ? " " : ": ") : "";
    for (const std::string* part : {&diagnostic.file, &diagnostic.map, &diagnostic.lump}) {
        if (!part->empty()) text.append(*part).append(": ");
    }
    text += diagnostic.message;
    if (!is_about_option && !diagnostic.option.empty()) text += fmt::format(" ({})", option);
    return detail::without_log_commands(detail::printable(text));
}

std::string to_printable(std::string_view text) {
    return detail::printable(text);
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
    return detail::did_you_mean(word, known);
}

}  // namespace cleave::inline v1
