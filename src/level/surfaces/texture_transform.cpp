#include "level/surfaces/texture_transform.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geom/trigonometry.hpp"
#include "geom/vec2.hpp"
#include "level/line_keys.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline level {
namespace {

// Larger numbers show nothing, and would overflow a model's texture coordinates.
double clamped(std::optional<double> value) {
    constexpr double largest = 1e6;
    return std::clamp(value.value_or(0), -largest, largest);
}

double scale_of(std::optional<double> value) {
    constexpr double smallest = 1e-6;
    return std::abs(clamped(value)) < smallest ? 1 : clamped(value);
}

// Between the two extremes of fake contrast by the wall's direction.
int smooth_contrast(Vertex from, Vertex to) {
    const double turn =
        trig::atan2(std::abs(to_units(to.y) - to_units(from.y)), std::abs(to_units(to.x) - to_units(from.x)));
    return static_cast<int>(
        std::lround(std::lerp(fake_contrast({}, {1, 0}), fake_contrast({}, {0, 1}), 2 * turn / std::numbers::pi)));
}

int contrast_of(const Level& level, const MapRules& rules, const Line& line, std::optional<SideId> side) {
    // Hexen has none, but ZDoom gives it to a map that MAPINFO names in ZDoom's way.
    if (rules.contrast == FakeContrast::even || rules.is_numbered.value_or(level.game == Game::hexen)) return 0;
    const auto has = [&](std::string_view key) {
        return side && !level.side_properties.list.empty() && level.side_properties.flag(*side, key);
    };
    if (has("nofakecontrast")) return 0;
    const Vertex from = level.vertices[line.from], to = level.vertices[line.to];
    return rules.contrast == FakeContrast::smooth || has("smoothlighting") ? smooth_contrast(from, to)
                                                                           : fake_contrast(from, to);
}

double stretch_of(const Level& level, const Line& line) {
    if (level.specials != SpecialStyle::hexen || (level.game == Game::hexen && level.format == MapFormat::hexen))
        return 1;
    const double length = line_length(level, line);
    return length == 0 ? 1 : std::round(length) / length;
}

WallSkew skew_of(std::optional<std::int64_t> value) {
    const bool is_known = value && *value > 0 && *value <= number(WallSkew::far_ceiling);
    return is_known ? static_cast<WallSkew>(*value) : WallSkew::none;
}

struct PartKeys {
    std::string_view offset_x, offset_y, scale_x, scale_y, light, absolute, skew;
};
constexpr PartKeys top_keys{"offsetx_top", "offsety_top",       "scalex_top", "scaley_top",
                            "light_top",   "lightabsolute_top", "skew_top"};
constexpr PartKeys middle_keys{"offsetx_mid", "offsety_mid",       "scalex_mid", "scaley_mid",
                               "light_mid",   "lightabsolute_mid", "skew_middle"};
constexpr PartKeys bottom_keys{"offsetx_bottom", "offsety_bottom",       "scalex_bottom", "scaley_bottom",
                               "light_bottom",   "lightabsolute_bottom", "skew_bottom"};

const PartKeys& keys_of(WallPart part) {
    return part == WallPart::upper ? top_keys : part == WallPart::lower ? bottom_keys : middle_keys;
}

LightOffset side_light_offset(const Properties<SideId>& keys, SideId side, const PartKeys& part, int contrast) {
    const int own = static_cast<int>(clamped(keys.real(side, part.light))) + contrast;
    if (keys.flag(side, part.absolute)) return {own, true};
    return {own + static_cast<int>(clamped(keys.real(side, "light"))), keys.flag(side, "lightabsolute")};
}

}  // namespace

FlatMapping flat_mapping(const Level& level, SectorId sector, SectorPlane plane) {
    if (level.sector_properties.list.empty()) return {};
    const auto key = [&](std::string_view of_floor, std::string_view of_ceiling) {
        return level.sector_properties.real(sector, plane == SectorPlane::floor ? of_floor : of_ceiling);
    };
    const double turn = radians(clamped(key("rotationfloor", "rotationceiling")));
    return {trig::cos(turn),
            trig::sin(turn),
            clamped(key("xpanningfloor", "xpanningceiling")),
            clamped(key("ypanningfloor", "ypanningceiling")),
            scale_of(key("xscalefloor", "xscaleceiling")),
            scale_of(key("yscalefloor", "yscaleceiling"))};
}

Light sector_light(const Level& level, SectorId sector) {
    const std::int64_t colour = level.sector_properties.integer(sector, "lightcolor").value_or(Light::white);
    return {std::clamp(level.sectors[sector].light, -0x8000, 0x7FFF),
            static_cast<std::uint32_t>(colour) & Light::white};
}

LightOffset plane_light_offset(const Level& level, SectorId sector, SectorPlane plane) {
    if (level.sector_properties.list.empty()) return {};
    const bool is_floor = plane == SectorPlane::floor;
    return {static_cast<int>(clamped(level.sector_properties.real(sector, is_floor ? "lightfloor" : "lightceiling"))),
            level.sector_properties.flag(sector, is_floor ? "lightfloorabsolute" : "lightceilingabsolute")};
}

WallScale wall_scale(const Level& level, SideId side, WallPart part) {
    if (level.side_properties.list.empty()) return {};
    return {scale_of(level.side_properties.real(side, keys_of(part).scale_x)),
            scale_of(level.side_properties.real(side, keys_of(part).scale_y))};
}

WallTransform wall_transform(const Level& level, const MapRules& rules, LineId line, std::optional<SideId> side,
                             WallPart part) {
    WallTransform transform{.stretch = stretch_of(level, level.lines[line]),
                            .forces_world_panning = rules.forces_world_panning,
                            .light_offset = {contrast_of(level, rules, level.lines[line], side)}};
    if (!side) return transform;
    transform.offset_x = level.sides[*side].offset_x;
    transform.offset_y = level.sides[*side].offset_y;
    const Properties<SideId>& keys = level.side_properties;
    if (part == WallPart::masked) {
        const auto has = [&](std::string_view key) { return line_has(level, line, key) || keys.flag(*side, key); };
        transform.wraps = rules.wraps_middles || has("wrapmidtex");
        transform.is_clipped = rules.clips_middles || has("clipmidtex");
    }
    if (keys.list.empty()) return transform;

    const PartKeys& names = keys_of(part);
    transform.offset_x += clamped(keys.real(*side, names.offset_x));
    transform.offset_y += clamped(keys.real(*side, names.offset_y));
    const WallScale scale = wall_scale(level, *side, part);
    transform.scale_x = scale.x;
    transform.scale_y = scale.y;
    transform.skew = skew_of(keys.integer(*side, names.skew));
    transform.light_offset = side_light_offset(keys, *side, names, transform.light_offset.amount);
    return transform;
}

}  // namespace cleave::detail::inline level
