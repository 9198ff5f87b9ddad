#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/ids.hpp"
#include "geom/fixed.hpp"

namespace cleave {

enum class VertexId : std::uint32_t {};
enum class LineId : std::uint32_t {};
enum class SideId : std::uint32_t {};
enum class SectorId : std::uint32_t {};
enum class ThingId : std::uint32_t {};
// One for each distinct wall or flat name in a level. `none` is the name "-".
enum class TextureId : std::uint32_t { none = 0 };

enum class MapFormat : std::uint8_t { doom, hexen, udmf };

// The front of a line is on its right, walking from its start to its end.
enum class Facing : std::uint8_t { front, back };
constexpr std::array<Facing, 2> both_facings = {Facing::front, Facing::back};
constexpr Facing opposite(Facing facing) {
    return facing == Facing::front ? Facing::back : Facing::front;
}

enum class LineFlag : std::uint32_t {
    blocks = 0x1,
    blocks_monsters = 0x2,
    two_sided = 0x4,
    upper_unpegged = 0x8,
    lower_unpegged = 0x10,
    secret = 0x20,
    blocks_sound = 0x40,
    hidden_on_map = 0x80,
    shown_on_map = 0x100,
};

using Vertex = FixedPoint;
using SpecialArgs = std::array<std::int32_t, 5>;

struct Line {
    VertexId from{}, to{};
    std::optional<SideId> front, back;
    std::uint32_t flags = 0;
    std::int32_t special = 0;
    std::int32_t tag = 0;
    SpecialArgs args{};

    [[nodiscard]] bool has(LineFlag flag) const { return (flags & number(flag)) != 0; }
    [[nodiscard]] std::optional<SideId> side(Facing facing) const { return facing == Facing::front ? front : back; }
    bool operator==(const Line&) const = default;
};

struct Side {
    std::int32_t offset_x = 0, offset_y = 0;
    TextureId upper{}, lower{}, middle{};
    std::optional<SectorId> sector;
    bool operator==(const Side&) const = default;
};

struct Sector {
    double floor = 0, ceiling = 0;
    TextureId floor_flat{}, ceiling_flat{};
    std::int32_t light = 0, special = 0, tag = 0;
    bool operator==(const Sector&) const = default;
};

struct Thing {
    FixedPoint at;
    double height = 0;
    std::int32_t angle = 0, type = 0;
    std::uint32_t flags = 0;
    std::int32_t id = 0, special = 0;
    SpecialArgs args{};
    bool operator==(const Thing&) const = default;
};

// A number in the file that names nothing. The Level holds no such number: the side or sector is absent instead, and
// a line with a bad vertex has no length.
struct BadReference {
    enum class Field : std::uint8_t { line_from, line_to, line_front, line_back, side_sector };
    Field field{};
    std::uint32_t item = 0;  // the line or the side
    std::int64_t value = 0;
    bool operator==(const BadReference&) const = default;
};

// One map, whatever its game and format. Every item keeps the number that it has in the file.
struct Level {
    Origin origin;
    MapFormat format = MapFormat::doom;
    Table<VertexId, Vertex> vertices;
    Table<LineId, Line> lines;
    Table<SideId, Side> sides;
    Table<SectorId, Sector> sectors;
    Table<ThingId, Thing> things;
    Table<TextureId, std::string> textures{{"-"}};  // in capitals
    std::vector<BadReference> bad_references;

    [[nodiscard]] const std::string& name() const { return origin.map; }

    // Nothing where the line has no such side, or the side no sector.
    [[nodiscard]] std::optional<SectorId> sector(const Line& line, Facing facing) const {
        const std::optional<SideId> side = line.side(facing);
        return side ? sides[*side].sector : std::nullopt;
    }
};

struct Bounds {
    FixedPoint low, high;
    bool operator==(const Bounds&) const = default;
};

// Of the vertices that lines use; nothing if there are no lines.
std::optional<Bounds> bounds(const Level& level);

// For example "castle.wad: MAP07: LINEDEFS: line 12 names sidedef 900, which does not exist".
std::string describe(const Level& level, const BadReference& reference);

}  // namespace cleave
