// The tokens of ZDoom's text lumps, such as TEXTURES and MAPINFO.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "archive/load_order.hpp"

namespace cleave::detail::inline archive {

// Text past either limit is left unread.
constexpr std::size_t max_text_lump_size = 16 << 20;  // with all that it includes
constexpr std::size_t max_include_depth = 32;

// In UTF-8 with LF line ends, from UTF-8, UTF-16 or Latin-1 with any line ends.
std::string decode_text(Bytes bytes);

// Without spaces or control characters at either end.
std::string_view without_blanks(std::string_view text);
// Takes a line from decoded text, and gives it without blanks at its ends.
std::string_view take_line(std::string_view& rest);

struct Token {
    std::string text;
    bool is_quoted = false, starts_line = false;

    // Whether it is this keyword or punctuation mark, which is given in capitals.
    [[nodiscard]] bool is(std::string_view keyword) const;
    [[nodiscard]] std::optional<double> number() const;
};

enum class Semicolon : std::uint8_t { comment, token, token_in_braces };

// A token is a word, a quoted string or one of { } , = ; and comments are C++'s, or lines of #region and
// #endregion. No text is an error.
class Tokens {
public:
    Tokens(const LoadOrder& files, const LoadOrder::Entry& lump, Semicolon semicolon = Semicolon::comment);

    [[nodiscard]] bool at_end() const { return !next_; }
    // Both give an empty token at the end.
    [[nodiscard]] const Token& peek() const;
    Token take();
    // These take the next token only if it is what they ask for.
    bool take_if(std::string_view keyword);
    std::optional<double> take_number();

    // After a `{`, skips everything up to its `}`.
    void skip_block();
    // Takes a path or a lump's name, and goes on in that text. Each is read once, so a cycle ends.
    void include_next();

private:
    struct Source {
        std::string text;
        std::size_t at = 0;
    };

    void push(const LoadOrder::Entry& lump);
    [[nodiscard]] Semicolon semicolon_now() const;
    void advance();

    const LoadOrder* files_;
    Semicolon semicolon_;
    std::vector<Source> sources_;
    std::set<const void*> seen_;
    std::size_t size_left_ = max_text_lump_size;
    std::size_t open_braces_ = 0;
    std::optional<Token> next_;
};

}  // namespace cleave::detail::inline archive
