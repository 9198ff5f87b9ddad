// The syntax of DeHackEd patches, with Boom's extensions (BEX).
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "archive/load_order.hpp"

namespace cleave::detail::inline game {

// Its texts last only while it is visited.
struct PatchLine {
    enum class Kind : std::uint8_t {
        other,
        thing_heading,  // the value is the name in its brackets
        thing,
        frame,
        pointer,       // its index is its frame's
        code_pointer,  // of [CODEPTR]
        weapon,
        sprite_name,  // of [SPRITES]
        string,       // of [STRINGS]
        text,         // the key is the old text, and the value the new
    };

    Kind kind{};
    std::int32_t index = 0;  // of the thing or frame
    std::string_view key;    // in capitals
    std::string_view value;
    std::size_t file = 0;  // its place in the load order
};

// Those of every DEHACKED lump in order, as far as `max_text_lump_size` in all. Lines of other kinds are passed over.
void visit_patch_lines(const LoadOrder& files, const std::function<void(const PatchLine&)>& visit);

// The decimal or hexadecimal number that starts the text. It has 32 bits, signed or not.
std::optional<std::int32_t> patch_number(std::string_view text);

}  // namespace cleave::detail::inline game
