#include "formats/read_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "formats/binary_records.hpp"

namespace cleave {
namespace {

// Gives each distinct name its TextureId. Most names repeat, so a cache of raw spellings saves tidying each one.
class TextureNames {
public:
    explicit TextureNames(Level& level) : level_(&level) {}

    TextureId id(const RawName& raw) {
        const auto spelling = std::bit_cast<std::uint64_t>(raw);
        Recent& recent = recent_[(spelling * 0x9E37'79B9'7F4A'7C15U) >> 54];
        if (recent.spelling != spelling) recent = {spelling, look_up(LumpName(raw))};
        return recent.id;
    }

private:
    struct Recent {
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
    std::array<Recent, 1024> recent_{};
    std::unordered_map<std::uint64_t, TextureId> ids_;
};

template <class Stored, class Id, class Item, class Convert>
void read_table(const MapLumps& map, LumpName lump, Table<Id, Item>& table, Convert convert) {
    const Records<Stored> records(map.bytes(lump));
    table.rows.reserve(records.size());
    for (std::size_t index = 0; index < records.size(); ++index) table.rows.push_back(convert(records[index]));
}

// The id, if the table has it. `item` is the one being read.
template <class Id, class Item>
std::optional<Id> checked(Level& level, const Table<Id, Item>& table, BadReference reference) {
    if (reference.value < table.size()) return static_cast<Id>(reference.value);
    level.bad_references.push_back(reference);
    return std::nullopt;
}

Line read_line(Level& level, const DoomLineRecord& record) {
    using enum BadReference::Field;
    const std::uint32_t item = level.lines.size();
    const auto side = [&](BadReference::Field field, std::uint16_t value) -> std::optional<SideId> {
        return value == no_side_record ? std::nullopt : checked(level, level.sides, {field, item, value});
    };
    const std::optional<VertexId> from = checked(level, level.vertices, {line_from, item, record.from});
    const std::optional<VertexId> to = checked(level, level.vertices, {line_to, item, record.to});
    const VertexId valid_end = from.value_or(to.value_or(VertexId{}));
    return {.from = valid_end,
            .to = to.value_or(valid_end),
            .front = side(line_front, record.front),
            .back = side(line_back, record.back),
            .flags = record.flags,
            .special = record.special,
            .tag = record.tag};
}

void drop_split_vertices(Level& level) {
    std::uint32_t used = 0;
    for (const Line& line : level.lines) used = std::max({used, number(line.from) + 1, number(line.to) + 1});
    if (used > level.vertices.size()) throw Error(level.origin.in_lump("VERTEXES"), "is empty, but the map has lines");
    level.vertices.rows.resize(used);
}

}  // namespace

Level read_level(const MapLumps& map) {
    if (map.find("LEAFS") != nullptr) throw Error(map.origin, "Doom 64 and other console maps cannot be read");
    if (map.format != MapFormat::doom) {
        throw Error(map.origin, fmt::format("the map is in {} format; only Doom-format maps can be read",
                                            map.format == MapFormat::hexen ? "Hexen" : "UDMF"));
    }
    for (const LumpName lump : {"LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"}) {
        if (map.find(lump) == nullptr) throw Error(map.origin, fmt::format("the map has no {} lump", lump.text()));
    }

    Level level{.origin = map.origin, .format = map.format};
    TextureNames names(level);
    read_table<VertexRecord>(map, "VERTEXES", level.vertices, [](VertexRecord record) {
        return Vertex{record.x * fixed_one, record.y * fixed_one};
    });
    read_table<SectorRecord>(map, "SECTORS", level.sectors, [&](const SectorRecord& record) {
        return Sector{.floor = static_cast<double>(record.floor),
                      .ceiling = static_cast<double>(record.ceiling),
                      .floor_flat = names.id(record.floor_flat),
                      .ceiling_flat = names.id(record.ceiling_flat),
                      .light = record.light,
                      .special = record.special,
                      .tag = record.tag};
    });
    read_table<SideRecord>(map, "SIDEDEFS", level.sides, [&](const SideRecord& record) {
        const BadReference sector{BadReference::Field::side_sector, level.sides.size(), record.sector};
        return Side{.offset_x = record.offset_x,
                    .offset_y = record.offset_y,
                    .upper = names.id(record.upper),
                    .lower = names.id(record.lower),
                    .middle = names.id(record.middle),
                    .sector = checked(level, level.sectors, sector)};
    });
    read_table<DoomLineRecord>(map, "LINEDEFS", level.lines,
                               [&](const DoomLineRecord& record) { return read_line(level, record); });
    read_table<DoomThingRecord>(map, "THINGS", level.things, [](const DoomThingRecord& record) {
        return Thing{.at = {record.x * fixed_one, record.y * fixed_one},
                     .angle = record.angle,
                     .type = record.type,
                     .flags = record.flags};
    });
    drop_split_vertices(level);
    return level;
}

}  // namespace cleave
