#include "formats/write_level.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "formats/binary_records.hpp"
#include "formats/flag_bits.hpp"
#include "formats/udmf/write_udmf.hpp"
#include "level/line_ids.hpp"

namespace cleave::detail::inline formats {
namespace {

// Narrows the fields of one item to a record's, or throws.
struct FieldNarrower {
    const Level& level;
    const char* lump;
    const char* noun;
    std::uint32_t item = 0;

    [[noreturn]] void refuse(const std::string& what) const {
        throw Error(level.origin.in_lump(lump), fmt::format("{} {} has {}, which the {} format cannot hold", noun, item,
                                                            what, title(level.format)));
    }

    template <class T>
    T narrowed(const char* field, double value) const {
        const bool in_range = value >= std::numeric_limits<T>::min() && value <= std::numeric_limits<T>::max();
        if (!in_range || value != std::floor(value)) refuse(fmt::format("{} {}", field, value));
        return static_cast<T>(value);
    }

    std::int16_t i16(const char* field, double value) const { return narrowed<std::int16_t>(field, value); }
    std::uint16_t u16(const char* field, double value) const { return narrowed<std::uint16_t>(field, value); }

    std::uint8_t u8(const char* field, double value) const { return narrowed<std::uint8_t>(field, value); }

    [[nodiscard]] ArgsRecord args(const SpecialArgs& values) const {
        return {u8("arg0", values[0]), u8("arg1", values[1]), u8("arg2", values[2]), u8("arg3", values[3]),
                u8("arg4", values[4])};
    }

    [[nodiscard]] std::uint16_t flags(const Line& line) const {
        const FlagLayout layout = flag_layout(level.format, level.game);
        std::uint16_t bits = encode_line_flags(line.flags, layout);
        if (level.line_properties.flag(LineId{item}, middle_3d_key)) bits |= middle_3d_bit(layout);
        if ((line.flags & ~decode_line_flags(bits, layout, true)) != 0) refuse("a flag");
        return static_cast<std::uint16_t>(bits ^
                                          level.line_properties.integer(LineId{item}, spare_bits_key).value_or(0));
    }

