// Changes what the records of a binary format cannot hold.
#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "formats/convert/activators.hpp"
#include "formats/convert/conversion.hpp"
#include "formats/flag_bits.hpp"
#include "formats/udmf/udmf_keys.hpp"
#include "game/definitions.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline formats {
namespace {

// Changes the fields of one item to what a binary record holds.
struct FieldFitter {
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

    // A clamped special would do something else.
    void fit_special(std::int32_t& special) const {
        if (special >= 0 && special <= 0xFFFF) return;
        lose(wide_special_loss, fmt::format("special {}", special));
        special = 0;
    }

    // With no special, a thing's arguments are amounts, such as a light's radius.
    void fit_action(Thing& thing) const {
        if (thing.special != 0 && !fits_in_bytes(thing.special, thing.args)) {
            lose(wide_special_loss, fmt::format("special {}", thing.special));
            thing.special = 0;
            thing.args = {};
        }
        for (std::int32_t& argument : thing.args) fit<std::uint8_t>("argument", argument);
    }

    void fit(std::uint32_t& flags, std::uint32_t held, std::span<const FlagKey> keys,
             std::uint32_t unimportant = 0) const {
        for (const FlagKey& key : keys) {
            if (((flags ^ held) & key.flag & ~unimportant) != 0) lose("changed flags", std::string(key.key));
        }
        flags = held;
    }
};

bool is_used(const Line& line, Game game) {
    return (game_definitions(game).specials.action_of(line.special).value_or(Action{}).trigger &
            mask(LineFlag::player_uses)) != 0;
}

void fit_lines(Level& level, Losses& losses) {
    const FlagLayout layout = flag_layout(level.format, level.game);
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        const FieldFitter fitter{losses, "line", number(id)};
        if (level.format == MapFormat::doom) {
            fitter.fit_special(line.special);
            fitter.fit<std::uint16_t>("tag", line.tag);
            if (line.has(LineFlag::blocks_everything)) line.flags |= mask(LineFlag::blocks);
            // Strife has no flag to pass a use on, which is no loss to a line that is not used.
            if (layout == FlagLayout::strife && !is_used(line, level.game)) line.flags &= ~mask(LineFlag::passes_use);
        }
        const std::uint32_t held = decode_line_flags(encode_line_flags(line.flags, layout), layout, line.special != 0);
        fitter.fit(line.flags, held, line_flag_keys, mask(LineFlag::player_crosses));
    }
}

// MBF's friend and Strife's ally are one thing to ZDoom, and each layout has one of them.
std::uint32_t with_friend_of(FlagLayout layout, std::uint32_t flags) {
    constexpr std::uint32_t either = mask(ThingFlag::friendly, ThingFlag::ally);
    if ((flags & either) == 0) return flags;
    return (flags & ~either) | mask(layout == FlagLayout::strife ? ThingFlag::ally : ThingFlag::friendly);
}

