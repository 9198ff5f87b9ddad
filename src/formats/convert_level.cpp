#include "formats/convert_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "formats/convert_specials.hpp"
#include "formats/flag_bits.hpp"
#include "formats/udmf_keys.hpp"
#include "level/line_ids.hpp"

namespace cleave {
namespace {

// Changes the fields of one item to what a binary record holds.
struct Fitter {
    Losses& losses;
    const char* noun;
    std::uint32_t item;

    void lose(std::string_view what, const std::string& detail) const { losses.add(what, noun, item, detail); }

    template <class Stored, class Value>
    void fit(const char* field, Value& value) const {
        const double whole = std::round(value);
        const double held =
            std::clamp<double>(whole, std::numeric_limits<Stored>::min(), std::numeric_limits<Stored>::max());
        if (held != value)
            lose(held != whole ? "clamped numbers out of range" : "rounded fractions",
                 fmt::format("{} {}", field, value));
        value = static_cast<Value>(held);
    }

    void fit(FixedPoint& point) const {
        double x = to_units(point.x), y = to_units(point.y);
        fit<std::int16_t>("x", x);
        fit<std::int16_t>("y", y);
        point = {to_fixed(x), to_fixed(y)};
    }

    // A clamped argument would act on something else.
    void fit(std::int32_t& special, SpecialArgs& args) const {
        const auto is_byte = [](std::int32_t value) { return value >= 0 && value <= 255; };
        if (is_byte(special) && std::ranges::all_of(args, is_byte)) return;
        if (special != 0)
            lose("cleared specials whose number or arguments are outside 0 to 255", fmt::format("special {}", special));
        special = 0;
        args = {};
    }

