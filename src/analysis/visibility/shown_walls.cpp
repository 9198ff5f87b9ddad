#include "analysis/visibility/shown_walls.hpp"

#include <algorithm>

#include "analysis/regions/sector_at.hpp"
#include "analysis/sectors/resolved_sectors.hpp"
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
std::vector<HeightSpan> opaque_spans(const Level& level, const ResolvedSector& sector) {
    std::vector<HeightSpan> spans;
    for (const ResolvedFloor3D& floor : sector.floors_3d) {
        if (!floor.rule.is_solid || floor.rule.is_thin || floor.rule.opacity < 1) continue;
        const Sector& control = level.sectors[floor.rule.control_sector];
        const auto [bottom, top] = std::minmax(control.floor, control.ceiling);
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
        : level_(level), regions_(regions), resolved_(resolve_sectors(level, find_planes(level, regions))) {
        for (const ResolvedSector& sector : resolved_.sectors) opaque_.add(opaque_spans(level, sector));
        for (const auto& planes : resolved_.planes)
            has_slopes_ |= !planes.floor.is_level() || !planes.ceiling.is_level();
    }

    // A quick test that passes every side on which `add` finds a wanted texture.
    [[nodiscard]] bool may_show(const Line& line, Facing facing,
                                const Table<TextureId, std::uint8_t>& is_wanted) const {
        const std::optional<SideId>& own = facing == Facing::front ? line.front : line.back;
        if (!own) return false;
        const Side& side = level_.sides[*own];
        const std::optional<SectorId>& far = level_.sector(line, opposite(facing));
        if (!side.sector || !far) return is_wanted[side.middle] != 0;
        if (side.middle != TextureId::none && is_wanted[side.middle] != 0) return true;
        if (has_slopes_) return (is_wanted[side.upper] | is_wanted[side.lower]) != 0;
        const Sector &here = resolved_.sectors[*side.sector].plain, &there = resolved_.sectors[*far].plain;
        return ((is_wanted[side.upper] & unsigned{there.ceiling < here.ceiling}) |
                (is_wanted[side.lower] & unsigned{there.floor > here.floor})) != 0;
    }

    void add(LineId id, Facing facing, std::vector<ShownWall>& found) const {
        const Line& line = level_.lines[id];
        const std::optional<SectorId> near = level_.sector(line, facing);
        if (!near || regions_.of_line[id].empty()) return;
        const std::optional<SectorId> far = level_.sector(line, opposite(facing));
        const LineSpan& line_span = regions_.of_line[id].front();
        const RegionId region = regions_.beside(line_span, facing);
        const std::optional<SectorId> owner = regions_.regions[region].physical;
        const std::optional<SectorId> far_owner =
            regions_.regions[regions_.beside(line_span, opposite(facing))].physical;

        const Wall named = wall(line, facing, *near, far);
        const Wall owned = wall(line, facing, owner.value_or(*near), far && far_owner ? far_owner : far);
        for (const WallPart part : {WallPart::solid, WallPart::upper, WallPart::lower, WallPart::masked}) {
            const std::optional<HeightSpan> sloped = far ? sloped_span(named, part, *near, *far) : std::nullopt;
            const HeightSpan span = sloped ? *sloped : shown_span(named, part);
            if (span.empty()) continue;
            const bool is_owned = sloped ? owner == near && far_owner == far : !shown_span(owned, part).empty();
            if (part != WallPart::masked && (!is_owned || is_replaced(line))) continue;
            if (is_inside_3d_floor(*near, span)) continue;
            found.push_back({id, facing, part, *line.side(facing), named.texture(part), span, region, *near, far,
                             sloped.has_value()});
        }
    }

private:
    [[nodiscard]] Wall wall(const Line& line, Facing facing, SectorId near, std::optional<SectorId> far) const {
        const Table<SectorId, ResolvedSector>& sectors = resolved_.sectors;
        return {line, level_.sides[*line.side(facing)], sectors[near].plain, far ? &sectors[*far].plain : nullptr,
                far && sectors[near].has_sky && sectors[*far].has_sky};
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
        const Plane& below = is_lower ? resolved_.planes[near].floor : resolved_.planes[far].ceiling;
        const Plane& above = is_lower ? resolved_.planes[far].floor : resolved_.planes[near].ceiling;
        if (below.is_level() && above.is_level()) return std::nullopt;
        const FixedPoint from = level_.vertices[wall.line.from];
        const FixedPoint to = level_.vertices[wall.line.to];
        if (span_between(resolved_.planes[near].floor, resolved_.planes[near].ceiling, from, to).empty())
            return HeightSpan{};
        return span_between(below, above, from, to);
    }

    [[nodiscard]] bool is_replaced(const Line& line) const {
        const std::int32_t special = drawn_special(level_, line).number;
        return special == zdoom::Line_Horizon || special == zdoom::Line_Mirror || special == zdoom::Line_SetPortal ||
               special == zdoom::Line_QuickPortal;
    }

    [[nodiscard]] bool is_inside_3d_floor(SectorId sector, HeightSpan span) const {
        const auto solid = std::ranges::lower_bound(opaque_[sector], span.top, {}, &HeightSpan::top);
        return solid != opaque_[sector].end() && solid->bottom <= span.bottom;
    }

    const Level& level_;
    const Regions& regions_;
    ResolvedSectors resolved_;
    Table<SectorId, std::vector<HeightSpan>> opaque_;
    bool has_slopes_ = false;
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

std::vector<ShownWall> find_shown_walls(const Level& level, const Regions& regions,
                                        const Table<TextureId, std::uint8_t>& is_wanted) {
    const WallFinder finder(level, regions);
    std::vector<ShownWall> found;
    for (const LineId id : level.lines.ids()) {
        for (const Facing facing : both_facings) {
            if (finder.may_show(level.lines[id], facing, is_wanted)) finder.add(id, facing, found);
        }
    }
    std::erase_if(found, [&](const ShownWall& wall) { return is_wanted[wall.texture] == 0; });
    return found;
}

}  // namespace cleave::detail::inline analysis
