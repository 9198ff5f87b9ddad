// Between the public arrays and a Level.
#include <fmt/core.h>

#include <limits>
#include <map>

#include "base/text.hpp"
#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "commands/describe_map.hpp"
#include "commands/public_values.hpp"
#include "formats/flag_bits.hpp"
#include "formats/write_level.hpp"
#include "level/line_ids.hpp"
#include "project/companions.hpp"

namespace cleave::inline v1 {
namespace {

FlagLayout layout_of(const Level& level) {
    return flag_layout(level.specials == SpecialStyle::hexen ? MapFormat::hexen : MapFormat::doom, level.game);
}

// Checks each item as it copies it, because the stages trust a Level.
class LevelFromData {
public:
    explicit LevelFromData(const MapData& data) : data_(&data) {}

    Level make() && {
        level_.origin.map = upper_case(data_->name);
        if (data_->name.empty()) throw detail::Error("a map must have a name");
        level_.format = data_->udmf ? MapFormat::udmf : data_->hexen_style ? MapFormat::hexen : MapFormat::doom;
        level_.specials = data_->hexen_style ? SpecialStyle::hexen : SpecialStyle::doom;
        if (static_cast<std::size_t>(data_->game) >= games.size()) throw detail::Error("there is no such game");
        level_.game = data_->game;
        copy("vertex", data_->vertices, level_.vertices);
        copy("sector", data_->sectors, level_.sectors);
        copy("side", data_->sides, level_.sides);
        copy("line", data_->lines, level_.lines);
        copy("thing", data_->things, level_.things);
        return std::move(level_);
    }

private:
    template <class Given, class Id, class Item>
    void copy(const char* noun, const std::vector<Given>& items, Table<Id, Item>& table) {
        noun_ = noun;
        table.rows.reserve(items.size());
        for (item_ = 0; item_ < items.size(); ++item_) table.add(taken(items[item_]));
    }

    [[noreturn]] void refuse(const std::string& problem) const {
        throw detail::Error(level_.origin, fmt::format("{} {} {}", noun_, item_, problem));
    }

    double within(const char* field, double value, double least, double most) const {
        if (value >= least && value <= most) return value;
        refuse(fmt::format("has {} {}, which is not from {} to {}", field, value, least, most));
    }

    [[nodiscard]] double height(double value) const {
        using Limits = std::numeric_limits<std::int32_t>;
        return within("the height", value, Limits::min(), Limits::max());
    }

    template <class Id, class Item>
    Id id(const char* noun, Index index, const Table<Id, Item>& table) const {
        if (index >= table.size()) refuse(fmt::format("names {} {} of {}", noun, index, table.size()));
        return Id{index};
    }

    template <class Id, class Item>
    std::optional<Id> id_or_none(const char* noun, Index index, const Table<Id, Item>& table) const {
        return index == no_index ? std::nullopt : std::optional(id(noun, index, table));
    }

    TextureId texture(const std::string& name) {
        if (name.empty() || name == "-") return TextureId::none;
        const auto [known, is_new] = textures_.try_emplace(upper_case(name));
        if (is_new) known->second = level_.textures.add(known->first);
        return known->second;
    }

    [[nodiscard]] FixedPoint taken(Point point) const {
        return {to_fixed(within("x", point.x, INT16_MIN, INT16_MAX)),
                to_fixed(within("y", point.y, INT16_MIN, INT16_MAX))};
    }

    detail::Sector taken(const Sector& sector) {
        return {.floor = height(sector.floor),
                .ceiling = height(sector.ceiling),
                .floor_flat = texture(sector.floor_flat),
                .ceiling_flat = texture(sector.ceiling_flat),
                .light = sector.light,
                .special = sector.special,
                .tag = sector.tag};
    }

    detail::Side taken(const Side& side) {
        return {.offset_x = side.offset_x,
                .offset_y = side.offset_y,
                .upper = texture(side.upper),
                .lower = texture(side.lower),
                .middle = texture(side.middle),
                .sector = id_or_none("sector", side.sector, level_.sectors)};
    }

