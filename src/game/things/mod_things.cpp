#include "game/things/mod_things.hpp"

#include <cmath>

#include "archive/text_lump.hpp"

namespace cleave::detail::inline game {
namespace {

void add_number(std::optional<double> value, ModThings& found) {
    if (value && std::abs(*value) < 0x1p31) found.numbers.insert(static_cast<std::int32_t>(*value));
}

// `actor Name : Parent replaces Other 1234 {`, and ZScript's classes, which have no number.
void read_classes(Tokens tokens, ModThings& found) {
    std::optional<double> last_number;
    while (!tokens.at_end()) {
        if (tokens.take_if("#INCLUDE")) {
            tokens.include_next();
            continue;
        }
        const Token token = tokens.take();
        if (token.is("REPLACES")) found.changes_sizes = true;
        if (token.is("{")) {
            add_number(last_number, found);
            // The oldest form has the number inside the block.
            if (tokens.take_if("DOOMEDNUM")) add_number(tokens.take_number(), found);
            tokens.skip_block();
        }
        last_number = token.number();
    }
}

// `DoomEdNums { 1234 = Name }`
void read_editor_numbers(Tokens tokens, ModThings& found) {
    while (!tokens.at_end()) {
        if (tokens.peek().starts_line && tokens.take_if("INCLUDE")) {
            tokens.include_next();
        } else if (tokens.take().is("DOOMEDNUMS") && tokens.take_if("{")) {
            while (!tokens.at_end() && !tokens.take_if("}")) {
                const std::optional<double> value = tokens.take().number();
                if (tokens.take_if("=")) add_number(value, found);
            }
        }
    }
}

// `ID # = 1234`. A patch's texts may hold stray quotes, so it is read by lines.
void read_patch_lines(const std::string& text, ModThings& found) {
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        std::string line = upper_case(text.substr(start, end - start));
        std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t'; });
        if (line.starts_with("ID#=")) add_number(Token{line.substr(4)}.number(), found);
        if (line.starts_with("WIDTH=") || line.starts_with("HEIGHT=") || line.starts_with("BITS=")) {
            found.changes_sizes = true;
        }
        start = end + 1;
    }
}

}  // namespace

ModThings read_mod_things(const LoadOrder& files) {
    ModThings found;
    for (const LumpName name : {"DECORATE", "ZSCRIPT"}) {
        for (const LoadOrder::Entry& lump : files.find_all(name)) read_classes({files, lump, Semicolon::token}, found);
    }
    for (const LumpName name : {"MAPINFO", "ZMAPINFO"}) {
        for (const LoadOrder::Entry& lump : files.find_all(name)) read_editor_numbers({files, lump}, found);
    }
    for (const LoadOrder::Entry& lump : files.find_all("DEHACKED")) {
        if (lump.bytes().size() <= max_text_lump_size) read_patch_lines(decode_text(lump.bytes()), found);
    }
    return found;
}

}  // namespace cleave::detail::inline game
