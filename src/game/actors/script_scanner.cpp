#include "game/actors/script_scanner.hpp"

#include <algorithm>
#include <cmath>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "game/things/thing_types.hpp"

namespace cleave::detail::inline game {
namespace {

bool same_letters(std::string_view text, std::string_view capitals) {
    return std::ranges::equal(text, capitals, {}, [](char letter) { return upper_case(letter); });
}

bool is_word_letter(char letter) {
    return (upper_case(letter) >= 'A' && upper_case(letter) <= 'Z') || is_digit(letter) || letter == '_' ||
           letter == '.';
}

// Of the space or comment that the text starts with. Text pasted from a web page has no-break spaces.
std::size_t script_gap_length(std::string_view text, ScriptLanguage language) {
    if (static_cast<std::uint8_t>(text.front()) <= ' ') return 1;
    if (text.starts_with("\xC2\xA0")) return 2;
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    const bool is_directive_comment =
        text.front() == '#' && (language == ScriptLanguage::edf || same_letters(text.substr(0, 7), "#REGION") ||
                                same_letters(text.substr(0, 10), "#ENDREGION"));
    return is_directive_comment || text.starts_with("//") ? std::min(text.find('\n'), text.size()) : 0;
}

struct Lexeme {
    ScriptToken::Kind kind{};
    std::string_view text;
    std::size_t length = 0;
};

Lexeme between(std::string_view text, std::size_t quote_length, std::size_t close) {
    close = std::min(close, text.size());
    return {ScriptToken::Kind::string, text.substr(quote_length, close - quote_length),
            std::min(close + quote_length, text.size())};
}

Lexeme first_lexeme(std::string_view text, ScriptLanguage language) {
    constexpr std::size_t longest_name_constant = 256;
    if (language == ScriptLanguage::edf && (text.starts_with("@\"") || text.starts_with("@'")))
        return between(text, 2, text.find(text[1] == '"' ? "\"@" : "'@", 2));
    if (text.front() == '"') {
        std::size_t close = 1;
        while (close < text.size() && text[close] != '"') close += text[close] == '\\' ? 2U : 1U;
        return between(text, 1, close);
    }
    if (text.front() == '\'') {
        const std::size_t close = text.substr(0, longest_name_constant).find_first_of("'\n", 1);
        if (close != std::string_view::npos && text[close] == '\'') return between(text, 1, close);
    }
    if (!is_word_letter(text.front()) && text.front() != '#') return {ScriptToken::Kind::mark, text.substr(0, 1), 1};
    std::size_t length = 1;
    while (length < text.size() && is_word_letter(text[length])) ++length;
    return {ScriptToken::Kind::word, text.substr(0, length), length};
}

}  // namespace

bool ScriptToken::is(std::string_view keyword) const {
    return kind != Kind::string && same_letters(text, keyword);
}

std::optional<double> ScriptToken::number() const {
    const std::string_view digits = text.substr(0, text.size() - (text.ends_with('f') || text.ends_with('F') ? 1 : 0));
    return parse_decimal(digits);
}

ScriptScanner::ScriptScanner(std::string_view text, ScriptLanguage language) : text_(text), language_(language) {
    advance();
}

void ScriptScanner::advance() {
    bool starts_line = end_ == 0;
    for (start_ = end_; start_ < text_.size();) {
        const std::size_t gap = script_gap_length(text_.substr(start_), language_);
        if (gap == 0) break;
        starts_line = starts_line || text_.substr(start_, gap).find('\n') != std::string_view::npos;
        start_ += gap;
    }
    const Lexeme lexeme = start_ < text_.size() ? first_lexeme(text_.substr(start_), language_) : Lexeme{};
    const bool is_heredoc = lexeme.length > 1 && text_[start_] == '@';
    next_ = {lexeme.kind, is_heredoc ? lexeme.text : lexeme.text.substr(0, max_thing_name_size), starts_line};
    end_ = start_ + lexeme.length;
}

ScriptToken ScriptScanner::take() {
    const ScriptToken token = next_;
    advance();
    return token;
}

bool ScriptScanner::take_if(std::string_view keyword) {
    const bool is_next = next_.is(keyword);
    if (is_next) advance();
    return is_next;
}

ScriptToken ScriptScanner::take_unbroken() {
    if (at_end()) return next_;
    const std::string_view rest = text_.substr(start_);
    const auto ends_name = [&](std::size_t at) {
        return std::string_view(":;{}").find(rest[at]) != std::string_view::npos ||
               script_gap_length(rest.substr(at), ScriptLanguage::decorate) > 0;
    };
    // A backslash is one of the frames' letters, and no escape.
    Lexeme lexeme = rest.front() == '"' ? between(rest, 1, rest.find('"', 1)) : Lexeme{ScriptToken::Kind::word};
    if (lexeme.kind == ScriptToken::Kind::word) {
        while (lexeme.length < rest.size() && !ends_name(lexeme.length)) ++lexeme.length;
        if (lexeme.length == 0) return {};
        lexeme.text = rest.substr(0, lexeme.length);
    }
    next_ = {lexeme.kind, lexeme.text.substr(0, max_thing_name_size), next_.starts_line};
    end_ = start_ + lexeme.length;
    return take();
}

std::optional<double> ScriptScanner::take_factor() {
    const double sign = take_if("-") ? -1 : 1;
    const std::optional<double> value = next_.number();
    if (!value) return std::nullopt;
    advance();
    return sign * *value;
}

std::optional<double> ScriptScanner::take_number() {
    std::optional<double> value = take_factor();
    while (value && (next_.is("*") || next_.is("/"))) {
        const bool divides = take().is("/");
        const std::optional<double> factor = take_factor();
        if (!factor || (divides && *factor == 0)) return std::nullopt;
        value = divides ? *value / *factor : *value * *factor;
    }
    return value && std::isfinite(*value) ? value : std::nullopt;
}

void ScriptScanner::skip() {
    const ScriptToken open = take();
    if (!open.is("{") && !open.is("(")) return;
    const std::string_view close = open.is("{") ? "}" : ")";
    for (std::size_t depth = 1; depth > 0 && !at_end(); advance()) {
        // A parenthesis that is never closed must not swallow the rest of the file.
        if (close == ")" && next_.is("}")) return;
        if (next_.is(open.text)) ++depth;
        if (next_.is(close)) --depth;
    }
}

}  // namespace cleave::detail::inline game
