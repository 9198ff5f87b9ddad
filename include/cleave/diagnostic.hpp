// What went wrong, or is worth knowing, as data.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cleave::inline v1 {

struct Diagnostic {
    enum class Kind : std::uint8_t { error, warning, note };

    Kind kind = Kind::error;
    std::string code{};                 // such as "stale-reject"; docs/library.md lists them
    std::string file{}, map{}, lump{};  // each empty where it does not apply
    std::string item{};                 // such as "line 12"; the message names it too
    std::string message{};              // for a person; its wording may change, and it names no option
    std::string option{};               // the one at fault, or that would help, as cleave/command.hpp names it

    auto operator<=>(const Diagnostic&) const = default;
};

// One line with its place and its option, fit for a terminal. A command line gives "--" to put before the option.
std::string to_string(const Diagnostic& diagnostic, std::string_view before_option = "option ");

// Valid UTF-8 with no control characters: whatever else `text` holds is spelled \xNN.
std::string to_printable(std::string_view text);

// The end of a message about a mistyped word: ". Did you mean nodes?", or nothing.
std::string suggestion(std::string_view word, std::span<const std::string> known);

}  // namespace cleave::inline v1
