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
    [[gnu::always_inline]] char next() {
        for (; at_ != end_; ++at_) {
            if (static_cast<std::uint8_t>(*at_) <= ' ') continue;
            if (*at_ != '/' || !skip_to_comment_end()) return *at_;
        }
        return '\0';
    }

    [[gnu::always_inline]] bool take(char symbol) {
        if (next() != symbol) return false;
        ++at_;
        return true;
    }

    [[gnu::always_inline]] void take_equals() {
        if (!take_exactly(" = ")) take_spaced_equals();
    }

    [[gnu::always_inline]] void take_semicolon() {
        if (!take_exactly(";\n") && !take_exactly(";\r\n")) take_spaced_semicolon();
    }

    [[gnu::always_inline]] UdmfWord word() {
        UdmfWord word;
        return take_short_word(word) ? word : any_word();
    }

    // Any value, as it is spelled.
    [[gnu::always_inline]] std::string_view value() {
        const char* start = at_;
        return take_short_value() ? std::string_view(start, at_) : any_value();
    }

    [[gnu::always_inline]] bool take_exactly(std::string_view chars) {
        if (static_cast<std::size_t>(end_ - at_) < chars.size()) return false;
        if (std::memcmp(at_, chars.data(), chars.size()) != 0) return false;
        at_ += chars.size();
        return true;
    }

    // Takes up to seven digits that a semicolon follows, all at once; else takes nothing.
    [[gnu::always_inline]] bool take_short_integer(std::int32_t& value) {
        constexpr std::uint64_t each = 0x0101'0101'0101'0101;
        if (end_ - at_ < 16) return false;
        const bool is_negative = *at_ == '-';
        const char* first = at_ + (is_negative ? 1 : 0);
        std::uint64_t digits = 0;
        std::memcpy(&digits, first, sizeof digits);
        digits ^= '0' * each;
        const int count =
            std::countr_zero((((digits + (0x80 - 10) * each) | digits) & (0x80 * each)) | (1ULL << 63)) / 8;
        if (count == 0 || first[count] != ';' || (*first == '0' && count > 1)) return false;
        // Neighbours join into numbers of two digits, then four, then eight.
        digits <<= 64 - 8 * count;
        digits = (digits * 10 + (digits >> 8)) & 0x00FF'00FF'00FF'00FF;
        digits = (digits * 100 + (digits >> 16)) & 0x0000'FFFF'0000'FFFF;
        const auto size = static_cast<std::int32_t>((digits * 10'000 + (digits >> 32)) & 0xFFFF'FFFF);
        value = is_negative ? -size : size;
        at_ = first + count;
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

    [[noreturn, gnu::noinline]] void expected(const std::string& what) const {
        throw UdmfSyntaxError{at_, "expected " + what + ", found " + found()};
    }

private:
    using Chars = std::uint8_t __attribute__((vector_size(16)));
    static constexpr auto ones_then_zeros =
        std::bit_cast<std::array<std::uint8_t, 32>>(std::array<std::int64_t, 4>{-1, -1});
    static constexpr std::array<double, 15> powers_of_ten = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

    static bool is_word_char(char character) {
        return ((character | 0x20) >= 'a' && (character | 0x20) <= 'z') || (character >= '0' && character <= '9') ||
               character == '_';
    }

    // 16 if none is.
    template <class Marks>
    static std::size_t first_marked(Marks marks) {
#ifdef __SSE2__
        const auto bits = static_cast<unsigned>(
            __builtin_ia32_pmovmskb128(reinterpret_cast<char __attribute__((vector_size(16)))>(marks)));
        return static_cast<std::size_t>(__builtin_ctz(bits | 1U << sizeof marks));
#else
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(marks);
        return static_cast<std::size_t>(low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
#endif
    }

    static auto word_chars(Chars chars) { return ((chars | 0x20) - 'a' < 26) | (chars - '0' < 10) | (chars == '_'); }

    // Finds the word's end with no loop, whose exit would be mispredicted at every key.
    [[gnu::always_inline]] bool take_short_word(UdmfWord& word) {
        if (end_ - at_ < 16) return false;
        Chars chars;
        std::memcpy(&chars, at_, sizeof chars);
        const std::size_t size = first_marked(~word_chars(chars));
        if (size % sizeof chars == 0) return false;
        const auto folded = [&](std::size_t start) {
            std::uint64_t half = 0, kept = 0;
            std::memcpy(&half, at_ + start, sizeof half);
            std::memcpy(&kept, &ones_then_zeros[sizeof chars - size + start], sizeof kept);
            return (half | 0x2020'2020'2020'2020) & kept;
        };
        word = {{at_, size}, {folded(0), folded(8)}};
        at_ += size;
        return true;
    }

    // Likewise for a word, a number, or one of those in quotes.
    [[gnu::always_inline]] bool take_short_value() {
        if (end_ - at_ < 20) return false;
        const std::size_t quotes = *at_ == '"' ? 1 : 0;
        Chars chars;
        std::memcpy(&chars, at_ + quotes, sizeof chars);
        const std::size_t size = first_marked(~(word_chars(chars) | (chars == '.') | (chars == '-')));
        if (size == 0 || at_[quotes + size] != ";\""[quotes]) return false;
        at_ += size + 2 * quotes;
        return true;
    }

    [[gnu::noinline]] UdmfWord any_word() {
        const char* start = at_;
        while (at_ != end_ && is_word_char(*at_)) ++at_;
        if (at_ == start) expected("a key");
        return UdmfWord::of({start, at_});
    }

    [[gnu::noinline]] std::string_view any_value() {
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

    [[gnu::noinline]] void take_spaced_equals() {
        if (!take('=')) expected("'='");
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
