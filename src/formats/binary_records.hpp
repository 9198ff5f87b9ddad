// The records of Doom- and Hexen-format maps, as they lie in their lumps.
#pragma once

#include <cstdint>

#include "archive/lump_name.hpp"

namespace cleave::detail::inline formats {

constexpr std::uint16_t no_side_record = 0xFFFF;

struct VertexRecord {
    std::int16_t x, y;
};

struct DoomLineRecord {
    std::uint16_t from, to, flags, special, tag, front, back;
};

using ArgsRecord = std::array<std::uint8_t, 5>;

struct HexenLineRecord {
    std::uint16_t from, to, flags;
    std::uint8_t special;
    ArgsRecord args;
    std::uint16_t front, back;
};

struct SideRecord {
    std::int16_t offset_x, offset_y;
    RawName upper, lower, middle;
    std::uint16_t sector;
};

struct SectorRecord {
    std::int16_t floor, ceiling;
    RawName floor_flat, ceiling_flat;
    std::int16_t light;
    std::uint16_t special, tag;
};

struct DoomThingRecord {
    std::int16_t x, y, angle;
    std::uint16_t type, flags;
};

struct HexenThingRecord {
    std::int16_t id, x, y, height, angle;
    std::uint16_t type, flags;
    std::uint8_t special;
    ArgsRecord args;
};

}  // namespace cleave::detail::inline formats
