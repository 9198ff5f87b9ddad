// The titles that LANGUAGE and DEHACKED give maps.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "archive/load_order.hpp"
#include "game/game.hpp"

namespace cleave::detail::inline game {

constexpr std::size_t max_title_size = 1024;  // the rest is dropped

// On one line, with no colour codes or escapes.
std::string plain_title(std::string_view text);

// Without "level 7: " or "E2M4: " at its start, where the number is the map's.
std::string without_slot(std::string_view title, std::string_view map);

class Titles {
public:
    // A later file wins, and within one DEHACKED wins over LANGUAGE.
    Titles(const LoadOrder& files, std::optional<Game> game);

    // What this key calls the map. Empty if no file has it.
    [[nodiscard]] std::string look_up(const std::string& key, std::string_view map) const;
    // By the name of each of the games' own slots that the files give a title.
    [[nodiscard]] std::map<std::string, std::string> of_slots() const;

private:
    struct Text {
        std::string text;
        std::size_t file = 0;
        int rank = 0;  // within the file
    };

    void add(std::string_view key, std::string_view text, std::size_t file, int rank);
    [[nodiscard]] bool is_of_replaced_map(const Text& text, std::string_view map) const;

    const LoadOrder* files_;
    std::optional<Game> game_;
    std::map<std::string, Text> by_key_;
};

}  // namespace cleave::detail::inline game