    [[nodiscard]] std::uint16_t flags(const Thing& thing) const {
        const FlagLayout layout = flag_layout(level.format, level.game);
        const std::uint16_t bits = encode_thing_flags(thing.flags, layout);
        if ((thing.flags & ~decode_thing_flags(bits, layout)) != 0) refuse("a flag");
        return static_cast<std::uint16_t>(bits ^
                                          level.thing_properties.integer(ThingId{item}, spare_bits_key).value_or(0));
    }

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

VertexRecord to_record(const FieldNarrower& fields, const Vertex& vertex) {
    return {fields.i16("x", to_units(vertex.x)), fields.i16("y", to_units(vertex.y))};
}

DoomLineRecord to_record(const FieldNarrower& fields, const Line& line) {
    if (line.args != SpecialArgs{}) fields.refuse("arguments to its special");
    return {.from = fields.u16("vertex", number(line.from)),
            .to = fields.u16("vertex", number(line.to)),
            .flags = fields.flags(line),
            .special = fields.u16("special", line.special),
            .tag = fields.u16("tag", line.tag),
            .front = fields.reference("sidedef", line.front),
            .back = fields.reference("sidedef", line.back)};
}

SideRecord to_record(const FieldNarrower& fields, const Side& side) {
    return {.offset_x = fields.i16("x offset", side.offset_x),
            .offset_y = fields.i16("y offset", side.offset_y),
            .upper = fields.texture(side.upper),
            .lower = fields.texture(side.lower),
            .middle = fields.texture(side.middle),
            .sector = fields.reference("sector", side.sector)};
}

SectorRecord to_record(const FieldNarrower& fields, const Sector& sector) {
    return {.floor = fields.i16("floor height", sector.floor),
            .ceiling = fields.i16("ceiling height", sector.ceiling),
            .floor_flat = fields.texture(sector.floor_flat),
            .ceiling_flat = fields.texture(sector.ceiling_flat),
            .light = fields.i16("light", sector.light),
            .special = fields.u16("special", sector.special),
            .tag = fields.u16("tag", sector.tag)};
}

DoomThingRecord to_record(const FieldNarrower& fields, const Thing& thing) {
    if (thing.height != 0 || thing.id != 0 || thing.special != 0 || thing.args != SpecialArgs{}) {
        fields.refuse("a height, an id or a special");
    }
    return {.x = fields.i16("x", to_units(thing.at.x)),
            .y = fields.i16("y", to_units(thing.at.y)),
            .angle = fields.i16("angle", thing.angle),
            .type = fields.u16("type", thing.type),
            .flags = fields.flags(thing)};
}

// Picks Hexen's records where the formats differ.
struct HexenFieldNarrower : FieldNarrower {};

HexenLineRecord to_record(const HexenFieldNarrower& fields, const Line& line) {
    if (line.tag != carried_line_id(line)) fields.refuse(fmt::format("id {}", line.tag));
    return {.from = fields.u16("vertex", number(line.from)),
            .to = fields.u16("vertex", number(line.to)),
            .flags = fields.flags(line),
            .special = fields.u8("special", line.special),
            .args = fields.args(line.args),
            .front = fields.reference("sidedef", line.front),
            .back = fields.reference("sidedef", line.back)};
}

HexenThingRecord to_record(const HexenFieldNarrower& fields, const Thing& thing) {
    return {.id = fields.i16("id", thing.id),
            .x = fields.i16("x", to_units(thing.at.x)),
            .y = fields.i16("y", to_units(thing.at.y)),
            .height = fields.i16("height", thing.height),
            .angle = fields.i16("angle", thing.angle),
            .type = fields.u16("type", thing.type),
            .flags = fields.flags(thing),
            .special = fields.u8("special", thing.special),
            .args = fields.args(thing.args)};
}

template <class Narrower, class Id, class Item>
Lump table_lump(Narrower fields, const Table<Id, Item>& table) {
    ByteBuffer bytes;
    append_each(bytes, table, [&](const Item& item) {
        const auto record = to_record(fields, item);
        ++fields.item;
        return record;
    });
    return make_lump(fields.lump, std::move(bytes));
}

template <class Narrower>
std::vector<Lump> binary_lumps(const Level& level, LumpName marker) {
    return {make_lump(marker),
            table_lump(Narrower{FieldNarrower{level, "THINGS", "thing"}}, level.things),
            table_lump(Narrower{FieldNarrower{level, "LINEDEFS", "line"}}, level.lines),
            table_lump(Narrower{FieldNarrower{level, "SIDEDEFS", "sidedef"}}, level.sides),
            table_lump(Narrower{FieldNarrower{level, "VERTEXES", "vertex"}}, level.vertices),
            make_lump("SEGS"),
            make_lump("SSECTORS"),
            make_lump("NODES"),
            table_lump(Narrower{FieldNarrower{level, "SECTORS", "sector"}}, level.sectors),
            make_lump("REJECT"),
            make_lump("BLOCKMAP")};
}

}  // namespace

std::vector<Lump> write_level(const Level& level) {
    if (level.name().size() > sizeof(RawName)) throw Error(level.origin, "a map's name has at most eight letters");
    return write_level(level, LumpName(level.name()));
}

std::vector<Lump> write_level(const Level& level, LumpName marker) {
    if (level.format == MapFormat::udmf) {
        const std::string text = write_udmf(level);
        return {make_lump(marker), make_lump("TEXTMAP", {text.begin(), text.end()}), make_lump("ENDMAP")};
    }
    if (level.format == MapFormat::doom) return binary_lumps<FieldNarrower>(level, marker);
    std::vector<Lump> lumps = binary_lumps<HexenFieldNarrower>(level, marker);
    // A compiled script file with no scripts and no strings: Hexen reads its header unchecked.
    lumps.push_back(make_lump("BEHAVIOR", {'A', 'C', 'S', 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
    return lumps;
}

}  // namespace cleave::detail::inline formats
