// The tokens of DECORATE, ZScript and EDF, whose syntax is C's.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cleave::detail::inline game {

enum class ScriptLanguage : std::uint8_t { decorate, zscript, edf };

struct ScriptToken {
    enum class Kind : std::uint8_t { end, word, string, mark };
    Kind kind = Kind::end;
    std::string_view text;  // of a string, without its quotes
    bool starts_line = false;

    // Whether it is this keyword or mark, which is given in capitals.
    [[nodiscard]] bool is(std::string_view keyword) const;
    [[nodiscard]] bool is_name() const { return kind == Kind::word || kind == Kind::string; }
    [[nodiscard]] std::optional<double> number() const;
};

// A word may have dots in it, as `Inventory.Amount` and `0.5` do. No text is an error. The text must outlive the
// tokens.
class ScriptScanner {
public:
    ScriptScanner(std::string_view text, ScriptLanguage language);

    [[nodiscard]] ScriptLanguage language() const { return language_; }
    [[nodiscard]] bool at_end() const { return next_.kind == ScriptToken::Kind::end; }
    [[nodiscard]] const ScriptToken& peek() const { return next_; }
    // The text from the next token on, and that from an earlier `rest` up to it.
    [[nodiscard]] std::string_view rest() const { return text_.substr(start_); }
    [[nodiscard]] std::string_view since(std::string_view earlier) const {
        return earlier.substr(0, earlier.size() - rest().size());
    }
    ScriptToken take();
    bool take_if(std::string_view keyword);
    // Takes a `}`, or is true at the end of the text.
    bool take_block_end() { return at_end() || take_if("}"); }

    // A name that may hold any marks, as those of sprites, frames and DECORATE's classes do.
    ScriptToken take_unbroken();
    // A number with its sign, or a product or quotient of numbers. Nothing for any other expression.
    std::optional<double> take_number();
    // Takes one token, or if it is a `{` or `(`, all up to its partner.
    void skip();

private:
    void advance();
    std::optional<double> take_factor();

    std::string_view text_;
    ScriptLanguage language_;
    std::size_t start_ = 0, end_ = 0;  // of `next_`
    ScriptToken next_;
};

}  // namespace cleave::detail::inline game