    void fit(std::uint32_t& flags, std::uint32_t held, std::span<const FlagKey> keys,
             std::uint32_t unimportant = 0) const {
        for (const FlagKey& key : keys) {
            if (((flags ^ held) & key.flag & ~unimportant) != 0) lose("changed flags", std::string(key.key));
        }
        flags = held;
    }
};

void fit_lines(Level& level, Losses& losses) {
    const FlagLayout layout = flag_layout(level.format, level.game);
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        const Fitter fitter{losses, "line", number(id)};
        if (level.format == MapFormat::hexen) {
            fitter.fit(line.special, line.args);
            line.tag = carried_line_id(line);
        } else {
            fitter.fit<std::uint16_t>("special", line.special);
            fitter.fit<std::uint16_t>("tag", line.tag);
            if (line.args != SpecialArgs{}) fitter.lose("dropped arguments", fmt::format("special {}", line.special));
            line.args = {};
        }
        // With no trigger given, a Hexen-format line is one to cross; the specials that need none ignore it.
        const std::uint32_t held = decode_line_flags(encode_line_flags(line.flags, layout), layout, line.special != 0);
        fitter.fit(line.flags, held, line_flag_keys, mask(LineFlag::player_crosses));
    }
}

// The player's and the monsters' trigger together are the player's, with a flag that lets monsters in.
void merge_monster_triggers(Level& level) {
    using enum LineFlag;
    for (Line& line : level.lines.rows) {
        for (const auto& [player, monster] : {std::pair{player_crosses, monster_crosses},
                                              {player_uses, monster_uses},
                                              {player_pushes, monster_pushes}}) {
            if (line.has(player) && line.has(monster))
                line.flags = (line.flags & ~mask(monster)) | mask(monsters_activate);
        }
    }
}

void fit_things(Level& level, Losses& losses) {
    const FlagLayout layout = flag_layout(level.format, level.game);
    for (const ThingId id : level.things.ids()) {
        Thing& thing = level.things[id];
        const Fitter fitter{losses, "thing", number(id)};
        fitter.fit(thing.at);
        if (thing.angle != static_cast<std::int16_t>(thing.angle)) thing.angle %= 360;
        fitter.fit<std::uint16_t>("type", thing.type);
        fitter.fit(thing.flags, decode_thing_flags(encode_thing_flags(thing.flags, layout), layout), thing_flag_keys,
                   level.game == Game::hexen ? 0 : class_flags);
        if (level.format == MapFormat::hexen) {
            fitter.fit<std::int16_t>("height", thing.height);
            fitter.fit<std::int16_t>("id", thing.id);
            fitter.fit(thing.special, thing.args);
            continue;
        }
        const Thing plain{.at = thing.at, .angle = thing.angle, .type = thing.type, .flags = thing.flags};
        if (thing != plain)
            fitter.lose("dropped heights, ids, specials and arguments", fmt::format("type {}", thing.type));
        thing = plain;
    }
}

// A path becomes the name that its file has as a lump.
std::string short_name(std::string_view name) {
    if (name.size() <= 8) return std::string(name);
    name.remove_prefix(name.find_last_of('/') + 1);
    return std::string(name.substr(0, std::min<std::size_t>(8, name.find_last_of('.'))));
}

void fit_surfaces(Level& level, Losses& losses) {
    const auto check_names = [&](const Fitter& fitter, std::initializer_list<TextureId> textures) {
        for (const TextureId texture : textures) {
            const std::string& name = level.textures[texture];
            if (name.size() > 8) fitter.lose("cut texture names to eight letters", name.substr(0, 80));
        }
    };
    for (const SideId id : level.sides.ids()) {
        Side& side = level.sides[id];
        const Fitter fitter{losses, "sidedef", number(id)};
        fitter.fit<std::int16_t>("x offset", side.offset_x);
        fitter.fit<std::int16_t>("y offset", side.offset_y);
        check_names(fitter, {side.upper, side.lower, side.middle});
    }
    for (const SectorId id : level.sectors.ids()) {
        Sector& sector = level.sectors[id];
        const Fitter fitter{losses, "sector", number(id)};
        fitter.fit<std::int16_t>("floor height", sector.floor);
        fitter.fit<std::int16_t>("ceiling height", sector.ceiling);
        fitter.fit<std::int16_t>("light", sector.light);
        fitter.fit<std::uint16_t>("special", sector.special);
        fitter.fit<std::uint16_t>("tag", sector.tag);
        check_names(fitter, {sector.floor_flat, sector.ceiling_flat});
    }
    for (std::string& name : level.textures.rows) name = short_name(name);
}

// Editors set these on every thing; no game has such skills or classes.
bool is_idle_key(std::string_view key) {
    return key.size() <= 7 && (key.starts_with("skill") || key.starts_with("class"));
}

template <class Id>
void drop_properties(Properties<Id>& properties, std::uint32_t items, const char* noun, Losses& losses) {
    for (std::uint32_t item = 0; item < items; ++item) {
        for (const Property& property : properties.list.all(item)) {
            if (property.key == spare_bits_key) {
                losses.add("dropped flag bits that mean nothing", noun, item,
                           fmt::format("bits {}", property.spelling));
            } else if (!is_idle_key(property.key)) {
                losses.add("dropped UDMF keys", noun, item, property.key.substr(0, 80));
            }
        }
    }
    properties = {};
}

void fit_binary(Level& level, Losses& losses) {
    for (const VertexId id : level.vertices.ids()) Fitter{losses, "vertex", number(id)}.fit(level.vertices[id]);
    fit_lines(level, losses);
    fit_surfaces(level, losses);
    fit_things(level, losses);
    drop_properties(level.vertex_properties, level.vertices.size(), "vertex", losses);
    drop_properties(level.line_properties, level.lines.size(), "line", losses);
    drop_properties(level.side_properties, level.sides.size(), "sidedef", losses);
    drop_properties(level.sector_properties, level.sectors.size(), "sector", losses);
    drop_properties(level.thing_properties, level.things.size(), "thing", losses);
    const std::string& extras = level.udmf_extras;
    if (!extras.empty())
        losses.add("dropped global keys and unknown blocks", "map", 0,
                   extras.substr(0, extras.find_first_of(" \t\r\n={/")));
    level.udmf_extras.clear();
    level.udmf_namespace.clear();
}

}  // namespace

Level convert_level(Level level, MapFormat format, Losses& losses) {
    if (level.format == format) return level;
    for (const BadReference& reference : level.bad_references) {
        losses.add("cleared references to what does not exist",
                   reference.field == BadReference::Field::side_sector ? "sidedef" : "line", reference.item,
                   fmt::format("number {}", reference.value));
    }
    level.bad_references.clear();
    if (level.format == MapFormat::hexen) unpack_line_ids(level);
    level.format = format;
    if (format == MapFormat::udmf) return level;

    merge_monster_triggers(level);
    if (format == MapFormat::doom && level.specials == SpecialStyle::hexen) to_doom_style(level, losses);
    if (format == MapFormat::hexen) {
        if (level.specials == SpecialStyle::doom) to_hexen_style(level, losses);
        pack_line_ids(level, losses);
    }
    fit_binary(level, losses);
    return level;
}

}  // namespace cleave
