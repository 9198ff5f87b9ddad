#include "analysis/sectors/transfers.hpp"

#include <fmt/core.h>

#include <algorithm>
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

Floor3D floor_3d_of(const Level& level, LineId control, SectorId control_sector, const SpecialArgs& args) {
    constexpr std::int32_t upside_down = 0, swimmable = 2, inside_too = 4;
    constexpr std::int32_t no_light = 1, light_inside = 2, fog = 4, thin = 8, upper = 16, lower = 32;
    const std::int32_t type = args[1] & 3;
    const auto has = [&](std::int32_t flag) { return (args[2] & flag) != 0; };
    Floor3D floor{.control_line = control,
                  .control_sector = control_sector,
                  .side = level.sides[*level.lines[control].front],
                  .opacity = has(fog) ? 0 : opacity_of(args[3]),
                  .is_solid = type < swimmable,
                  .is_upside_down = type == upside_down,
                  .is_thin = has(thin),
                  .is_seen_from_inside = type == swimmable || (args[1] & inside_too) != 0};
    if (floor.is_upside_down) floor.opacity = 1;
    if (has(light_inside) || has(fog)) floor.shade = Floor3D::Shade::inside;
    if (has(no_light)) floor.shade = Floor3D::Shade::none;
    if (has(lower)) floor.sides = Floor3D::Sides::lower;
    if (has(upper)) floor.sides = Floor3D::Sides::upper;
    return floor;
}

void transfer(const Level& level, LineId id, const HexenStyleSpecial& special, SectorId target, SectorTransfers& to) {
    constexpr std::int32_t floor_only = 2, is_clipped = 4, not_drawn = 16;
    const Line& line = level.lines[id];
    const SectorId control = *level.sector(line, Facing::front);
    const auto has = [&](std::int32_t flag) { return (special.args[1] & flag) != 0; };
    if (special.number == zdoom::Transfer_FloorLight) to.floor_light = control;
    if (special.number == zdoom::Transfer_CeilingLight) to.ceiling_light = control;
    if (special.number == zdoom::Static_Init) to.sky = level.sides[*line.front].upper;
    if (special.number == zdoom::Transfer_Heights && !has(not_drawn))
        to.heights = {control, has(floor_only), has(is_clipped)};
    if (special.number != zdoom::Sector_Set3DFloor) return;
    if (to.floors_3d.size() == Transfers::max_floors_3d) {
        throw Error(level.origin,
                    fmt::format("sector {} has more than {} 3D floors", number(target), Transfers::max_floors_3d));
    }
    to.floors_3d.push_back(floor_3d_of(level, id, control, special.args));
}

bool is_transfer(const HexenStyleSpecial& special) {
    if (special.number == zdoom::Static_Init) return special.args[1] == zdoom::init_sky;
    return is_any_of(special.number, {zdoom::Sector_Set3DFloor, zdoom::TranslucentLine, zdoom::Transfer_Heights,
                                      zdoom::Transfer_FloorLight, zdoom::Transfer_CeilingLight});
}

std::int32_t tag_of(const Level& level, const Line& line, const HexenStyleSpecial& special) {
    const bool may_have_high_byte = special.number == zdoom::Sector_Set3DFloor;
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
        const HexenStyleSpecial special = hexen_style_special(level, level.lines[id]);
        if (is_transfer(special) && level.sector(level.lines[id], Facing::front)) controls.emplace_back(id, special);
    }
    if (controls.empty()) return found;

    const SectorIndex index(level);
    std::set<std::int32_t> faded;  // every line of a group may have the special
    for (const auto& [id, special] : controls) {
        const std::int32_t tag = tag_of(level, level.lines[id], special);
        if (special.number != zdoom::TranslucentLine) {
            for (const SectorId sector : index.tagged(tag)) transfer(level, id, special, sector, found.sectors[sector]);
            continue;
        }
        if (tag == 0 || level.lines[id].tag == tag) found.opacity[id] = opacity_of(special.args[1]);
        if (!faded.insert(tag).second) continue;
        for (const LineId line : index.lines_with_id(tag)) found.opacity[line] = opacity_of(special.args[1]);
    }
    return found;
}

}  // namespace cleave::detail::inline analysis
