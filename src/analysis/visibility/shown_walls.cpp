#include "analysis/visibility/shown_walls.hpp"

#include <algorithm>

#include "analysis/regions/sector_at.hpp"
#include "analysis/sectors/transfers.hpp"
#include "game/maps/sky.hpp"
#include "level/line_ids.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline analysis {
namespace {

void join_touching(std::vector<HeightSpan>& spans) {
    std::ranges::sort(spans, {}, &HeightSpan::bottom);
    std::vector<HeightSpan> joined;
    for (const HeightSpan span : spans) {
        if (joined.empty() || joined.back().top < span.bottom) joined.push_back(span);
        joined.back().top = std::max(joined.back().top, span.top);
    }
    spans = std::move(joined);
}

// Rising and apart.
std::vector<HeightSpan> opaque_spans(const Level& level, const std::vector<Floor3D>& floors_3d) {
    std::vector<HeightSpan> spans;
    for (const Floor3D& slab : floors_3d) {
        if (!slab.is_solid || slab.is_thin || slab.opacity < 1) continue;
        const auto [bottom, top] =
            std::minmax(level.sectors[slab.control_sector].floor, level.sectors[slab.control_sector].ceiling);
        spans.push_back({bottom, top});
    }
    join_touching(spans);
    return spans;
}

// All that a step covers between two planes. Slopes that are meant to meet miss each other by rounding.
HeightSpan span_between(const Plane& below, const Plane& above, FixedPoint from, FixedPoint to) {
    constexpr double least_gap = 1;
    if (std::max(above.at(from) - below.at(from), above.at(to) - below.at(to)) < least_gap) return {};
    return {std::min(below.at(from), below.at(to)), std::max(above.at(from), above.at(to))};
}

class WallFinder {
public:
    WallFinder(const Level& level, const Regions& regions)
        : level_(level), regions_(regions), drawn_(level.sectors), planes_(find_planes(level, regions)) {
        for (const std::string& name : level.textures) is_sky_.push_back(is_sky_flat(name, level.game));
        const Transfers transfers = find_transfers(level);
        for (const SectorTransfers& given : transfers.sectors) {
            Sector& sector = drawn_[slabs_.add(opaque_spans(level, given.floors_3d))];
            if (!given.heights) continue;
            sector.floor = level.sectors[given.heights->control].floor;
            if (!given.heights->floor_only) sector.ceiling = level.sectors[given.heights->control].ceiling;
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
            const std::optional<HeightSpan> sloped = far ? sloped_span(named, part, *near, *far) : std::nullopt;
            const HeightSpan span = sloped ? *sloped : shown_span(named, part);
            if (span.empty()) continue;
            const bool is_owned = sloped ? owner == near && far_owner == far : !shown_span(owned, part).empty();
            if (part != WallPart::masked && (!is_owned || is_replaced(line))) continue;
            if (is_inside_slab(*near, span)) continue;
            found.push_back({id, facing, part, *line.side(facing), named.texture(part), span, region, *near, far,
                             sloped.has_value()});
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

    // Nothing unless the part is a step with a slope on either side.
    [[nodiscard]] std::optional<HeightSpan> sloped_span(const Wall& wall, WallPart part, SectorId near,
                                                        SectorId far) const {
        const bool is_lower = part == WallPart::lower;
        if (!is_lower && (part != WallPart::upper || wall.between_skies)) return std::nullopt;
        const Plane& below = is_lower ? planes_[near].floor : planes_[far].ceiling;
        const Plane& above = is_lower ? planes_[far].floor : planes_[near].ceiling;
        if (below.is_level() && above.is_level()) return std::nullopt;
        const FixedPoint from = level_.vertices[wall.line.from];
        const FixedPoint to = level_.vertices[wall.line.to];
        if (span_between(planes_[near].floor, planes_[near].ceiling, from, to).empty()) return HeightSpan{};
        return span_between(below, above, from, to);
    }

    [[nodiscard]] bool is_replaced(const Line& line) const {
        const std::int32_t special = hexen_style_special(level_, line).number;
        return special == zdoom::Line_Horizon || special == zdoom::Line_Mirror || special == zdoom::Line_SetPortal ||
               special == zdoom::Line_QuickPortal;
    }

    [[nodiscard]] bool is_inside_slab(SectorId sector, HeightSpan span) const {
        const auto slab = std::ranges::lower_bound(slabs_[sector], span.top, {}, &HeightSpan::top);
        return slab != slabs_[sector].end() && slab->bottom <= span.bottom;
    }

    const Level& level_;
    const Regions& regions_;
    Table<SectorId, std::vector<HeightSpan>> slabs_;
    Table<SectorId, Sector> drawn_;
    SectorPlanes planes_;
    std::vector<bool> is_sky_;
};

}  // namespace

std::vector<ShownWall> find_shown_walls(const Level& level, const Regions& regions) {
    const WallFinder finder(level, regions);
    std::vector<ShownWall> found;
    found.reserve(level.sides.size());
    for (const LineId id : level.lines.ids()) {
        for (const Facing facing : both_facings) finder.add(id, facing, found);
    }
    return found;
}

}  // namespace cleave::detail::inline analysis
