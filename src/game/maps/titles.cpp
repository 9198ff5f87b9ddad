#include "game/maps/titles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <vector>

#include "archive/find_iwad.hpp"
#include "archive/text_lump.hpp"
#include "game/dehacked/patch_lines.hpp"
#include "game/maps/language.hpp"

namespace cleave::detail::inline game {
namespace {

// Final Doom has three titles for each slot. The sum of an old one's bytes, in capitals and modulo 256, tells which it
// is.
constexpr std::array<std::uint8_t, 32> plutonia_title_sums = {153, 195, 156, 122, 20,  92,  21,  155, 198, 8,  28,
                                                              198, 233, 101, 197, 137, 191, 171, 60,  147, 37, 143,
                                                              18,  76,  81,  33,  129, 54,  51,  98,  162, 252};
constexpr std::array<std::uint8_t, 32> tnt_title_sums = {73,  146, 243, 147, 220, 67,  4,   157, 47,  74, 222,
                                                         22,  46,  138, 194, 126, 144, 137, 235, 122, 92, 83,
                                                         242, 60,  60,  22,  54,  119, 93,  197, 89,  206};

std::optional<int> last_number_in(std::string_view text) {
    const std::string_view digits = text.substr(text.find_last_not_of("0123456789") + 1);
    int value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) return std::nullopt;
    return value;
}

// The key of the title that a `Text` section replaces, given in capitals. Empty if it is no title.
std::string key_of_old_title(std::string_view text) {
    const std::string_view slot = text.substr(0, text.find(": "));
    if (slot.size() == text.size()) return "";
    if (is_episode_map(slot)) return fmt::format("HUSTR_{}", slot);
    const int number = last_number_in(slot).value_or(0);
    if (number < 1 || slot != fmt::format("LEVEL {}", number)) return "";
    const auto place = static_cast<std::size_t>(number) - 1;
    const auto sum = static_cast<std::uint8_t>(std::accumulate(text.begin(), text.end(), std::int64_t{0}));
    if (place < plutonia_title_sums.size() && plutonia_title_sums[place] == sum)
        return fmt::format("PHUSTR_{}", number);
    if (place < tnt_title_sums.size() && tnt_title_sums[place] == sum) return fmt::format("THUSTR_{}", number);
    return fmt::format("HUSTR_{}", number);
}

// The map that the end of a key stands for: "7" or "E2M4". Empty if it is neither.
std::string slot_of_key_end(std::string_view end) {
    if (is_episode_map(end)) return std::string(end);
    if (end.empty() || end.size() > 2 || !std::ranges::all_of(end, is_digit)) return "";
    return fmt::format("MAP{:0>2}", end);
}

// How each game's keys start, the likeliest first. A mod that sets only another game's is meant for that game.
std::vector<std::string_view> title_key_starts(const LoadOrder& files, std::optional<Game> game) {
    std::vector<std::string_view> starts;
    // Final Doom's IWADs are known by a wall patch each. Freedoom has those too, but it also has DEHACKED.
    const auto first_file_has = [&](LumpName name) {
        const std::span<const LoadOrder::Entry> lumps = files.find_all(name);
        return !lumps.empty() && lumps.front().file == 0;
    };
    if (first_file_has("REDTNT2") && !first_file_has("DEHACKED")) starts.emplace_back("THUSTR_");
    if (first_file_has("CAMO1") && !first_file_has("DEHACKED")) starts.emplace_back("PHUSTR_");
    if (game == Game::heretic) starts.emplace_back("HHUSTR_");
    if (game == Game::strife) starts.emplace_back("TXT_STRIFE_MAP");
    starts.insert(starts.end(), {"HUSTR_", "PHUSTR_", "THUSTR_", "HHUSTR_", "CHUSTR_", "TXT_STRIFE_MAP"});
    return starts;
}

// `text` follows the mark of a colour: one character, or a name in brackets.
std::size_t colour_code_length(std::string_view text) {
    return std::min(text.starts_with('[') ? text.find(']') : 0, text.size() - 1) + 1;
}

// `rest` follows a backslash. One that starts no escape is kept.
std::string take_escape(std::string_view& rest) {
    const char letter = rest.empty() ? '\0' : rest.front();
    std::uint8_t byte = 0;
    if (letter == 'x') {
        const std::string_view digits = rest.substr(1, 2);
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
        rest.remove_prefix(1 + static_cast<std::size_t>(end - digits.data()));
        return byte == 0 ? "" : std::string(1, static_cast<char>(byte));
    }
    const std::size_t known = std::string_view("cnrt\n\"\\").find(letter);
    if (known == std::string_view::npos) return "\\";
    rest.remove_prefix(1);
    return std::array{"\x1C", " ", " ", " ", "", "\"", "\\"}[known];
}

}  // namespace

