#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace cleave::detail::inline base {

struct Decimal {
    double value = 0;        // the nearest there is, and finite
    std::size_t length = 0;  // of its spelling
};

// The number that starts `text`, such as -1.5, .5 or 2e-3, in any locale. Nothing if there is none, or a double cannot
// hold it. This is std::from_chars, which libc++ lacks for a double.
std::optional<Decimal> leading_decimal(std::string_view text);

// The same, if that is all of `text`.
std::optional<double> parse_decimal(std::string_view text);

}  // namespace cleave::detail::inline base
