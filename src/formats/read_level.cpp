#include "formats/read_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "formats/binary_records.hpp"
#include "formats/flag_bits.hpp"
#include "formats/read_scripts.hpp"
#include "formats/udmf/read_udmf.hpp"
#include "level/guess_game.hpp"
#include "level/line_ids.hpp"

namespace cleave::detail::inline formats {
namespace {

// Gives each distinct name its TextureId. Most names repeat, so a cache keyed by the raw bytes saves normalising each
// one.
class TextureNames {
public:
    explicit TextureNames(Level& level) : level_(&level) {}

    TextureId id(const RawName& raw) {
        const auto spelling = std::bit_cast<std::uint64_t>(raw);
        CacheEntry& cached = cache_[(spelling * 0x9E37'79B9'7F4A'7C15U) >> 54];
        if (cached.spelling != spelling) cached = {spelling, look_up(LumpName(raw))};
        return cached.id;
    }

private:
    struct CacheEntry {
        std::uint64_t spelling = 0;
        TextureId id = TextureId::none;
    };

    TextureId look_up(LumpName name) {
        if (name == "" || name == "-") return TextureId::none;
        const auto [known, is_new] = ids_.try_emplace(name.key());
        if (is_new) known->second = level_->textures.add(name.text());
        return known->second;
    }

    Level* level_;
    std::array<CacheEntry, 1024> cache_{};
    std::unordered_map<std::uint64_t, TextureId> ids_;
};

template <class Stored, class Visit>
void for_each_record(const LazyBytes& lump, Visit visit) {
    constexpr std::size_t records_at_once = 2048;
    const std::size_t count = lump.size() / sizeof(Stored);
    for (std::size_t first = 0; first < count; first += records_at_once) {
        const SharedBytes part = lump.slice(first * sizeof(Stored), records_at_once * sizeof(Stored)).transient();
        const Records<Stored> records(part.bytes);
        for (std::size_t index = 0; index < records.size(); ++index)
            visit(records[index], static_cast<std::uint32_t>(first + index));
    }
}

// Items are filled in place: copying one whose fields were only just stored stalls the processor.
template <class Stored, class Id, class Item, class Fill>
void read_table(const MapLumps& map, LumpName lump, Table<Id, Item>& table, Fill fill) {
    table.rows.reserve(map.size(lump) / sizeof(Stored));
    for_each_record<Stored>(map.data(lump), [&](const Stored& record, std::uint32_t index) {
        fill(record, index, table.rows.emplace_back());
    });
}

// Whether the table has the id.
template <class Id, class Item>
bool is_sound(Level& level, const Table<Id, Item>& table, Id id, BadReference::Field field, std::uint32_t item) {
    if (number(id) < table.size()) [[likely]]
        return true;
    level.bad_references.push_back({field, item, static_cast<std::int32_t>(id)});
    return false;
}

void check_references(Level& level) {
    using enum BadReference::Field;
    if (level.vertices.empty() && !level.lines.empty()) {
        if (level.format == MapFormat::udmf) throw Error(level.origin.in_lump("TEXTMAP"), "has lines but no vertices");
        throw Error(level.origin.in_lump("VERTEXES"), "is empty, but the map has lines");
    }
    for (const SideId id : level.sides.ids()) {
        std::optional<SectorId>& sector = level.sides[id].sector;
        if (!is_sound(level, level.sectors, *sector, side_sector, number(id))) sector.reset();
    }
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        const bool has_from = is_sound(level, level.vertices, line.from, line_from, number(id));
        const bool has_to = is_sound(level, level.vertices, line.to, line_to, number(id));
        if (!has_from) line.from = has_to ? line.to : VertexId{};
        if (!has_to) line.to = line.from;
        if (line.front && !is_sound(level, level.sides, *line.front, line_front, number(id))) line.front.reset();
        if (line.back && !is_sound(level, level.sides, *line.back, line_back, number(id))) line.back.reset();
    }
}

void keep_spare_bits(PropertyList& properties, std::uint32_t item, int bits) {
    if (bits != 0) properties.add(item, {spare_bits_key, std::to_string(bits)});
}

SpecialArgs widened(const ArgsRecord& args) {
    return {args[0], args[1], args[2], args[3], args[4]};
}

template <class Stored>
void read_line(Level& level, const Stored& record, FlagLayout layout, std::uint32_t index, Line& line) {
    line.from = VertexId{record.from};
    line.to = VertexId{record.to};
    line.front = SideId{record.front};
    line.back = SideId{record.back};
    if (record.front == no_side_record) line.front.reset();
    if (record.back == no_side_record) line.back.reset();
    line.flags = record.flags;
    line.special = record.special;
    if constexpr (std::is_same_v<Stored, HexenLineRecord>) {
        line.args = widened(record.args);
        line.tag = carried_line_id(line);
    } else {
        line.tag = record.tag;
    }
    if (record.flags > common_line_bits || layout == FlagLayout::hexen) {
        line.flags = decode_line_flags(record.flags, layout, record.special != 0);
        const int middle_3d = record.flags & middle_3d_bit(layout, record.flags);
        if (middle_3d != 0) level.line_properties.list.add(index, {middle_3d_key, "true"});
        keep_spare_bits(level.line_properties.list, index,
                        record.flags ^ middle_3d ^ encode_line_flags(line.flags, layout));
    }
}

template <class Stored>
Thing read_thing(Level& level, const Stored& record, FlagLayout layout, std::uint32_t index) {
    Thing thing{.at = {record.x * fixed_one, record.y * fixed_one},
                .angle = record.angle,
                .type = record.type,
                .flags = decode_thing_flags(record.flags, layout)};
    if (record.flags > 0x7F) {  // every layout gives the lower bits a meaning
        keep_spare_bits(level.thing_properties.list, index, record.flags ^ encode_thing_flags(thing.flags, layout));
    }
    if constexpr (std::is_same_v<Stored, HexenThingRecord>) {
        thing.height = record.height;
        thing.id = record.id;
        thing.special = record.special;
        thing.args = widened(record.args);
    }
    return thing;
}

template <class LineRecord, class ThingRecord>
void read_lines_and_things(const MapLumps& map, Level& level) {
    const FlagLayout layout = flag_layout(level.format, level.game);
    read_table<LineRecord>(map, "LINEDEFS", level.lines,
                           [&](const LineRecord& record, std::uint32_t index, Line& line) {
                               read_line(level, record, layout, index, line);
                           });
    read_table<ThingRecord>(map, "THINGS", level.things,
                            [&](const ThingRecord& record, std::uint32_t index, Thing& thing) {
                                thing = read_thing(level, record, layout, index);
                            });
}

// How badly the lumps read in one format: the lines that name what is not there, and any record that is cut short.
template <class LineRecord, class ThingRecord>
std::size_t errors_if_read_as(const MapLumps& map, const Level& level) {
    const std::size_t vertices = map.size("VERTEXES") / sizeof(VertexRecord);
    const auto is_bad_side = [&](std::uint16_t side) { return side != no_side_record && side >= level.sides.size(); };
    std::size_t errors = 0;
    if (map.size("LINEDEFS") % sizeof(LineRecord) != 0) ++errors;
    if (map.size("THINGS") % sizeof(ThingRecord) != 0) ++errors;
    for_each_record<LineRecord>(map.data("LINEDEFS"), [&](const LineRecord& line, std::uint32_t) {
        if (std::max(line.from, line.to) >= vertices || line.from == line.to || line.front == no_side_record ||
            is_bad_side(line.front) || is_bad_side(line.back) || line.front == line.back)
            ++errors;
    });
    return errors;
}

// Only BEHAVIOR tells the two formats apart, and it can be missing or misplaced. A map that is written back in the
// wrong one is ruined.
void check_format_matches(const MapLumps& map, const Level& level) {
    const bool is_hexen = map.format == MapFormat::hexen;
    const std::size_t other_size = is_hexen ? sizeof(DoomLineRecord) : sizeof(HexenLineRecord);
    if (map.size("LINEDEFS") % other_size != 0) return;
    const auto errors_as = [&](bool hexen) {
        return hexen ? errors_if_read_as<HexenLineRecord, HexenThingRecord>(map, level)
                     : errors_if_read_as<DoomLineRecord, DoomThingRecord>(map, level);
    };
    const std::size_t errors = errors_as(is_hexen);
    if (errors == 0 || 2 * errors_as(!is_hexen) >= errors) return;
    throw Error(
        map.origin.in_lump("LINEDEFS"),
        is_hexen ? "is in Doom format, but a BEHAVIOR lump follows, which means Hexen format; move or remove that lump"
                 : "is in Hexen format, but no BEHAVIOR lump follows; put one after BLOCKMAP, even if it is empty");
}

void drop_split_vertices(Level& level) {
    std::uint32_t used = 0;
    for (const Line& line : level.lines) used = std::max({used, number(line.from) + 1, number(line.to) + 1});
    level.vertices.rows.resize(used);
}

Level read_binary(const MapLumps& map, SideDetail detail) {
    if (map.find("LEAFS") != nullptr) throw Error(map.origin, "Doom 64 and other console maps cannot be read");
    for (const LumpName lump : {"LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"}) {
        if (map.find(lump) == nullptr) throw Error(map.origin, fmt::format("the map has no {} lump", lump.text()));
    }

    Level level{.origin = map.origin, .format = map.format};
    TextureNames names(level);
    read_table<VertexRecord>(map, "VERTEXES", level.vertices, [](VertexRecord record, std::uint32_t, Vertex& vertex) {
        vertex = {record.x * fixed_one, record.y * fixed_one};
    });
    read_table<SectorRecord>(map, "SECTORS", level.sectors,
                             [&](const SectorRecord& record, std::uint32_t, Sector& sector) {
                                 sector = {.floor = static_cast<double>(record.floor),
                                           .ceiling = static_cast<double>(record.ceiling),
                                           .floor_flat = names.id(record.floor_flat),
                                           .ceiling_flat = names.id(record.ceiling_flat),
                                           .light = record.light,
                                           .special = record.special,
                                           .tag = record.tag};
                             });
    read_table<SideRecord>(map, "SIDEDEFS", level.sides, [&](const SideRecord& record, std::uint32_t, Side& side) {
        side.offset_x = record.offset_x;
        side.offset_y = record.offset_y;
        side.sector = SectorId{record.sector};
        if (detail == SideDetail::sector) return;
        side.upper = names.id(record.upper);
        side.lower = names.id(record.lower);
        side.middle = names.id(record.middle);
    });
    check_format_matches(map, level);
    level.game = map.game ? *map.game : guess_game(level);
    if (map.format == MapFormat::hexen) {
        level.specials = SpecialStyle::hexen;
        read_lines_and_things<HexenLineRecord, HexenThingRecord>(map, level);
    } else {
        read_lines_and_things<DoomLineRecord, DoomThingRecord>(map, level);
    }
    check_references(level);
    drop_split_vertices(level);
    return level;
}

Level read_text(const MapLumps& map, SideDetail detail, ThreadPool& pool) {
    Level level = read_udmf(map.data("TEXTMAP"), map.origin, map.game, detail, pool);
    check_references(level);
    return level;
}

}  // namespace

Level read_level(const MapLumps& map, ThreadPool& pool) {
    Level level =
        map.format == MapFormat::udmf ? read_text(map, SideDetail::all, pool) : read_binary(map, SideDetail::all);
    level.has_scripts = has_scripts(map);
    return level;
}

Level read_level_for_nodes(const MapLumps& map, ThreadPool& pool) {
    return map.format == MapFormat::udmf ? read_text(map, SideDetail::sector, pool)
                                         : read_binary(map, SideDetail::sector);
}

Level as_read_back(Level level) {
    const bool is_text = level.format == MapFormat::udmf;
    level.mod_definitions = nullptr;
    level.bad_references.clear();
    // No format has a value for a sidedef with no sector, so one is written as a bad reference.
    for (Side& side : level.sides.rows) {
        if (!side.sector) side.sector = SectorId{is_text ? ~0U : no_side_record};
    }
    check_references(level);
    if (!is_text) drop_split_vertices(level);
    return level;
}

Level read_level(const MapLumps& map) {
    ThreadPool alone(1);
    return read_level(map, alone);
}

}  // namespace cleave::detail::inline formats