std::string plain_title(std::string_view text) {
    std::string title;
    for (text = text.substr(0, max_title_size); !text.empty();) {
        const char letter = text.front();
        text.remove_prefix(1);
        title += letter == '\\' ? take_escape(text) : std::string(1, letter == '\n' || letter == '\t' ? ' ' : letter);
        if (title.ends_with('\x1C')) {
            title.pop_back();
            text.remove_prefix(text.empty() ? 0 : colour_code_length(text));
        }
    }
    // An escape may have given a byte of Latin-1.
    return decode_text(as_bytes(without_blanks(title)));
}

std::string without_slot(std::string_view title, std::string_view map) {
    const std::size_t colon = title.find(": ");
    const std::optional<int> slot = last_number_in(map);
    const bool has_slot = colon != std::string_view::npos && slot && last_number_in(title.substr(0, colon)) == slot;
    return std::string(has_slot ? without_blanks(title.substr(colon + 1)) : title);
}

Titles::Titles(const LoadOrder& files, std::optional<Game> game) : files_(&files), game_(game) {
    const std::string game_word = game ? upper_case(game_info(game == Game::doom2 ? Game::doom : *game).word) : "";
    for (const LoadOrder::Entry& lump : files.find_all("LANGUAGE")) {
        visit_english_strings(files, lump, [&](const LanguageString& string) {
            if (string.games.empty() || (game && string.games.find(game_word) != std::string_view::npos)) {
                add(string.key, string.text, lump.file, static_cast<int>(string.table));
            } else if (!game) {
                add(string.key, string.text, lump.file, -1);
            }
        });
    }
    visit_patch_lines(files, [&](const PatchLine& line) {
        constexpr auto rank = static_cast<int>(StringTable::patch);
        if (line.kind == PatchLine::Kind::string) add(line.key, line.value, line.file, rank);
        if (line.kind == PatchLine::Kind::text) add(key_of_old_title(line.key), line.value, line.file, rank);
    });
}

void Titles::add(std::string_view key, std::string_view text, std::size_t file, int rank) {
    if (key.empty()) return;
    const auto [place, is_new] = by_key_.try_emplace(std::string(key));
    Text& known = place->second;
    if (is_new || std::pair(file, rank) >= std::pair(known.file, known.rank))
        known = {std::string(text.substr(0, max_title_size)), file, rank};
}

// An IWAD's titles are those of its own maps, and would be wrong for the maps of a file that is loaded over it.
bool Titles::is_of_replaced_map(const Text& text, std::string_view map) const {
    if (text.file != 0) return false;
    bool first_has_maps = false, later_has_maps = files_->find_path(fmt::format("maps/{}.wad", map)) != nullptr;
    for (const LumpName name : {"THINGS", "TEXTMAP"}) {
        const std::span<const LoadOrder::Entry> lumps = files_->find_all(name);
        first_has_maps = first_has_maps || (!lumps.empty() && lumps.front().file == 0);
        later_has_maps = later_has_maps || (!lumps.empty() && lumps.back().file > 0);
    }
    return first_has_maps && later_has_maps;
}

std::string Titles::look_up(const std::string& key, std::string_view map) const {
    auto found = by_key_.find(upper_case(key));
    // The engine shows a key that it lacks. One without spaces may be among its own, which are not known here.
    if (found == by_key_.end() && key.find(' ') != std::string::npos) return plain_title(key);
    // A text of `$$KEY` stands for that key's.
    constexpr int max_references = 8;
    for (int step = 0; step < max_references && found != by_key_.end() && found->second.text.starts_with("$$"); ++step)
        found = by_key_.find(upper_case(found->second.text.substr(2)));
    if (found == by_key_.end() || is_of_replaced_map(found->second, map)) return "";
    return without_slot(plain_title(found->second.text), map);
}

std::map<std::string, std::string> Titles::of_slots() const {
    std::map<std::string, std::string> titles;
    // One game's keys serve for all the slots of episodes, and one game's for all the others.
    std::array<std::string_view, 2> chosen;
    for (const std::string_view start : title_key_starts(*files_, game_)) {
        for (auto each = by_key_.lower_bound(std::string(start));
             each != by_key_.end() && each->first.starts_with(start); ++each) {
            const std::string map = slot_of_key_end(std::string_view{each->first}.substr(start.size()));
            std::string_view& used = chosen[is_episode_map(map) ? 1 : 0];
            if (map.empty() || (!used.empty() && used != start)) continue;
            std::string title = look_up(each->first, map);
            if (title.empty()) continue;
            used = start;
            titles[map] = std::move(title);
        }
    }
    return titles;
}

}  // namespace cleave::detail::inline game
