#include "check/textures.hpp"

#include <fmt/core.h>

#include <map>

#include "check/texture_looks.hpp"
#include "check/texture_names.hpp"
#include "check/wall_words.hpp"
#include "level/polyobjects.hpp"
#include "level/sky.hpp"
#include "regions/in_sight.hpp"
#include "regions/missing_textures.hpp"

namespace cleave {
namespace {

enum class Exposure : std::uint8_t { in_view, cut_off, behind_sky, under_effect };

// Tells the bare walls that a player will see from those that are, or may well be, harmless.
class Onlooker {
public:
    explicit Onlooker(const Subject& subject)
        : level_(subject.level),
          regions_(subject.regions),
          reach_(find_reach(subject.level, subject.regions)),
          is_carried_(level_.lines.size()),
          is_reshaped_(reshaped_sectors(subject.level, subject.regions)) {
        for (const Polyobject& polyobject : find_polyobjects(level_)) {
            for (const LineId line : polyobject.lines) is_carried_[number(line)] = true;
        }
    }

    [[nodiscard]] Exposure exposure(const ShownWall& wall) const {
        if (!is_carried_[number(wall.line)] && !is_in_sight(level_, regions_, reach_, wall)) return Exposure::cut_off;
        if (!wall.far) return Exposure::in_view;
        const Sector& far = level_.sectors[*wall.far];
        const TextureId beyond = wall.part == WallPart::upper ? far.ceiling_flat : far.floor_flat;
        if (is_sky_flat(level_.textures[beyond], level_.game)) return Exposure::behind_sky;
        const bool is_reshaped = is_reshaped_[number(wall.near)] || is_reshaped_[number(*wall.far)];
        return is_reshaped ? Exposure::under_effect : Exposure::in_view;
    }

private:
    const Level& level_;
    const Regions& regions_;
    Reach reach_;
    std::vector<bool> is_carried_, is_reshaped_;
};

Finding bare_wall_in_view(const Level& level, const ShownWall& wall) {
    const char* look = wall.part == WallPart::solid   ? "a hall of mirrors"
                       : wall.part == WallPart::upper ? "a ceiling spread over it, or a hall of mirrors"
                                                      : "a floor spread over it, or a hall of mirrors";
    return {.code = "missing-texture",
            .kind = FindingKind::error,
            .message = fmt::format("The {} of line {} has no {} texture between heights {:g} and {:g}. From sector {} "
                                   "the player will see {}. Give sidedef {} that texture.",
                                   side_name(wall.facing), number(wall.line), slot_name(wall.part), wall.span.bottom,
                                   wall.span.top, number(wall.near), look, number(wall.side)),
            .at = wall_centre(level, wall.line),
            .lines = {wall.line},
            .sectors = {wall.near},
            .sides = {wall.side}};
}

const char* excuse(Exposure exposure) {
    if (exposure == Exposure::cut_off) return "No player can see it; if one should, add the texture.";
    if (exposure == Exposure::behind_sky) return "The player will see sky there; for a wall, add the texture.";
    return "A slope or a height transfer may hide the gap; if it shows, add the texture.";
}

void check_missing(const Subject& subject, std::vector<ShownWall> walls, Findings& findings) {
    const Level& level = subject.level;
    // The first texture of TEXTURE1 is never drawn. On a step it is the usual way to say that none is wanted.
    std::vector<bool> is_null;
    for (const std::string& name : level.textures) is_null.push_back(subject.art.is_null_texture(name));
    for (ShownWall& wall : walls) {
        if (wall.part == WallPart::solid && is_null[number(wall.texture)]) wall.texture = TextureId::none;
    }
    const std::vector<ShownWall> bare = find_missing_textures(level, walls, subject.tricks);
    if (bare.empty()) return;

    const Onlooker onlooker(subject);
    std::map<std::pair<SectorId, Exposure>, std::vector<LineId>> harmless;
    for (const ShownWall& wall : bare) {
        const Exposure exposure = onlooker.exposure(wall);
        if (exposure == Exposure::in_view) {
            findings.push_back(bare_wall_in_view(level, wall));
        } else {
            note_line(harmless[{wall.near, exposure}], wall.line);
        }
    }
    for (const auto& [cause, lines] : harmless) {
        findings.push_back({.code = "missing-texture",
                            .message = fmt::format("A texture is missing from {} facing sector {}. {}",
                                                   first_of("line", number(lines[0]), lines.size()),
                                                   number(cause.first), excuse(cause.second)),
                            .at = wall_centre(level, lines[0]),
                            .lines = lines,
                            .sectors = {cause.first}});
    }
}

}  // namespace

void check_textures(const Subject& subject, Findings& findings) {
    std::vector<ShownWall> walls = find_shown_walls(subject.level, subject.regions);
    check_texture_names(subject, walls, findings);
    check_texture_looks(subject, walls, findings);
    check_missing(subject, std::move(walls), findings);
}

}  // namespace cleave
