// The tokens of a TEXTMAP, as views of its text.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace cleave::detail::inline formats {

// Thrown where the text cannot be parsed. The caller that knows the line and the item turns it into an Error.
struct UdmfSyntaxError {
    const char* at;
    std::string problem;
};

// An identifier, with its first sixteen characters folded to one case so that they compare as two numbers.
struct UdmfWord {
    std::string_view text;
    std::array<std::uint64_t, 2> head{};

    static constexpr std::uint64_t fold = 0x2020'2020'2020'2020;

    constexpr static UdmfWord of(std::string_view text) {
        UdmfWord word{text};
        for (std::size_t at = 0; at < text.size() && at < sizeof word.head; ++at) {
            word.head[at / 8] |= std::uint64_t{static_cast<std::uint8_t>(text[at] | 0x20)} << (8 * (at % 8));
        }
        return word;
    }

    bool operator==(const UdmfWord& other) const {
        if (head[0] != other.head[0] || head[1] != other.head[1] || text.size() != other.text.size()) return false;
        for (std::size_t at = sizeof head; at < text.size(); ++at) {
            if ((text[at] | 0x20) != (other.text[at] | 0x20)) return false;
        }
        return true;
    }
};

class UdmfScanner {
public:
    UdmfScanner(const char* at, const char* end) : at_(at), end_(end) {}

    [[nodiscard]] const char* position() const { return at_; }
    [[nodiscard]] bool at_end() const { return at_ == end_; }

    // Skips white space and comments, and returns the next character: NUL at the end.
    char next() {
        for (; at_ != end_; ++at_) {
            if (static_cast<std::uint8_t>(*at_) <= ' ') continue;
            if (*at_ != '/' || !skip_to_comment_end()) return *at_;
        }
        return '\0';
    }

    bool take(char symbol) {
        if (next() != symbol) return false;
        ++at_;
        return true;
    }

    void take_equals() {
        if (!take_exactly(" = ") && !take('=')) expected("'='");
    }

    void take_semicolon() {
        if (!take_exactly(";\n")) take_spaced_semicolon();
    }

    UdmfWord word() {
        const char* start = at_;
        UdmfWord word;
        if (!take_short_word(word)) {
            while (at_ != end_ && is_word_char(*at_)) ++at_;
            word = UdmfWord::of({start, at_});
        }
        if (at_ == start) expected("a key");
        return word;
    }

    // Any value, as it is spelled.
    std::string_view value() {
        const bool is_quoted = next() == '"';
        const char* start = at_;
        if (is_quoted) {
            skip_string();
        } else {
            while (at_ != end_ && (is_word_char(*at_) || *at_ == '.' || *at_ == '-' || *at_ == '+')) ++at_;
            if (at_ == start) expected("a value");
        }
        return {start, at_};
    }

    bool take_exactly(std::string_view chars) {
        if (static_cast<std::size_t>(end_ - at_) < chars.size()) return false;
        if (std::memcmp(at_, chars.data(), chars.size()) != 0) return false;
        at_ += chars.size();
        return true;
    }

    // Takes a short decimal that a semicolon follows, as nearly every number is; else takes nothing.
    bool take_plain_number(double& value) {
        if (end_ - at_ < 20) return false;
        const bool is_negative = *at_ == '-';
        const char* first = at_ + (is_negative ? 1 : 0);
        const char* at = first;
        std::int64_t digits = 0;
        const auto take_digits = [&] {
            for (; at - first < 15 && *at >= '0' && *at <= '9'; ++at) digits = digits * 10 + (*at - '0');
        };
        take_digits();
        if (at == first || (*first == '0' && at - first > 1)) return false;
        const char* point = at;
        if (*at == '.') {
            ++at;
            take_digits();
        }
        if (*at != ';') return false;
        value = static_cast<double>(is_negative ? -digits : digits);
        // Both are exact, so the quotient is the nearest double.
        if (at != point) value /= powers_of_ten[static_cast<std::size_t>(at - point - 1)];
        at_ = at;
        return true;
    }

    [[noreturn]] void expected(const std::string& what) const {
        throw UdmfSyntaxError{at_, "expected " + what + ", found " + found()};
    }

private:
    using Chars = std::uint8_t __attribute__((vector_size(16)));
    static constexpr std::array<double, 15> powers_of_ten = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

    static bool is_word_char(char character) {
        return ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') || (character >= '0' && character <= '9') ||
               character == '_';
    }

    // Finds the word's end with no loop, whose exit would be mispredicted at every key.
    bool take_short_word(UdmfWord& word) {
        if (end_ - at_ < 16) return false;
        Chars chars;
        std::memcpy(&chars, at_, sizeof chars);
        const auto is_other = ~(((chars | 0x20) - 'a' < 26) | (chars - '0' < 10) | (chars == '_'));
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(is_other);
        if ((low | high) == 0) return false;
        const std::uint64_t has_ended = low != 0 ? ~std::uint64_t{0} : 0;
        const std::uint64_t low_mask = (low - 1) & ~low, high_mask = (high - 1) & ~high & ~has_ended;
        const auto size = static_cast<std::size_t>(std::countr_one(low_mask) + std::countr_one(high_mask)) / 8;
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(chars);
        word = {{at_, size}, {(halves[0] | UdmfWord::fold) & low_mask, (halves[1] | UdmfWord::fold) & high_mask}};
        at_ += size;
        return true;
    }

    [[gnu::noinline]] void take_spaced_semicolon() {
        const char* value_end = at_;
        if (!take(';')) throw UdmfSyntaxError{value_end, "expected ';', found " + found()};
    }

    void skip_string() {
        const char* at = at_ + 1;
        while (at != end_ && *at != '"') at += *at == '\\' && end_ - at > 1 ? 2 : 1;
        if (at == end_) throw UdmfSyntaxError{at_, "a string is never closed"};
        at_ = at + 1;
    }

    // If a comment starts here, moves to its last character.
    [[gnu::noinline]] bool skip_to_comment_end() {
        const std::string_view rest(at_, end_);
        if (rest.starts_with("//")) {
            while (at_ + 1 != end_ && *at_ != '\n' && *at_ != '\r') ++at_;
            return true;
        }
        if (!rest.starts_with("/*")) return false;
        const std::size_t close = rest.find("*/", 2);
        if (close == std::string_view::npos) throw UdmfSyntaxError{at_, "a comment is never closed"};
        at_ += close + 1;
        return true;
    }

    [[nodiscard]] std::string found() const {
        if (at_ == end_) return "the end of the text";
        const std::string_view rest = std::string_view(at_, end_).substr(0, 20);
        return std::string(1, '\'').append(rest.substr(0, rest.find_first_of(" \t\r\n"))) + '\'';
    }

    const char* at_;
    const char* end_;
};

}  // namespace cleave::detail::inline formats