    [[nodiscard]] detail::Line taken(const Line& given) const {
        detail::Line line{.from = id("vertex", given.from, level_.vertices),
                          .to = id("vertex", given.to, level_.vertices),
                          .front = id_or_none("side", given.front, level_.sides),
                          .back = id_or_none("side", given.back, level_.sides),
                          .flags = decode_line_flags(given.flags, layout_of(level_), given.special != 0),
                          .special = given.special,
                          .tag = given.tag,
                          .args = given.args};
        if (level_.format == MapFormat::hexen && line.tag == 0) line.tag = carried_line_id(line);
        return line;
    }

    [[nodiscard]] detail::Thing taken(const Thing& thing) const {
        return {.at = taken(thing.at),
                .height = height(thing.height),
                .angle = thing.degrees,
                .type = thing.type,
                .flags = decode_thing_flags(thing.flags, layout_of(level_)),
                .id = thing.id,
                .special = thing.special,
                .args = thing.args};
    }

    const MapData* data_;
    Level level_;
    std::map<std::string, TextureId> textures_;
    const char* noun_ = "";
    std::size_t item_ = 0;
};

template <class Id>
Index index_of(std::optional<Id> id) {
    return id ? number(*id) : no_index;
}

MapData data_of(const Level& level) {
    MapData data{.name = level.name(),
                 .game = level.game,
                 .hexen_style = level.specials == SpecialStyle::hexen,
                 .udmf = level.format == MapFormat::udmf};
    const auto name = [&](TextureId id) { return id == TextureId::none ? std::string() : level.textures[id]; };
    for (const Vertex vertex : level.vertices) data.vertices.push_back(point_of(vertex));
    for (const detail::Line& line : level.lines) {
        data.lines.push_back({number(line.from), number(line.to), index_of(line.front), index_of(line.back),
                              encode_line_flags(line.flags, layout_of(level)), line.special, line.tag, line.args});
    }
    for (const detail::Side& side : level.sides) {
        data.sides.push_back({index_of(side.sector), name(side.upper), name(side.lower), name(side.middle),
                              side.offset_x, side.offset_y});
    }
    for (const detail::Sector& sector : level.sectors) {
        data.sectors.push_back({sector.floor, sector.ceiling, name(sector.floor_flat), name(sector.ceiling_flat),
                                sector.light, sector.special, sector.tag});
    }
    for (const detail::Thing& thing : level.things) {
        data.things.push_back({point_of(thing.at), thing.angle, thing.type,
                               encode_thing_flags(thing.flags, layout_of(level)), thing.height, thing.id, thing.special,
                               thing.args});
    }
    return data;
}

}  // namespace

StoredMap::StoredMap(const Map& map) : project_(Handles::state(map).project) {
    const Level& level = level_of(map);
    if (project_) {
        lumps_ = *Handles::state(map).lumps;
    } else {
        written_ = write_level(level);
        lumps_ = {.origin = level.origin, .format = level.format, .lumps = written_, .marker = written_.data()};
    }
    lumps_.game = level.game;
}

LoadOrder StoredMap::files() const {
    Diagnostics companions;
    return project_ ? own_files(*project_, companions) : LoadOrder();
}

Map::Map(const MapData& data)
    : state_(short_call([&] { return std::make_shared<const State>(State{LevelFromData(data).make()}); })) {}

std::string Map::name() const {
    return state_->level.name();
}

MapData Map::data() const {
    return short_call([&] { return data_of(state_->level); });
}

MapSummary describe(const Map& map) {
    return short_call([&] {
        const MapLumps* lumps = Handles::state(map).lumps;
        MapSummary summary = lumps != nullptr ? describe_lumps(*lumps, MapInfos(StoredMap(map).files())) : MapSummary();
        describe_level(summary, level_of(map), lumps);
        return summary;
    });
}

}  // namespace cleave::inline v1
