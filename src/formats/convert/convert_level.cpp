#include "formats/convert/convert_level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/convert/conversion.hpp"
#include "formats/convert/line_id_losses.hpp"
#include "formats/udmf/udmf_keys.hpp"
#include "formats/udmf/udmf_namespace.hpp"
#include "game/definitions.hpp"
#include "game/specials/special_names.hpp"
#include "level/builder_hints.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline formats {
namespace {

void drop_bad_references(Level& level, Losses& losses) {
    for (const BadReference& reference : level.bad_references) {
        losses.add("cleared references to what does not exist",
                   reference.field == BadReference::Field::side_sector ? "sidedef" : "line", reference.item,
                   fmt::format("number {}", reference.value));
    }
    level.bad_references.clear();
}

void from_hexen_format(LevelConversion& conversion) {
    unpack_hexen_lines(conversion);
    if (!conversion.is_for_hexen_engine) return;
    for (const ThingId id : conversion.level.things.ids()) {
        Thing& thing = conversion.level.things[id];
        if ((thing.flags & zdoom_thing_flags) != 0)
            conversion.losses.add(ignored_by_hexen_loss, "thing", number(id), fmt::format("type {}", thing.type));
        thing.flags &= ~zdoom_thing_flags;
    }
}

bool uses_its_tag(std::int32_t doom_special, Game game) {
    const std::optional<Action> action = game_definitions(game).specials.zdoom_action_of(doom_special);
    return doom_special != 0 && (!action || std::ranges::count(action->args, Action::tag) > 0);
}

// Flags and specials that the namespace does not support are kept, but reported, since they had no effect before.
void from_udmf(LevelConversion& conversion, const UdmfNamespace& space) {
    Level& level = conversion.level;
    for_each_unsupported(level, space, [&](const char* noun, std::uint32_t item, const std::string& detail) {
        conversion.losses.add("kept what GZDoom ignored in the map's namespace", noun, item, detail);
    });
    if (level.specials != SpecialStyle::doom) return;
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        if (level.line_properties.real(id, absent_tag_key) && uses_its_tag(line.special, space.game))
            conversion.lose("took the id of a line with no arg0 as its special's tag", id);
        // A Doom-style special obeys only this trigger flag, and only in ZDoom's namespace.
        if (line.special != 0 && line.has(LineFlag::monsters_activate) && space.kind == UdmfNamespace::Kind::zdoom)
            conversion.lose(trigger_loss, id);
        line.flags &= ~trigger_flags;
    }
}

// Doom format has one number for a line's id and its special's tag.
void join_ids_and_tags(Level& level, Losses& losses) {
    const LineIds ids = line_ids_of(level);
    for (const LineId id : level.lines.ids()) {
        Line& line = level.lines[id];
        if (uses_its_tag(line.special, level.game)) line.tag = doom_tag(line);
        line.args[0] = 0;
        if (line.args != SpecialArgs{})
            losses.add("dropped arguments", "line", number(id), fmt::format("special {}", line.special));
        line.args = {};
    }
    report_changed_ids(level, ids, losses);
}

bool has_same_numbers(Game one, Game other) {
    return is_raven(one) == is_raven(other) && (one == Game::strife) == (other == Game::strife);
}

void to_udmf_format(Level& level, const MapRules& rules) {
    // The games' own namespaces would ignore the mod's translator.
    const bool is_doom_style = level.specials == SpecialStyle::doom;
    level.udmf_namespace = is_doom_style && rules.has_translator ? translated_namespace : choose_namespace(level);
    if (level.udmf_namespace != translated_namespace) return;
    for (const SectorId id : level.sectors.ids())
        level.sector_properties.list.add(number(id), {drops_things_key, "true"});
}

