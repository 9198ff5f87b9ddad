#include "game/maps/language.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "archive/text_lump.hpp"

namespace cleave::detail::inline game {
namespace {

using StringVisitor = std::function<void(const LanguageString&)>;

constexpr std::size_t max_language_columns = 1024;

// The best of those that the codes name, which are in capitals with spaces between.
std::optional<StringTable> table_of_codes(std::string_view codes) {
    std::optional<StringTable> best;
    for (const std::string_view code : split_list(codes, ' ')) {
        if (code == "DEFAULT") best = std::max(best, {StringTable::fallback});
        if (code == "EN") best = std::max(best, {StringTable::english});
        if (code == "ENU") best = std::max(best, {StringTable::american});
        if (code == "*") best = StringTable::every_language;
    }
    return best;
}

// Takes words up to the one that has `close`, and gives them in capitals with spaces for their brackets.
std::string take_bracketed(Tokens& tokens, std::string words, char close) {
    constexpr std::size_t longest = 256;
    for (; words.find(close) == std::string::npos && words.size() < longest && !tokens.at_end();)
        words += ' ' + upper_case(tokens.take().text);
    std::ranges::replace_if(
        words, [](char letter) { return std::string_view("[]()").find(letter) != std::string_view::npos; }, ' ');
    return words;
}

// `[enu default]`, then lines of `KEY = "text" "more";`, perhaps after `$ifgame(heretic)`.
void read_language_text(Tokens tokens, const StringVisitor& visit) {
    std::optional<StringTable> table;
    std::string games;
    while (!tokens.at_end()) {
        const Token word = tokens.take();
        const std::string key = upper_case(word.text);
        if (tokens.take_if("=")) {
            std::string text;
            while (tokens.peek().is_quoted) text += tokens.take().text;
            if (table) visit({key, text, games, *table});
            games.clear();
        } else if (!word.is_quoted && key.starts_with('[')) {
            table = table_of_codes(take_bracketed(tokens, key, ']'));
        } else if (!word.is_quoted && key.starts_with('$')) {
            games = take_bracketed(tokens, key, ')');
        }
    }
}

// A quoted cell may hold commas and line ends, and has two quotes for one.
std::vector<std::string> take_csv_row(std::string_view& rest) {
    std::vector<std::string> cells(1);
    bool is_quoted = false;
    std::size_t at = 0;
    for (; at < rest.size() && (is_quoted || rest[at] != '\n'); ++at) {
        if (is_quoted && rest.substr(at, 2) == "\"\"") {
            cells.back() += rest[at++];
        } else if (rest[at] == '"' && (is_quoted || cells.back().empty())) {
            is_quoted = !is_quoted;
        } else if (rest[at] == ',' && !is_quoted && cells.size() <= max_language_columns) {
            cells.emplace_back();
        } else {
            cells.back() += rest[at];
        }
    }
    rest.remove_prefix(std::min(at + 1, rest.size()));
    return cells;
}

// The first row names the columns: `identifier`, `filter`, or the codes of languages.
void read_language_csv(std::string_view rest, const StringVisitor& visit) {
    std::vector<std::string> names = take_csv_row(rest);
    std::map<StringTable, std::size_t> columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
        names[column] = upper_case(without_blanks(names[column]));
        if (const std::optional<StringTable> table = table_of_codes(names[column])) columns[*table] = column;
    }
    const auto column_named = [&](std::string_view name) {
        const auto found = std::ranges::find(names, name);
        return found != names.end() ? static_cast<std::size_t>(found - names.begin()) : std::string::npos;
    };
    const std::size_t keys = column_named("IDENTIFIER"), filters = column_named("FILTER");
    while (!rest.empty()) {
        const std::vector<std::string> row = take_csv_row(rest);
        const auto cell = [&](std::size_t column) { return column < row.size() ? without_blanks(row[column]) : ""; };
        for (const auto& [table, column] : columns) {
            if (!cell(column).empty()) visit({upper_case(cell(keys)), cell(column), upper_case(cell(filters)), table});
        }
    }
}

bool is_language_csv(Bytes bytes) {
    // Enough for the first name in any encoding.
    constexpr std::size_t start_size = 32;
    std::string start = upper_case(decode_text(bytes.first(std::min(bytes.size(), start_size))));
    std::erase(start, '"');
    return start.starts_with("DEFAULT,") || start.starts_with("IDENTIFIER,");
}

}  // namespace

void visit_english_strings(const LoadOrder& files, const LoadOrder::Entry& lump, const StringVisitor& visit) {
    const Bytes bytes = lump.bytes();
    if (is_language_csv(bytes)) {
        read_language_csv(decode_text(bytes.first(std::min(bytes.size(), max_text_lump_size))), visit);
    } else {
        read_language_text(Tokens(files, lump, Semicolon::token), visit);
    }
}

}  // namespace cleave::detail::inline game
