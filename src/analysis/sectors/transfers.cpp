#include "analysis/sectors/transfers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "analysis/sectors/sector_index.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline analysis {
namespace {

float opacity_of(std::int32_t byte) {
    return static_cast<float>(std::clamp(byte, 0, 255)) / 255;
}

float own_opacity(const Level& level, LineId id) {
    if (!level.line_properties.list.empty()) {
        if (const auto alpha = level.line_properties.real(id, "alpha"))
            return static_cast<float>(std::clamp(*alpha, 0., 1.));
    }
    if (level.lines[id].has(LineFlag::translucent)) return 0.75F;
    return level.lines[id].has(LineFlag::transparent) ? 0.25F : 1;
}

// Vavoom's kind, which a second line of the control sector may make translucent or liquid.
void make_vavoom_floor(const Level& level, const SectorIndex& index, Floor3D& floor) {
    constexpr std::int32_t not_solid = 1, percent = 100;
    floor.is_upside_down = true;
    for (const LineId id : index.lines_of(floor.control_sector)) {
        const Line& line = level.lines[id];
        if (line.special != zdoom::Sector_SetContents || level.sector(line, Facing::front) != floor.control_sector)
            continue;
        floor.opacity = static_cast<double>(std::clamp(line.args[1], 0, percent)) / percent;
        floor.is_translucent = floor.opacity < 1;
        floor.is_solid = (line.args[2] & not_solid) == 0;
        floor.is_swimmable = floor.is_seen_from_inside = line.args[0] != 0;
        return;
    }
}

// An upper texture such as "#128" takes the place of an alpha that is not full.
std::int32_t floor_3d_alpha(const Level& level, const Side& side, std::int32_t alpha) {
    const std::string& name = level.textures[side.upper];
    std::int32_t named = 0;
    if (name.starts_with('#')) std::from_chars(name.data() + 1, name.data() + name.size(), named);
    return named > 0 && alpha < 255 ? named : alpha;
}

void read_floor_3d_flags(std::int32_t type, std::int32_t flags, Floor3D& floor) {
    constexpr std::int32_t solid = 1, swimmable = 2, inside_too = 4;
    constexpr std::int32_t no_light = 1, light_inside = 2, fog = 4, thin = 8, upper = 16, lower = 32, additive = 64,
                           resets_light = 1024;
    const auto has = [&](std::int32_t flag) { return (flags & flag) != 0; };
    floor.is_solid = (type & 3) == solid;
    floor.is_swimmable = (type & 3) == swimmable;
    floor.is_seen_from_inside = floor.is_swimmable || (type & inside_too) != 0;
    floor.is_translucent = floor.opacity < 1 || has(additive);
    floor.is_thin = has(thin);
    floor.resets_light = has(resets_light);
    if (has(fog)) floor.opacity = 0;
    if (has(light_inside)) floor.shade = Floor3D::Shade::inside;
    if (has(no_light)) floor.shade = Floor3D::Shade::none;
    if (has(lower)) floor.sides = Floor3D::Sides::lower;
    if (has(upper)) floor.sides = Floor3D::Sides::upper;
}

Floor3D floor_3d_of(const Level& level, const SectorIndex& index, LineId control, const HexenStyleSpecial& special) {
    constexpr std::int32_t vavoom = 0, floor_only = 4;
    constexpr std::int32_t light_inside = 1, light_resets = 2;
    const Side& side = level.sides[*level.lines[control].front];
    Floor3D floor{.control_line = control, .control_sector = *side.sector, .side = side};
    const std::int32_t type = special.args[1] & ~zdoom::floor_3d_has_id;
    if (special.number == zdoom::ExtraFloor_LightOnly) {
        floor.opacity = 0;
        floor.is_solid = false;
        floor.resets_light = special.args[1] == light_resets;
        if (special.args[1] == light_inside) floor.shade = Floor3D::Shade::inside;
    } else if (type == vavoom) {
        make_vavoom_floor(level, index, floor);
    } else if (type == floor_only) {
        floor.is_floor_only = floor.is_upside_down = floor.is_thin = true;
        floor.is_solid = false;
        floor.shade = Floor3D::Shade::none;
    } else {
        floor.opacity = opacity_of(floor_3d_alpha(level, side, special.args[3]));
        read_floor_3d_flags(type, special.args[2], floor);
    }
    return floor;
}

bool is_floor_3d(const HexenStyleSpecial& special) {
    return special.number == zdoom::Sector_Set3DFloor || special.number == zdoom::ExtraFloor_LightOnly;
}

// A control sector gives a sector at most one.
void add_floor_3d(const Level& level, const Floor3D& floor, SectorId target, std::vector<Floor3D>& floors) {
    if (std::ranges::find(floors, floor.control_sector, &Floor3D::control_sector) != floors.end()) return;
    if (floors.size() == Transfers::max_floors_3d) {
        throw Error(level.origin,
                    fmt::format("sector {} has more than {} 3D floors", number(target), Transfers::max_floors_3d));
    }
    floors.push_back(floor);
}

void transfer(const Level& level, LineId id, const HexenStyleSpecial& special, SectorTransfers& to) {
    constexpr std::int32_t floor_only = 2, is_clipped = 4, not_drawn = 16, keeps_light = 32;
    const Line& line = level.lines[id];
    const SectorId control = *level.sector(line, Facing::front);
    const auto has = [&](std::int32_t flag) { return (special.args[1] & flag) != 0; };
    if (special.number == zdoom::Transfer_FloorLight) to.floor_light = control;
    if (special.number == zdoom::Transfer_CeilingLight) to.ceiling_light = control;
    if (special.number == zdoom::Static_Init) to.sky = level.sides[*line.front].upper;
    if (special.number != zdoom::Transfer_Heights || has(not_drawn)) return;
    const bool is_booms = level.specials == SpecialStyle::doom && hexen_style_special(level, line).number != 0;
    to.heights = {control, has(floor_only), has(is_clipped), has(keeps_light), is_booms};
}

bool is_transfer(const HexenStyleSpecial& special) {
    if (special.number == zdoom::Static_Init) return special.args[1] == zdoom::init_sky;
    return is_floor_3d(special) ||
           is_any_of(special.number, {zdoom::TranslucentLine, zdoom::Transfer_Heights, zdoom::Transfer_FloorLight,
                                      zdoom::Transfer_CeilingLight});
}

std::int32_t tag_of(const Level& level, const Line& line, const HexenStyleSpecial& special) {
    const bool may_have_high_byte = level.specials == SpecialStyle::hexen && special.number == zdoom::Sector_Set3DFloor;
    return may_have_high_byte ? special_of(level, line).value_or(LineSpecial{}).tag : special.args[0];
}

}  // namespace

