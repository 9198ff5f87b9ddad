#include "game/dehacked/patch_lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <string>

#include "archive/text_lump.hpp"

namespace cleave::detail::inline game {
namespace {

constexpr std::array<std::string_view, 5> other_patch_headings = {"SOUND", "AMMO", "SPRITE", "CHEAT", "MISC"};

std::size_t bytes_past_ascii(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char letter) { return static_cast<std::uint8_t>(letter) >= 0x80; }));
}

class PatchReader {
public:
    // A patch gives the length of a text in the bytes of its own encoding. `was_widened` says that those were one to
    // a character.
    PatchReader(std::string_view text, bool was_widened, std::size_t file,
                const std::function<void(const PatchLine&)>& visit)
        : rest_(text), was_widened_(was_widened), section_{.file = file}, visit_(visit) {}

    void read() {
        while (!rest_.empty()) {
            const std::string_view line = take_line(rest_);
            if (line.empty() || line.starts_with('#')) continue;
            // A heading's remark may hold an equals sign.
            const std::size_t equals = line.find('=');
            if (equals != std::string_view::npos && equals < line.find('(')) {
                read_pair(without_blanks(line.substr(0, equals)), without_blanks(line.substr(equals + 1)));
            } else {
                read_heading(line);
            }
        }
    }

private:
    using Kind = PatchLine::Kind;

    void report(Kind kind, std::string_view key, std::string_view value) const {
        visit_({kind, section_.index, upper_case(key), value, section_.file});
    }

    void read_pair(std::string_view key, std::string_view value) {
        if (section_.kind == Kind::other) return;
        std::string joined(value);
        while (section_.kind == Kind::string && value.ends_with('\\')) {
            joined.pop_back();
            value = take_line(rest_);
            joined += value;
        }
        report(section_.kind, key, joined);
    }

    // Boom stays in its section after a line that it does not know.
    void read_heading(std::string_view line) {
        std::string_view after = line;
        const std::string word = upper_case(take_word(after));
        const std::optional<std::int32_t> index = patch_number(after);
        if (word.starts_with('[')) {
            section_.kind = word.starts_with("[STRINGS]") ? Kind::string : Kind::other;
            if (word.starts_with("[SPRITES]")) section_.kind = Kind::sprite_name;
            if (word.starts_with("[CODEPTR]")) section_.kind = Kind::code_pointer;
        } else if (word == "POINTER" || word == "WEAPON") {
            // `Pointer 12 (Frame 34)`
            std::string_view frame = in_brackets(after);
            take_word(frame);
            section_.kind = word == "POINTER" ? Kind::pointer : Kind::weapon;
            section_.index = patch_number(frame).value_or(0);
        } else if (index && (word == "THING" || word == "FRAME")) {
            section_.kind = word == "THING" ? Kind::thing : Kind::frame;
            section_.index = *index;
            if (word == "THING") report(Kind::thing_heading, "", in_brackets(after));
        } else if (index && word == "TEXT") {
            section_.kind = Kind::other;
            take_word(after);
            const std::string_view old_text = take_text(*index);
            report(Kind::text, old_text, take_text(patch_number(after).value_or(0)));
        } else if (std::ranges::find(other_patch_headings, word) != other_patch_headings.end()) {
            section_.kind = Kind::other;
        }
    }

    static std::string_view take_word(std::string_view& line) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        line = without_blanks(line.substr(word.size()));
        return word;
    }

    static std::string_view in_brackets(std::string_view text) {
        const std::size_t open = text.find('(');
        if (open == std::string_view::npos) return {};
        text.remove_prefix(open + 1);
        return without_blanks(text.substr(0, text.rfind(')')));
    }

    std::string_view take_text(std::int32_t length) {
        std::size_t end = 0;
        for (; length > 0 && end < rest_.size(); --length) {
            ++end;
            while (was_widened_ && end < rest_.size() && (rest_[end] & 0xC0) == 0x80) ++end;
        }
        const std::string_view text = rest_.substr(0, end);
        rest_.remove_prefix(end);
        return text;
    }

    std::string_view rest_;
    bool was_widened_;
    PatchLine section_;
    const std::function<void(const PatchLine&)>& visit_;
};

}  // namespace

void visit_patch_lines(const LoadOrder& files, const std::function<void(const PatchLine&)>& visit) {
    std::size_t size_left = max_text_lump_size;
    for (const LoadOrder::Entry& lump : files.find_all("DEHACKED")) {
        const Bytes whole = lump.bytes();
        const Bytes bytes = whole.first(std::min(whole.size(), size_left));
        size_left -= bytes.size();
        const std::string text = decode_text(bytes);
        const bool was_widened = bytes_past_ascii(text) != bytes_past_ascii(without_utf8_bom(as_text(bytes)));
        PatchReader(text, was_widened, lump.file, visit).read();
        if (size_left == 0) return;
    }
}

std::optional<std::int32_t> patch_number(std::string_view text) {
    const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(is_hexadecimal ? 2 : 0);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    std::int64_t value = 0;
    const std::errc failure =
        std::from_chars(text.data(), text.data() + text.size(), value, is_hexadecimal ? 16 : 10).ec;
    if (failure != std::errc() || value < std::numeric_limits<std::int32_t>::min() ||
        value > std::numeric_limits<std::uint32_t>::max())
        return std::nullopt;
    return static_cast<std::int32_t>(value);
}

}  // namespace cleave::detail::inline game
