#include "regions/shown_walls.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "level/sky.hpp"
#include "level/special_table.hpp"
#include "level/things.hpp"

namespace cleave {
namespace {

constexpr std::int32_t horizon = 9, plane_copy = 118, line_portal = 156, floor_3d = 160, plane_align = 181,
                       mirror = 182, transfer_heights = 209, quick_portal = 301;

// What control lines do to the sectors that have one tag.
struct Effects {
    std::optional<SectorId> heights_from;
    std::vector<HeightSpan> slabs;  // opaque ones, rising and apart
};

void join_touching(std::vector<HeightSpan>& spans) {
    std::ranges::sort(spans, {}, &HeightSpan::bottom);
    std::vector<HeightSpan> joined;
    for (const HeightSpan span : spans) {
        if (joined.empty() || joined.back().top < span.bottom) joined.push_back(span);
        joined.back().top = std::max(joined.back().top, span.top);
    }
    spans = std::move(joined);
}

std::map<std::int32_t, Effects> effects_by_tag(const Level& level) {
    std::map<std::int32_t, Effects> effects;
    for (const Line& line : level.lines) {
        const auto [special, args] = plain_special(level, line);
        const std::optional<SectorId> control = level.sector(line, Facing::front);
        if (!control || args[0] == 0) continue;
        if (special == transfer_heights) effects[args[0]].heights_from = control;
        if (special != floor_3d || (args[1] & 3) > 1 || args[3] < 255) continue;
        const bool has_high_byte = level.format == MapFormat::hexen && (args[1] & 8) == 0;
        const auto [bottom, top] = std::minmax(level.sectors[*control].floor, level.sectors[*control].ceiling);
        effects[args[0] + (has_high_byte ? 256 * args[4] : 0)].slabs.push_back({bottom, top});
    }
    for (auto& [tag, each] : effects) join_touching(each.slabs);
    return effects;
}

class WallFinder {
public:
    WallFinder(const Level& level, const Regions& regions)
        : level_(level), regions_(regions), effects_(effects_by_tag(level)), drawn_(level.sectors) {
        for (const std::string& name : level.textures) is_sky_.push_back(is_sky_flat(name, level.game));
        for (Sector& sector : drawn_.rows) {
            const auto found = effects_.find(sector.tag);
            if (found == effects_.end() || !found->second.heights_from) continue;
            sector.floor = level.sectors[*found->second.heights_from].floor;
            sector.ceiling = level.sectors[*found->second.heights_from].ceiling;
        }
    }

    void add(LineId id, Facing facing, std::vector<ShownWall>& found) const {
        const Line& line = level_.lines[id];
        const std::optional<SectorId> near = level_.sector(line, facing);
        if (!near || regions_.of_line[id].empty()) return;
        const std::optional<SectorId> far = level_.sector(line, opposite(facing));
        const Stretch& stretch = regions_.of_line[id].front();
        const RegionId region = regions_.beside(stretch, facing);
        const std::optional<SectorId> owner = regions_.regions[region].physical;
        const std::optional<SectorId> far_owner = regions_.regions[regions_.beside(stretch, opposite(facing))].physical;

        const Wall named = wall(line, facing, *near, far);
        const Wall owned = wall(line, facing, owner.value_or(*near), far && far_owner ? far_owner : far);
        for (const WallPart part : {WallPart::solid, WallPart::upper, WallPart::lower, WallPart::masked}) {
            const HeightSpan span = shown_span(named, part);
            if (span.empty()) continue;
            if (part != WallPart::masked && (shown_span(owned, part).empty() || is_replaced(line, part))) continue;
            if (is_inside_slab(named.near, span)) continue;
            found.push_back({id, facing, part, *line.side(facing), named.texture(part), span, region, *near, far});
        }
    }

private:
    [[nodiscard]] Wall wall(const Line& line, Facing facing, SectorId near, std::optional<SectorId> far) const {
        const auto has_sky = [&](SectorId sector) { return is_sky_[number(drawn_[sector].ceiling_flat)]; };
        return {line, level_.sides[*line.side(facing)], drawn_[near], far ? &drawn_[*far] : nullptr,
                far && has_sky(near) && has_sky(*far)};
    }