// In Hexen format, a translucent line's middle is a texture and never Boom's table for blending.
void report_blend_tables(const LevelConversion& conversion, const LoadOrder* files) {
    constexpr std::size_t table_size = 0x10000;
    const Level& level = conversion.level;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.special != zdoom::TranslucentLine || !line.front) continue;
        const std::string& name = level.textures[level.sides[*line.front].middle];
        const LoadOrder::Entry* lump = files != nullptr && name.size() <= 8 ? files->find(LumpName(name)) : nullptr;
        if (name == "TRANMAP" || (lump != nullptr && lump->bytes().size() == table_size))
            conversion.losses.add("changed whether a middle names a table for blending", "line", number(id), name);
    }
}

// Only in Doom format do tags and specials instruct the node builder.
void report_builder_marks(const Level& level, Losses& losses) {
    const LineHints all_marks(level, true);
    for (const LineId id : level.lines.ids()) {
        const BuilderHints marks = all_marks.of(level.lines[id]);
        const bool turns = marks.angle_is_absolute || marks.angle != 0;
        if (turns || marks.blocks_sight || !marks.in_blockmap || !marks.front_segs || !marks.back_segs) {
            losses.add("changed whether a line instructs the node builder", "line", number(id),
                       fmt::format("special {}, tag {}", level.lines[id].special, level.lines[id].tag));
        }
    }
}

// ZDoom shifts Strife's lasers as it loads a binary map, since it places their patch where Strife does not.
void shift_lasers(Level& level, bool to_udmf) {
    constexpr std::int32_t shift = 102;
    for (Side& side : level.sides.rows) {
        if (level.textures[side.middle] == "LASERB01")
            side.offset_y =
                std::clamp(side.offset_y, INT32_MIN + shift, INT32_MAX - shift) + (to_udmf ? shift : -shift);
    }
}

void to_binary_format(LevelConversion& conversion, Game numbering, const ConversionContext& context) {
    Level& level = conversion.level;
    const bool is_hexen = level.format == MapFormat::hexen;
    const bool changes_style = is_hexen == (level.specials == SpecialStyle::doom);
    if (changes_style && context.rules.has_translator)
        conversion.losses.add("translated specials by the game's table", "map", 0, "MAPINFO names another");
    if (level.specials == SpecialStyle::doom && (is_hexen || !has_same_numbers(numbering, level.game)))
        to_hexen_style(conversion, numbering);
    if (changes_style) report_style_rules(conversion);
    if (is_hexen) {
        report_blend_tables(conversion, context.files);
        pack_hexen_lines(conversion);
    } else if (level.specials == SpecialStyle::hexen) {
        to_doom_style(conversion);
    } else {
        join_ids_and_tags(level, conversion.losses);
    }
    fit_records(conversion);
    report_builder_marks(level, conversion.losses);
}

}  // namespace

Level convert_level(Level source, MapFormat format, Losses& losses, const ConversionContext& context) {
    const MapFormat from = source.format;
    if (from == format) return source;
    const MapRules& rules = context.rules;
    const Game game = source.game;
    const SpecialStyle style = source.specials;
    LevelConversion conversion{.level = std::move(source),
                               .losses = losses,
                               .source_style = style,
                               .lax_in_hexen = rules.lax_monsters.value_or(game != Game::hexen),
                               .lax_elsewhere = rules.lax_monsters.value_or(false),
                               // Hexen's own MAPINFO numbers its maps.
                               .is_for_hexen_engine = rules.is_numbered.value_or(game == Game::hexen)};
    Level& level = conversion.level;
    for (const Line& line : level.lines) conversion.source_specials.add(line.special);
    drop_bad_references(level, losses);

    const UdmfNamespace space = find_namespace(level.udmf_namespace, game);
    if (from == MapFormat::udmf) from_udmf(conversion, space);
    if (from == MapFormat::doom) report_builder_marks(level, losses);
    if (from == MapFormat::hexen) {
        report_blend_tables(conversion, context.files);
        from_hexen_format(conversion);
    }
    if (game == Game::strife && (from == MapFormat::udmf || format == MapFormat::udmf))
        shift_lasers(level, format == MapFormat::udmf);

    level.format = format;
    if (format == MapFormat::udmf) {
        to_udmf_format(level, rules);
    } else {
        to_binary_format(conversion, space.game, context);
    }
    return std::move(level);
}

}  // namespace cleave::detail::inline formats
