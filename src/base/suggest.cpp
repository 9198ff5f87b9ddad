// Finds the nearest word by the optimal string alignment (restricted Damerau-Levenshtein) distance.
#include "base/suggest.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace cleave::detail::inline base {
namespace {

std::size_t substitution_cost(char typed, char meant) {
    if (typed == meant) return 0;
    return is_digit(typed) && is_digit(meant) ? 2 : 1;
}

// Only the last three rows of the table are kept.
std::size_t edit_distance(std::string_view typed, std::string_view meant) {
    std::vector<std::size_t> row(meant.size() + 1), above(row.size()), two_above(row.size());
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t down = 0; down < typed.size(); ++down) {
        std::swap(two_above, above);
        std::swap(above, row);
        row[0] = down + 1;
        for (std::size_t across = 0; across < meant.size(); ++across) {
            std::size_t& cell = row[across + 1];
            cell = std::min({row[across] + 1, above[across + 1] + 1,
                             above[across] + substitution_cost(typed[down], meant[across])});
            if (down > 0 && across > 0 && typed[down] == meant[across - 1] && typed[down - 1] == meant[across]) {
                cell = std::min(cell, two_above[across - 1] + 1);
            }
        }
    }
    return row.back();
}

// The dashes of a flag say nothing of which it is.
std::string letters_compared(std::string_view word) {
    return upper_case(word.substr(std::min(word.find_first_not_of('-'), word.size())));
}

}  // namespace

std::optional<std::string> nearest_word(std::string_view word, std::span<const std::string> known) {
    const std::string typed = letters_compared(word);
    const bool can_complete = typed.size() >= 3 || (!typed.empty() && std::ranges::all_of(typed, is_digit));
    std::size_t too_many = std::min<std::size_t>(typed.size() / 3, 3) + 1;
    std::optional<std::string> nearest, completed;
    for (const std::string& candidate : known) {
        const std::string meant = letters_compared(candidate);
        if (!completed && can_complete && (meant.starts_with(typed) || meant.ends_with(typed))) completed = candidate;
        if (std::max(typed.size(), meant.size()) - std::min(typed.size(), meant.size()) >= too_many) continue;
        if (const std::size_t distance = edit_distance(typed, meant); distance < too_many) {
            too_many = distance;
            nearest = candidate;
        }
    }
    return nearest ? nearest : completed;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> known) {
    const std::optional<std::string> nearest = nearest_word(word, known);
    return nearest ? std::string(". Did you mean ").append(*nearest).append("?") : std::string();
}

}  // namespace cleave::detail::inline base
