#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/ids.hpp"
#include "game/game.hpp"
#include "game/specials/line_flags.hpp"
#include "geom/fixed.hpp"
#include "level/properties.hpp"

namespace cleave::detail::inline level {

enum class VertexId : std::uint32_t {};
enum class LineId : std::uint32_t {};
enum class SideId : std::uint32_t {};
enum class SectorId : std::uint32_t {};
enum class ThingId : std::uint32_t {};
// One for each distinct wall or flat name in a level. `none` is the name "-".
enum class TextureId : std::uint32_t { none = 0 };

constexpr const char* title(MapFormat format) {
    return std::array{"Doom", "Hexen", "UDMF"}[number(format)];
}

// The front of a line is on its right, walking from its start to its end.
enum class Facing : std::uint8_t { front, back };
constexpr std::array<Facing, 2> both_facings = {Facing::front, Facing::back};
constexpr Facing opposite(Facing facing) {
    return facing == Facing::front ? Facing::back : Facing::front;
}

enum class ThingFlag : std::uint32_t {
    skill1 = 1U << 0,
    skill2 = 1U << 1,
    skill3 = 1U << 2,
    skill4 = 1U << 3,
    skill5 = 1U << 4,
    ambush = 1U << 5,
    not_single = 1U << 6,
    not_coop = 1U << 7,
    not_deathmatch = 1U << 8,
    not_fighter = 1U << 9,
    not_cleric = 1U << 10,
    not_mage = 1U << 11,
    friendly = 1U << 12,
    dormant = 1U << 13,
    stands = 1U << 14,
    ally = 1U << 15,
    translucent = 1U << 16,
    invisible = 1U << 17,
};

constexpr std::uint32_t every_skill =
    mask(ThingFlag::skill1, ThingFlag::skill2, ThingFlag::skill3, ThingFlag::skill4, ThingFlag::skill5);

using Vertex = FixedPoint;

struct Line {
    VertexId from{}, to{};
    std::optional<SideId> front, back;
    std::uint32_t flags = 0;
    std::int32_t special = 0;
    std::int32_t tag = 0;  // with Hexen-style specials, the line's id; 0 is none
    SpecialArgs args{};

    [[nodiscard]] bool has(LineFlag flag) const { return (flags & number(flag)) != 0; }
    [[nodiscard]] std::optional<SideId> side(Facing facing) const { return facing == Facing::front ? front : back; }
    bool operator==(const Line&) const = default;
};

inline constexpr std::optional<SectorId> absent_sector;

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

    [[nodiscard]] bool has(ThingFlag flag) const { return (flags & number(flag)) != 0; }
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
    Game game = Game::doom2;
    std::shared_ptr<const Definitions> mod_definitions;  // if not null, in place of the game's own
    SpecialStyle specials = SpecialStyle::doom;
    Table<VertexId, Vertex> vertices;
    Table<LineId, Line> lines;
    Table<SideId, Side> sides;
    Table<SectorId, Sector> sectors;
    Table<ThingId, Thing> things;
    Table<TextureId, std::string> textures{{"-"}};  // in capitals
    std::vector<BadReference> bad_references;

    Properties<VertexId> vertex_properties;
    Properties<LineId> line_properties;
    Properties<SideId> side_properties;
    Properties<SectorId> sector_properties;
    Properties<ThingId> thing_properties;
    std::string udmf_namespace;
    std::string udmf_extras;  // global keys and blocks of unknown kinds, as they were written
    // Whether its own lumps have ACS, FraggleScript or dialogue. Nothing if it was not read from lumps.
    std::optional<bool> has_scripts;

    [[nodiscard]] const std::string& name() const { return origin.map; }
    // What the numbers of its things and specials mean.
    [[nodiscard]] const Definitions& definitions() const {
        return mod_definitions ? *mod_definitions : game_definitions(game);
    }

    // Nothing where the line has no such side, or the side no sector. By reference: GCC puts an optional together in
    // memory and reads it back whole, which stalls the processor.
    [[nodiscard]] const std::optional<SectorId>& sector(const Line& line, Facing facing) const {
        const std::optional<SideId>& side = facing == Facing::front ? line.front : line.back;
        return side ? sides[*side].sector : absent_sector;
    }
};

struct Bounds {
    FixedPoint low, high;
    bool operator==(const Bounds&) const = default;
};

inline Bounds bounds_of(FixedPoint one, FixedPoint other) {
    return {{std::min(one.x, other.x), std::min(one.y, other.y)}, {std::max(one.x, other.x), std::max(one.y, other.y)}};
}

inline Bounds bounds_union(const Bounds& one, const Bounds& other) {
    return {bounds_of(one.low, other.low).low, bounds_of(one.high, other.high).high};
}

// Of the vertices that lines use; nothing if there are no lines.
std::optional<Bounds> bounds(const Level& level);

// The same of an area that a user gave.
Bounds bounds(const Area& area);

// The first of them, and how many more there are. The level must have one.
Diagnostic bad_references_warning(const Level& level);

}  // namespace cleave::detail::inline level
