#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/diagnostic.hpp"

namespace cleave::detail::inline base {

// Where a piece of input came from. Empty parts are left out of messages.
struct Origin {
    std::string file, map, lump;
    std::string item;  // "line 12"; only for a diagnostic, whose message names it too

    [[nodiscard]] Origin in_lump(std::string name) const { return {file, map, std::move(name)}; }
    [[nodiscard]] Origin at_item(std::string_view noun, std::size_t number) const;
};

using Diagnostics = std::vector<Diagnostic>;

Diagnostic diagnostic_at(Diagnostic::Kind kind, std::string_view code, const Origin& at, std::string message,
                         std::string_view option = {});

inline Diagnostic warning_at(std::string_view code, const Origin& at, std::string message,
                             std::string_view option = {}) {
    return diagnostic_at(Diagnostic::Kind::warning, code, at, std::move(message), option);
}

// Anything that the user can mend: bad input, an option that cannot be met, a file that cannot be written.
class Error : public std::runtime_error {
public:
    explicit Error(Diagnostic diagnostic)
        : std::runtime_error(to_string(diagnostic)), diagnostic_(std::move(diagnostic)) {}
    explicit Error(const std::string& problem) : Error(Origin{}, problem) {}
    // `option` is one that would help.
    Error(const Origin& at, const std::string& problem, std::string_view option = {})
        : Error("bad-input", at, problem, option) {}
    Error(std::string_view code, const Origin& at, const std::string& problem, std::string_view option = {});

    [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }
    [[nodiscard]] Diagnostic as_warning() const;

private:
    Diagnostic diagnostic_;
};

// For an option whose value will not do.
inline Error bad_option(std::string_view option, const std::string& problem) {
    return {"bad-option", {}, problem, option};
}

}  // namespace cleave::detail::inline base