Transfers find_transfers(const Level& level) {
    Transfers found;
    found.sectors.rows.resize(level.sectors.size());
    found.opacity.rows.reserve(level.lines.size());
    std::vector<std::pair<LineId, HexenStyleSpecial>> controls;
    for (const LineId id : level.lines.ids()) {
        found.opacity.add(own_opacity(level, id));
        if (level.lines[id].special == 0) continue;
        const HexenStyleSpecial special = drawn_special(level, level.lines[id]);
        if (is_transfer(special) && level.sector(level.lines[id], Facing::front)) controls.emplace_back(id, special);
    }
    if (controls.empty()) return found;

    const SectorIndex index(level);
    std::set<std::int32_t> faded;  // every line of a group may have the special
    for (const auto& [id, special] : controls) {
        const std::int32_t tag = tag_of(level, level.lines[id], special);
        if (is_floor_3d(special)) {
            const Floor3D floor = floor_3d_of(level, index, id, special);
            for (const SectorId sector : index.tagged(tag))
                add_floor_3d(level, floor, sector, found.sectors[sector].floors_3d);
            continue;
        }
        if (special.number != zdoom::TranslucentLine) {
            for (const SectorId sector : index.tagged(tag)) transfer(level, id, special, found.sectors[sector]);
            continue;
        }
        if (tag == 0 || level.lines[id].tag == tag) found.opacity[id] = opacity_of(special.args[1]);
        if (!faded.insert(tag).second) continue;
        for (const LineId line : index.lines_with_id(tag)) found.opacity[line] = opacity_of(special.args[1]);
    }
    return found;
}

}  // namespace cleave::detail::inline analysis
