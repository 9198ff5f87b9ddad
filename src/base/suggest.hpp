// What a mistyped word was meant to be: one rule for commands, flags, choices, codes, files and maps.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cleave::detail::inline base {

// The first of the known words at the least edit distance, with one edit allowed for every three letters and at most
// three. An edit is a letter added, dropped, changed or swapped with the next; case is ignored. One digit for another
// counts double, since MAP07 is not a misspelling of MAP01. Failing that, the first that begins or ends with the word.
std::optional<std::string> nearest_word(std::string_view word, std::span<const std::string> known);

// The end of a message: ". Did you mean nodes?", or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string> known);

}  // namespace cleave::detail::inline base
