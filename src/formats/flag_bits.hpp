// How each binary format lays out the flags of lines and things.
#pragma once

#include <cstdint>

#include "level/level.hpp"

namespace cleave::detail::inline formats {

enum class FlagLayout : std::uint8_t { doom, heretic, strife, hexen };

constexpr FlagLayout flag_layout(MapFormat format, Game game) {
    if (format == MapFormat::hexen) return FlagLayout::hexen;
    if (game == Game::heretic || game == Game::hexen) return FlagLayout::heretic;
    return game == Game::strife ? FlagLayout::strife : FlagLayout::doom;
}

// These are the same in every layout, and in LineFlag.
constexpr std::uint16_t common_line_bits = 0x1FF;

// The property that keeps a record's unused flag bits, so that writing the same format restores them.
constexpr std::string_view spare_bits_key = "sparebits";

// Eternity's 3D middle texture flag, which a Level keeps as the UDMF property.
constexpr std::string_view middle_3d_key = "midtex3d";
// That flag's bit in a record with these bits; 0 if there is none.
std::uint16_t middle_3d_bit(FlagLayout layout, std::uint16_t bits = 0);

// Decoding gives LineFlags and ThingFlags. Encoding drops the flags that the layout lacks.
std::uint32_t decode_line_flags(std::uint16_t bits, FlagLayout layout, bool has_special);
std::uint16_t encode_line_flags(std::uint32_t flags, FlagLayout layout);
std::uint32_t decode_thing_flags(std::uint16_t bits, FlagLayout layout);
std::uint16_t encode_thing_flags(std::uint32_t flags, FlagLayout layout);

}  // namespace cleave::detail::inline formats