    static HeightSpan shown_span(const Wall& wall, WallPart part) {
        if (part == WallPart::upper && wall.between_skies) return {};
        if (part != WallPart::masked) return wall.span(part);
        if (wall.far == nullptr || wall.side.middle == TextureId::none) return {};
        return {std::max(wall.near.floor, wall.far->floor), std::min(wall.near.ceiling, wall.far->ceiling)};
    }

    [[nodiscard]] bool is_replaced(const Line& line, WallPart part) const {
        const auto [special, args] = plain_special(level_, line);
        if (special == horizon || special == mirror || special == line_portal || special == quick_portal) return true;
        if (special != plane_align || part == WallPart::solid) return false;
        const std::int32_t ceiling_side = args[1] != 0 ? args[1] : args[0] >> 2;
        return ((part == WallPart::lower ? args[0] : ceiling_side) & 3) != 0;
    }

    [[nodiscard]] bool is_inside_slab(const Sector& sector, HeightSpan span) const {
        const auto found = effects_.find(sector.tag);
        if (found == effects_.end()) return false;
        const auto slab = std::ranges::lower_bound(found->second.slabs, span.top, {}, &HeightSpan::top);
        return slab != found->second.slabs.end() && slab->bottom <= span.bottom;
    }

    const Level& level_;
    const Regions& regions_;
    std::map<std::int32_t, Effects> effects_;
    Table<SectorId, Sector> drawn_;
    std::vector<bool> is_sky_;
};

}  // namespace

std::vector<bool> reshaped_sectors(const Level& level, const Regions& regions) {
    const std::map<std::int32_t, Effects> effects = effects_by_tag(level);
    std::vector<bool> reshaped;
    for (const SectorId id : level.sectors.ids()) {
        const auto found = effects.find(level.sectors[id].tag);
        reshaped.push_back((found != effects.end() && found->second.heights_from) ||
                           level.sector_properties.real(id, "floorplane_c") ||
                           level.sector_properties.real(id, "ceilingplane_c"));
    }
    const auto mark = [&](std::optional<SectorId> sector) {
        if (sector) reshaped[number(*sector)] = true;
    };
    std::set<std::pair<Fixed, Fixed>> raised_points;
    for (const Thing& thing : level.things) {
        const ThingType* type = find_thing_type(thing.type, level.game);
        if (type == nullptr || !type->has(thing_traits::slopes)) continue;
        mark(regions.regions[regions.at(thing.at)].physical);
        raised_points.emplace(thing.at.x, thing.at.y);
    }
    const auto has_height = [&](VertexId id) {
        return level.vertex_properties.real(id, "zfloor") || level.vertex_properties.real(id, "zceiling") ||
               raised_points.contains({level.vertices[id].x, level.vertices[id].y});
    };
    for (const Line& line : level.lines) {
        const auto [special, args] = plain_special(level, line);
        const bool both = special == plane_copy || has_height(line.from) || has_height(line.to);
        const std::int32_t sloped_sides = special == plane_align ? args[0] | args[0] >> 2 | args[1] : 0;
        if (both || (sloped_sides & 1) != 0) mark(level.sector(line, Facing::front));
        if (both || (sloped_sides & 2) != 0) mark(level.sector(line, Facing::back));
    }
    return reshaped;
}

std::vector<ShownWall> find_shown_walls(const Level& level, const Regions& regions) {
    const WallFinder finder(level, regions);
    std::vector<ShownWall> found;
    found.reserve(level.sides.size());
    for (const LineId id : level.lines.ids()) {
        for (const Facing facing : both_facings) finder.add(id, facing, found);
    }
    return found;
}

}  // namespace cleave
