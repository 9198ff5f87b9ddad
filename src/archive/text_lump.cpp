#include "archive/text_lump.hpp"

#include <utf8/unchecked.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include "base/decimal.hpp"

namespace cleave::detail::inline archive {
namespace {

// Of UTF-16 with a BOM, or else of Latin-1, whose bytes are the first 256 code points.
std::u16string utf16_units(Bytes bytes) {
    const bool is_big_endian = as_text(bytes).starts_with("\xFE\xFF");
    if (!is_big_endian && !as_text(bytes).starts_with("\xFF\xFE")) return {bytes.begin(), bytes.end()};
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        const auto unit = static_cast<std::uint16_t>(bytes[at] | bytes[at + 1] << 8);
        units += is_big_endian ? std::rotl(unit, 8) : unit;
    }
    // The library takes a lead surrogate to have a unit after it.
    while (!units.empty() && (units.back() & 0xFC00) == 0xD800) units.pop_back();
    return units;
}

std::string as_utf8(Bytes bytes) {
    const std::string_view raw = without_utf8_bom(as_text(bytes));
    if (raw.size() < bytes.size() || utf8::is_valid(raw.begin(), raw.end())) return std::string(raw);
    const std::u16string units = utf16_units(bytes);
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

// Text pasted from a web page has no-break spaces, and files that were joined have a BOM between them.
std::size_t space_length(std::string_view text) {
    if (without_utf8_bom(text).size() < text.size()) return 3;
    if (text.starts_with("\xC2\xA0")) return 2;
    return static_cast<std::uint8_t>(text.front()) <= ' ' ? 1 : 0;
}

// An editor's marks for folding, which the engine takes for comments.
bool is_region_mark(std::string_view text) {
    if (!text.starts_with('#')) return false;
    const std::string word = upper_case(text.substr(0, 10));
    return word.starts_with("#REGION") || word == "#ENDREGION";
}

std::size_t comment_length(std::string_view text, Semicolon semicolon) {
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    const bool to_line_end =
        text.starts_with("//") || is_region_mark(text) || (semicolon == Semicolon::comment && text.starts_with(';'));
    return to_line_end ? std::min(text.find('\n'), text.size()) : 0;
}

bool is_punctuation(char letter) {
    return std::string_view("{},=;").find(letter) != std::string_view::npos;
}

// Only the backslash before a quote is dropped: paths have others, and titles have escapes of their own.
std::string take_string(std::string_view& rest) {
    std::string text;
    std::size_t at = 1;
    for (; at < rest.size() && rest[at] != '"'; ++at) {
        if (rest.substr(at, 2) == "\\\\") {
            text += rest[at++];
        } else if (rest.substr(at, 2) == "\\\"") {
            ++at;
        }
        text += rest[at];
    }
    rest.remove_prefix(std::min(at + 1, rest.size()));
    return text;
}

std::string take_word(std::string_view& rest) {
    const auto ends_word = [](std::string_view text) {
        return is_punctuation(text[0]) || text[0] == '"' || space_length(text) > 0 || text.starts_with("//") ||
               text.starts_with("/*");
    };
    std::size_t length = 1;
    while (!is_punctuation(rest[0]) && length < rest.size() && !ends_word(rest.substr(length))) ++length;
    std::string word(rest.substr(0, length));
    rest.remove_prefix(length);
    return word;
}

std::optional<Token> scan(std::string_view& rest, Semicolon semicolon, bool starts_line) {
    while (!rest.empty()) {
        const std::size_t gap = std::max(space_length(rest), comment_length(rest, semicolon));
        if (gap == 0) {
            const bool is_quoted = rest.front() == '"';
            return Token{is_quoted ? take_string(rest) : take_word(rest), is_quoted, starts_line};
        }
        starts_line = starts_line || rest.substr(0, gap).find('\n') != std::string_view::npos;
        rest.remove_prefix(gap);
    }
    return std::nullopt;
}

}  // namespace

std::string decode_text(Bytes bytes) {
    std::string text;
    char before = '\0';
    for (const char letter : as_utf8(bytes)) {
        if (letter != '\n' || before != '\r') text += letter == '\r' ? '\n' : letter;
        before = letter;
    }
    return text;
}

std::string_view without_blanks(std::string_view text) {
    while (!text.empty() && space_length(text) > 0) text.remove_prefix(space_length(text));
    while (!text.empty() && static_cast<std::uint8_t>(text.back()) <= ' ') text.remove_suffix(1);
    return text;
}

std::string_view take_line(std::string_view& rest) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    return without_blanks(line);
}

bool Token::is(std::string_view keyword) const {
    return !is_quoted && std::ranges::equal(text, keyword, {}, [](char letter) { return upper_case(letter); });
}

std::optional<double> Token::number() const {
    const std::string_view digits = std::string_view{text}.substr(text.starts_with('+') ? 1 : 0);
    return parse_decimal(digits);
}

Tokens::Tokens(const LoadOrder& files, const LoadOrder::Entry& lump, Semicolon semicolon)
    : files_(&files), semicolon_(semicolon) {
    push(lump);
    advance();
}

void Tokens::push(const LoadOrder::Entry& lump) {
    if (sources_.size() > max_include_depth || !seen_.insert(lump.identity()).second) return;
    const Bytes whole = lump.bytes();
    const Bytes bytes = whole.first(std::min(whole.size(), size_left_));
    size_left_ -= bytes.size();
    sources_.push_back({decode_text(bytes)});
}

Semicolon Tokens::semicolon_now() const {
    if (semicolon_ != Semicolon::token_in_braces) return semicolon_;
    return open_braces_ > 0 ? Semicolon::token : Semicolon::comment;
}

void Tokens::advance() {
    if (peek().is("{")) ++open_braces_;
    if (peek().is("}") && open_braces_ > 0) --open_braces_;
    for (; !sources_.empty(); sources_.pop_back()) {
        Source& source = sources_.back();
        std::string_view rest = std::string_view{source.text}.substr(source.at);
        next_ = scan(rest, semicolon_now(), source.at == 0);
        source.at = source.text.size() - rest.size();
        if (next_) return;
    }
    next_.reset();
}

const Token& Tokens::peek() const {
    static const Token none;
    return next_ ? *next_ : none;
}

Token Tokens::take() {
    Token token = peek();
    advance();
    return token;
}

bool Tokens::take_if(std::string_view keyword) {
    const bool is_next = peek().is(keyword);
    if (is_next) advance();
    return is_next;
}

std::optional<double> Tokens::take_number() {
    const std::optional<double> value = peek().number();
    if (value) advance();
    return value;
}

void Tokens::skip_block() {
    for (std::size_t depth = 1; depth > 0 && !at_end(); advance()) {
        if (peek().is("{")) ++depth;
        if (peek().is("}")) --depth;
    }
}

void Tokens::include_next() {
    if (const LoadOrder::Entry* lump = files_->find_included(peek().text)) push(*lump);
    advance();
}

}  // namespace cleave::detail::inline archive
