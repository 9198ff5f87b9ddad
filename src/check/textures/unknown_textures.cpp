#include "check/textures/unknown_textures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "check/file/loaded_names.hpp"
#include "check/phrases.hpp"
#include "check/textures/picture_formats.hpp"
#include "game/maps/sky.hpp"
#include "game/specials/id24_specials.hpp"
#include "game/specials/special_names.hpp"
#include "level/lines.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline check {
namespace {

// Where one name is used.
struct NameUses {
    std::vector<LineId> lines;
    std::vector<SectorId> sectors;
    std::optional<FixedPoint> at;
    bool is_shown = false;
};

struct UnknownNames {
    Table<TextureId, NameUses> walls, flats;
    std::size_t names = 0, total_names = 0;
};

// On these lines the names may be those of colormaps, colours, blend tables or music, or an alpha.
bool names_are_arguments(const Level& level, const Line& line) {
    if (id24::names_lumps(line.special)) return has_id24_specials(level);
    const std::int32_t special = drawn_special(level, line).number;
    if (special == zdoom::Sector_Set3DFloor)
        return line.front && level.textures[level.sides[*line.front].upper].starts_with('#');
    return special == zdoom::Static_Init || special == zdoom::Transfer_Heights ||
           (special == zdoom::TranslucentLine && level.specials == SpecialStyle::doom);
}

// Looks each name up in the art only once.
class NameCache {
public:
    NameCache(const CheckContext& context, bool (Art::*has)(std::string_view) const)
        : subject_(context), has_(has), known_(context.level.textures.size()) {}

    bool is_known(TextureId id) {
        std::optional<bool>& known = known_[number(id)];
        if (!known) known = look_up(subject_.level.textures[id]);
        return *known;
    }
    [[nodiscard]] std::size_t count(bool known) const {
        return static_cast<std::size_t>(std::ranges::count(known_, std::optional(known)));
    }

private:
    bool look_up(const std::string& name) {
        if ((subject_.art.*has_)(name)) return true;
        if (subject_.target_or(Target::zdoom) != Target::zdoom) return false;
        if (subject_.art.has_picture(name) || name == "-NOFLAT-") return true;
        if (!runtime_textures_) runtime_textures_ = runtime_textures(subject_.art.files());
        return runtime_textures_->contains(name);
    }

    const CheckContext& subject_;
    bool (Art::*has_)(std::string_view) const;
    std::vector<std::optional<bool>> known_;
    std::optional<std::set<std::string>> runtime_textures_;
};

void find_unknown_walls(const CheckContext& context, std::span<const ShownWall> walls, UnknownNames& unknown) {
    const Level& level = context.level;
    NameCache names(context, &Art::has_wall);
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        for (const Facing facing : both_facings) {
            if (!line.side(facing) || (facing == Facing::front && names_are_arguments(level, line))) continue;
            const Side& side = level.sides[*line.side(facing)];
            for (const TextureId texture : {side.upper, side.middle, side.lower}) {
                const std::string& name = level.textures[texture];
                if (name.empty() || name[0] == '-' || names.is_known(texture)) continue;
                append_once(unknown.walls[texture].lines, id);
            }
        }
    }
    for (const ShownWall& wall : walls) {
        NameUses& uses = unknown.walls[wall.texture];
        if (uses.lines.empty() || uses.is_shown) continue;
        uses.is_shown = true;
        uses.at = midpoint(level, wall.line);
    }
    unknown.names += names.count(false);
    unknown.total_names += names.count(false) + names.count(true);
}

void find_unknown_flats(const CheckContext& context, UnknownNames& unknown) {
    const Level& level = context.level;
    NameCache names(context, &Art::has_flat);
    for (const SectorId id : level.sectors.ids()) {
        for (const TextureId flat : {level.sectors[id].floor_flat, level.sectors[id].ceiling_flat}) {
            if (is_sky_flat(level.textures[flat], level.definitions()) || names.is_known(flat)) continue;
            NameUses& uses = unknown.flats[flat];
            append_once(uses.sectors, id);
            const std::span<const LineId> lines = context.sector_index.lines_of(id);
            if (!lines.empty() && !uses.at) uses.at = midpoint(level, lines.back());
            uses.is_shown = uses.at.has_value();
        }
    }
    unknown.names += names.count(false);
    unknown.total_names += names.count(false) + names.count(true);
}

// Whether the loaded files have it, but in a place or a form that only ZDoom reads.
bool is_out_of_targets_reach(const CheckContext& context, TextureId id) {
    return context.target_or(Target::zdoom) != Target::zdoom &&
           context.art.has_picture_in_zdoom(context.level.textures[id]);
}

