#include "formats/write_level.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "formats/binary_records.hpp"

namespace cleave {
namespace {

// Narrows the fields of one item to a record's, or refuses.
struct Fields {
    const Level& level;
    const char* lump;
    const char* noun;
    std::uint32_t item = 0;

    [[noreturn]] void refuse(const std::string& what) const {
        throw Error(level.origin.in_lump(lump),
                    fmt::format("{} {} has {}, which the Doom format cannot hold", noun, item, what));
    }

    template <class T>
    T narrowed(const char* field, double value) const {
        const bool in_range = value >= std::numeric_limits<T>::min() && value <= std::numeric_limits<T>::max();
        if (!in_range || value != std::floor(value)) refuse(fmt::format("{} {}", field, value));
        return static_cast<T>(value);
    }

    std::int16_t i16(const char* field, double value) const { return narrowed<std::int16_t>(field, value); }
    std::uint16_t u16(const char* field, double value) const { return narrowed<std::uint16_t>(field, value); }

    // All ones means none, so no item may have that number.
    template <class Id>
    std::uint16_t reference(const char* field, std::optional<Id> id) const {
        if (id && number(*id) >= no_side_record) refuse(fmt::format("{} {}", field, number(*id)));
        return id ? static_cast<std::uint16_t>(number(*id)) : no_side_record;
    }

    [[nodiscard]] RawName texture(TextureId id) const {
        const std::string& name = level.textures[id];
        if (name.size() > sizeof(RawName)) refuse("the texture name " + name);
        return LumpName(name).raw();
    }
};

VertexRecord to_record(const Fields& fields, const Vertex& vertex) {
    return {fields.i16("x", to_units(vertex.x)), fields.i16("y", to_units(vertex.y))};
}

DoomLineRecord to_record(const Fields& fields, const Line& line) {
    if (line.args != SpecialArgs{}) fields.refuse("arguments to its special");
    return {.from = fields.u16("vertex", number(line.from)),
            .to = fields.u16("vertex", number(line.to)),
            .flags = fields.u16("flags", line.flags),
            .special = fields.u16("special", line.special),
            .tag = fields.u16("tag", line.tag),
            .front = fields.reference("sidedef", line.front),
            .back = fields.reference("sidedef", line.back)};
}

SideRecord to_record(const Fields& fields, const Side& side) {
    return {.offset_x = fields.i16("x offset", side.offset_x),
            .offset_y = fields.i16("y offset", side.offset_y),
            .upper = fields.texture(side.upper),
            .lower = fields.texture(side.lower),
            .middle = fields.texture(side.middle),
            .sector = fields.reference("sector", side.sector)};
}

SectorRecord to_record(const Fields& fields, const Sector& sector) {
    return {.floor = fields.i16("floor height", sector.floor),
            .ceiling = fields.i16("ceiling height", sector.ceiling),
            .floor_flat = fields.texture(sector.floor_flat),
            .ceiling_flat = fields.texture(sector.ceiling_flat),
            .light = fields.i16("light", sector.light),
            .special = fields.u16("special", sector.special),
            .tag = fields.u16("tag", sector.tag)};
}

DoomThingRecord to_record(const Fields& fields, const Thing& thing) {
    if (thing.height != 0 || thing.id != 0 || thing.special != 0 || thing.args != SpecialArgs{}) {
        fields.refuse("a height, an id or a special");
    }
    return {.x = fields.i16("x", to_units(thing.at.x)),
            .y = fields.i16("y", to_units(thing.at.y)),
            .angle = fields.i16("angle", thing.angle),
            .type = fields.u16("type", thing.type),
            .flags = fields.u16("flags", thing.flags)};
}

template <class Id, class Item>
Lump table_lump(Fields fields, const Table<Id, Item>& table) {
    ByteBuffer bytes;
    append_each(bytes, table, [&](const Item& item) {
        const auto record = to_record(fields, item);
        ++fields.item;
        return record;
    });
    return make_lump(fields.lump, std::move(bytes));
}

}  // namespace

std::vector<Lump> write_level(const Level& level) {
    if (level.name().size() > sizeof(RawName)) throw Error(level.origin, "a map's name has at most eight letters");
    return {make_lump(LumpName(level.name())),
            table_lump({level, "THINGS", "thing"}, level.things),
            table_lump({level, "LINEDEFS", "line"}, level.lines),
            table_lump({level, "SIDEDEFS", "sidedef"}, level.sides),
            table_lump({level, "VERTEXES", "vertex"}, level.vertices),
            make_lump("SEGS"),
            make_lump("SSECTORS"),
            make_lump("NODES"),
            table_lump({level, "SECTORS", "sector"}, level.sectors),
            make_lump("REJECT"),
            make_lump("BLOCKMAP")};
}

}  // namespace cleave