void fit_things(Level& level, bool is_for_hexen_engine, Losses& losses) {
    const FlagLayout layout = flag_layout(level.format, level.game);
    for (const ThingId id : level.things.ids()) {
        Thing& thing = level.things[id];
        const FieldFitter fitter{losses, "thing", number(id)};
        fitter.fit(thing.at);
        if (thing.angle != static_cast<std::int16_t>(thing.angle)) thing.angle %= 360;
        // The engines read the field as signed, and ID24's types are negative.
        if (thing.type == static_cast<std::int16_t>(thing.type)) thing.type = static_cast<std::uint16_t>(thing.type);
        fitter.fit<std::uint16_t>("type", thing.type);
        thing.flags = with_friend_of(layout, thing.flags);
        std::uint32_t held = decode_thing_flags(encode_thing_flags(thing.flags, layout), layout);
        if (layout == FlagLayout::hexen && is_for_hexen_engine) held &= ~zdoom_thing_flags;
        fitter.fit(thing.flags, held, thing_flag_keys, level.game == Game::hexen ? 0 : class_flags);
        if (level.format == MapFormat::hexen) {
            fitter.fit<std::int16_t>("height", thing.height);
            fitter.fit<std::int16_t>("id", thing.id);
            fitter.fit_action(thing);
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
    const auto check_names = [&](const FieldFitter& fitter, std::initializer_list<TextureId> textures) {
        for (const TextureId texture : textures) {
            const std::string& name = level.textures[texture];
            if (name.size() > 8) fitter.lose("cut texture names to eight letters", name.substr(0, 80));
        }
    };
    for (const SideId id : level.sides.ids()) {
        Side& side = level.sides[id];
        const FieldFitter fitter{losses, "sidedef", number(id)};
        fitter.fit<std::int16_t>("x offset", side.offset_x);
        fitter.fit<std::int16_t>("y offset", side.offset_y);
        check_names(fitter, {side.upper, side.lower, side.middle});
    }
    for (const SectorId id : level.sectors.ids()) {
        Sector& sector = level.sectors[id];
        const FieldFitter fitter{losses, "sector", number(id)};
        fitter.fit<std::int16_t>("floor height", sector.floor);
        fitter.fit<std::int16_t>("ceiling height", sector.ceiling);
        fitter.fit<std::int16_t>("light", sector.light);
        fitter.fit_special(sector.special);
        fitter.fit<std::uint16_t>("tag", sector.tag);
        check_names(fitter, {sector.floor_flat, sector.ceiling_flat});
    }
    for (std::string& name : level.textures.rows) name = short_name(name);
}

// Whether the key has no effect, or an earlier step has dealt with it.
bool is_redundant(const Property& property) {
    const std::string_view key = property.key;
    // Editors set these on every thing; no game has such skills or classes.
    if (key.size() <= 7 && (key.starts_with("skill") || key.starts_with("class"))) return true;
    if (key == absent_id_key || key == absent_tag_key || key == any_cross_key) return true;
    return upper_case(property.raw_value) == "FALSE";
}

// `holds` says whether the records have room for a property of an item.
template <class Id, class Holds>
void drop_properties(Properties<Id>& properties, std::uint32_t items, const char* noun, Losses& losses, Holds holds) {
    PropertyList kept;
    for (std::uint32_t item = 0; item < items; ++item) {
        for (const Property& property : properties.list.all(item)) {
            if (holds(Id{item}, property.key)) {
                kept.add(item, property);
            } else if (property.key == spare_bits_key) {
                losses.add("dropped flag bits that mean nothing", noun, item,
                           fmt::format("bits {}", property.raw_value.substr(0, 80)));
            } else if (!is_redundant(property)) {
                losses.add("dropped UDMF keys", noun, item, property.key.substr(0, 80));
            }
        }
    }
    properties.list = std::move(kept);
}

// Spare bits go back into a record only where they still mean nothing.
void fit_properties(Level& level, bool was_doom_style, Losses& losses) {
    const FlagLayout layout = flag_layout(level.format, level.game);
    const auto with_spare = [](std::uint16_t bits, std::optional<std::int64_t> spare) {
        return static_cast<std::uint16_t>(bits ^ spare.value_or(0));
    };
    const auto line_holds = [&](LineId id, std::string_view key) {
        if (key != spare_bits_key) return key == middle_3d_key && middle_3d_bit(layout) != 0;
        const Line& line = level.lines[id];
        const std::uint16_t middle_3d = level.line_properties.flag(id, middle_3d_key) ? middle_3d_bit(layout) : 0;
        const std::uint16_t bits =
            with_spare(encode_line_flags(line.flags, layout) | middle_3d, level.line_properties.integer(id, key));
        return decode_line_flags(bits, layout, line.special != 0) == line.flags &&
               (bits & middle_3d_bit(layout, bits)) == middle_3d;
    };
    const auto thing_holds = [&](ThingId id, std::string_view key) {
        if (key != spare_bits_key) return false;
        const std::uint32_t flags = level.things[id].flags;
        const std::uint16_t bits =
            with_spare(encode_thing_flags(flags, layout), level.thing_properties.integer(id, key));
        return decode_thing_flags(bits, layout) == flags;
    };
    const auto sector_holds = [&](SectorId, std::string_view key) {
        return key == drops_things_key && (was_doom_style || level.format == MapFormat::doom);
    };
    const auto holds_none = [](auto, std::string_view) { return false; };
    drop_properties(level.vertex_properties, level.vertices.size(), "vertex", losses, holds_none);
    drop_properties(level.line_properties, level.lines.size(), "line", losses, line_holds);
    drop_properties(level.side_properties, level.sides.size(), "sidedef", losses, holds_none);
    drop_properties(level.sector_properties, level.sectors.size(), "sector", losses, sector_holds);
    drop_properties(level.thing_properties, level.things.size(), "thing", losses, thing_holds);
}

}  // namespace

void fit_records(LevelConversion& conversion) {
    Level& level = conversion.level;
    Losses& losses = conversion.losses;
    for (const VertexId id : level.vertices.ids()) FieldFitter{losses, "vertex", number(id)}.fit(level.vertices[id]);
    fit_lines(level, losses);
    fit_surfaces(level, losses);
    fit_things(level, conversion.is_for_hexen_engine, losses);
    fit_properties(level, conversion.source_style == SpecialStyle::doom, losses);
    const std::string& extras = level.udmf_extras;
    if (!extras.empty())
        losses.add("dropped global keys and unknown blocks", "map", 0,
                   extras.substr(0, extras.find_first_of(" \t\r\n={/")));
    level.udmf_extras.clear();
    level.udmf_namespace.clear();
}

}  // namespace cleave::detail::inline formats
