#include "check/textures/floor_3d_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "analysis/regions/sector_at.hpp"
#include "analysis/sectors/transfers.hpp"
#include "base/sort_distinct.hpp"
#include "check/phrases.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

struct BareSides {
    Floor3D::Sides source{};
    std::vector<LineId> lines;
    std::vector<SideId> sides;  // those that need the texture
    std::vector<SectorId> sectors;
};

// `side` is the one that faces away from the 3D floor.
TextureId floor_3d_side_texture(const Floor3D& floor, const Side& side) {
    if (floor.sides == Floor3D::Sides::own) return floor.side.middle;
    return floor.sides == Floor3D::Sides::upper ? side.upper : side.lower;
}

// Water and haze are often given only a surface.
bool needs_side_texture(const Floor3D& floor) {
    return floor.has_sides() && !floor.is_thin && (floor.is_solid || !floor.is_see_through());
}

class BareSideFinder {
public:
    BareSideFinder(const CheckContext& context, const Transfers& transfers)
        : context_(context), transfers_(transfers), planes_(find_planes(context.level, context.regions)) {}

    void add(LineId id, Facing facing, std::map<LineId, BareSides>& by_control_line) const {
        const Level& level = context_.level;
        const Line& line = level.lines[id];
        const std::optional<SideId> side = line.side(facing);
        const std::optional<SectorId> near = level.sector(line, facing), far = level.sector(line, opposite(facing));
        // A middle texture is another way to cover the side.
        if (!side || !near || !far || near == far || level.sides[*side].middle != TextureId::none) return;
        const Border border{level.sides[*side], *near, *far};
        const FixedPoint from = level.vertices[line.from], to = level.vertices[line.to];
        for (const Floor3D& floor : transfers_.sectors[*far].floors_3d) {
            if (!needs_side_texture(floor) || floor_3d_side_texture(floor, border.side) != TextureId::none) continue;
            const auto shows_at = [&](FixedPoint at) { return is_uncovered(floor, border, at); };
            if (!std::ranges::any_of(std::array{from, midpoint(from, to), to}, shows_at) || !is_seen(id, facing))
                continue;
            BareSides& bare = by_control_line[floor.control_line];
            bare.source = floor.sides;
            append_once(bare.lines, id);
            append_once(bare.sides, floor.sides == Floor3D::Sides::own
                                        ? level.lines[floor.control_line].front.value_or(*side)
                                        : *side);
            bare.sectors.push_back(*far);
        }
    }

private:
    // A side of a line, the sector that it faces, and the one behind it.
    struct Border {
        const Side& side;
        SectorId near, far;
    };

    [[nodiscard]] HeightSpan span_of(const Floor3D& floor, FixedPoint at) const {
        const Planes& control = planes_[floor.control_sector];
        const double lower = control.floor.at(at), upper = control.ceiling.at(at);
        if (floor.is_upside_down) return {.bottom = upper, .top = lower};
        return {.bottom = floor.is_thin ? upper : lower, .top = upper};
    }

    // What the 3D floors in front hide, and what others behind the line give a texture to.
    [[nodiscard]] std::vector<HeightSpan> covers(const Floor3D& floor, const Border& border, FixedPoint at) const {
        std::vector<HeightSpan> spans;
        for (const Floor3D& other : transfers_.sectors[border.near].floors_3d) {
            if (other.has_sides() && (!other.is_see_through() || floor.is_see_through()))
                spans.push_back(span_of(other, at));
        }
        for (const Floor3D& other : transfers_.sectors[border.far].floors_3d) {
            if (other.has_sides() && !other.is_see_through() &&
                floor_3d_side_texture(other, border.side) != TextureId::none)
                spans.push_back(span_of(other, at));
        }
        std::ranges::sort(spans, {}, &HeightSpan::bottom);
        return spans;
    }

    [[nodiscard]] bool is_uncovered(const Floor3D& floor, const Border& border, FixedPoint at) const {
        constexpr double least_height = 1;  // slopes that are meant to meet seldom do so exactly
        const Planes &near = planes_[border.near], &far = planes_[border.far];
        const HeightSpan own = span_of(floor, at);
        double bottom = std::max({own.bottom, near.floor.at(at), far.floor.at(at)});
        const double top = std::min({own.top, near.ceiling.at(at), far.ceiling.at(at)});
        for (const HeightSpan cover : covers(floor, border, at)) {
            if (cover.bottom - bottom >= least_height) break;
            bottom = std::max(bottom, cover.top);
        }
        return top - bottom >= least_height;
    }

    [[nodiscard]] bool is_seen(LineId id, Facing facing) const {
        return std::ranges::any_of(context_.regions.of_line[id], [&](const LineSpan& span) {
            return context_.reach().regions[context_.regions.beside(span, facing)] != Access::none;
        });
    }

    const CheckContext& context_;
    const Transfers& transfers_;
    SectorPlanes planes_;
};

Finding bare_sides_finding(const Level& level, LineId control, BareSides bare) {
    sort_distinct(bare.sectors);
    const char* part = std::array{"a middle", "an upper", "a lower"}[number(bare.source)];
    return {
        .code = "missing-texture",
        .message = fmt::format("The 3D floor of control line {} has no texture on its side along {}, so the "
                               "player will see through it. Give {} {} texture.",
                               number(control), listed(bare.lines), listed("sidedef", "sidedefs", bare.sides), part),
        .at = midpoint(level, bare.lines.front()),
        .lines = bare.lines,
        .sectors = bare.sectors,
        .sides = bare.sides};
}

}  // namespace

void check_floor_3d_sides(const CheckContext& context, Findings& findings) {
    if (context.target_or(Target::zdoom) != Target::zdoom) return;
    const Level& level = context.level;
    const Transfers transfers = find_transfers(level);
    if (std::ranges::all_of(transfers.sectors, [](const SectorTransfers& each) { return each.floors_3d.empty(); }))
        return;
    const BareSideFinder finder(context, transfers);
    std::map<LineId, BareSides> by_control_line;
    for (const LineId id : level.lines.ids()) {
        for (const Facing facing : both_facings) finder.add(id, facing, by_control_line);
    }
    for (auto& [control, bare] : by_control_line)
        findings.push_back(bare_sides_finding(level, control, std::move(bare)));
}

}  // namespace cleave::detail::inline check