Finding unknown_name(const CheckContext& context, TextureId id, const NameUses& uses) {
    const Level& level = context.level;
    const bool is_wall = !uses.lines.empty();
    const Target target = context.target_or(level.format == MapFormat::doom ? Target::vanilla : Target::zdoom);
    const std::string where = is_wall ? first_of("line", uses.lines) : first_of("sector", uses.sectors);
    const char* result = target < Target::boom ? "The original engine will not load the map"
                         : uses.is_shown       ? "The player will see a placeholder or a hall of mirrors"
                                               : "It is not drawn, but a port may complain of it";
    const bool is_loaded = is_out_of_targets_reach(context, id);
    const char* cause = !is_loaded ? "in none of the loaded files"
                        : is_wall  ? "not in the last TEXTURE1 or TEXTURE2, which are all that the target engine reads"
                                   : "loaded, but the target engine does not find it between the markers of flats";
    const char* remedy = !is_loaded ? "Correct the name, or load the file that has it"
                         : is_wall  ? "Define it there"
                                    : "Put it between FF_START and F_END, with no later lump of its name";
    return {.code = is_wall ? Code("unknown-texture") : Code("unknown-flat"),
            .kind = error_if(uses.is_shown || target < Target::boom),
            .message = fmt::format("The {} \"{}\" of {} is {}. {}. {}.", is_wall ? "texture" : "flat",
                                   printable(level.textures[id]), where, cause, result, remedy),
            .at = is_wall && !uses.at ? midpoint(level, uses.lines[0]) : uses.at,
            .lines = uses.lines,
            .sectors = uses.sectors};
}

// Doom and Doom II share most of their art.
bool is_art_of_another_game(const CheckContext& context) {
    const auto family = [](Game game) { return game == Game::doom2 ? Game::doom : game; };
    return family(context.guessed_art.value_or(context.level.game)) != family(context.level.game);
}

Finding wrong_art(const CheckContext& context, const UnknownNames& unknown) {
    const Level& level = context.level;
    std::string examples;
    std::size_t count = 0, loaded = 0;
    for (const TextureId id : level.textures.ids()) {
        if (unknown.walls[id].lines.empty() && unknown.flats[id].sectors.empty()) continue;
        if (++count <= 3) examples += (count > 1 ? ", " : "") + printable(level.textures[id]);
        if (is_out_of_targets_reach(context, id)) ++loaded;
    }
    if (2 * loaded > count) {
        return {
            .code = "unknown-texture",
            .kind = FindingKind::error,
            .message = fmt::format(
                "The target engine does not find {} of the map's {} textures and flats, among them {}. "
                "It reads only the last TEXTURE1 and TEXTURE2, and the flats between markers in a WAD: put them there.",
                unknown.names, unknown.total_names, examples)};
    }
    return {.code = "unknown-texture",
            .kind = error_if(!context.guessed_art),
            .message = fmt::format("{} of the map's {} textures and flats are in none of the loaded files, among them "
                                   "{}. It is made for another game or needs a texture pack: name the right IWAD, "
                                   "or load the pack as well.",
                                   unknown.names, unknown.total_names, examples)};
}

}  // namespace

void check_texture_names(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings) {
    constexpr std::size_t many_unknown_names = 10;
    const Level& level = context.level;
    check_picture_formats(context, walls, findings);
    UnknownNames unknown;
    unknown.walls.rows.resize(level.textures.size());
    unknown.flats.rows.resize(level.textures.size());
    find_unknown_walls(context, walls, unknown);
    find_unknown_flats(context, unknown);
    if (unknown.names == 0) return;

    if (context.art.files().find("PLAYPAL") == nullptr) {
        findings.push_back({.code = "unknown-texture",
                            .message = "No IWAD is loaded, so the names of textures and flats were not checked. Name "
                                       "the game's IWAD."});
    } else if (is_art_of_another_game(context)) {
        findings.push_back({.code = "unknown-texture",
                            .message = fmt::format("No IWAD of {} is loaded, so the names of textures and flats were "
                                                   "not checked. Name one to have them checked.",
                                                   game_info(level.game).title)});
    } else if (unknown.names >= many_unknown_names && 2 * unknown.names > unknown.total_names) {
        findings.push_back(wrong_art(context, unknown));
    } else {
        for (const TextureId id : level.textures.ids()) {
            if (!unknown.walls[id].lines.empty()) findings.push_back(unknown_name(context, id, unknown.walls[id]));
            if (!unknown.flats[id].sectors.empty()) findings.push_back(unknown_name(context, id, unknown.flats[id]));
        }
    }
}

}  // namespace cleave::detail::inline check
