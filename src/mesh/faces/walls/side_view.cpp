#include "mesh/faces/walls/side_view.hpp"

#include "level/lines.hpp"

namespace cleave::detail::inline mesh {

bool SideView::ends_sky() const {
    const Sector& here = near->plain;
    const Sector& there = far->plain;
    if (context.level.specials == SpecialStyle::hexen && context.level.game != Game::hexen)
        return there.ceiling <= there.floor;
    return here.light != there.light || there.ceiling <= here.floor || there.floor >= here.ceiling;
}

Wall SideView::wall() const {
    static constexpr Side blank;
    const std::optional<SideId> sidedef = side.any_sidedef(context.level);
    return {.line = side.line_in(context.level),
            .side = sidedef ? context.level.sides[*sidedef] : blank,
            .near = near->pegs,
            .far = far != nullptr ? &far->pegs : nullptr,
            .between_skies = between_skies(),
            .pan_x = 0,
            .pan_y = 0};
}

WallTransform SideView::transform(WallPart part) const {
    if (!side.line) return {};
    return wall_transform(context.level, context.resolved.rules, *side.line, side.any_sidedef(context.level), part);
}

WallQuad SideView::make_quad(FaceKind kind, const MaterialRef& material, const WallTransform& transform,
                             const WallMapping& mapping, double peg) const {
    return {.face = {kind, sector, side.line, side.facing, beyond, material},
            .light_offset = transform.light_offset,
            .start = start,
            .mapping = mapping,
            .top = peg + mapping.shift_y,
            .skew = rise_of(transform.skew, *near, far)};
}

double SideView::rise_of(WallSkew skew, const ResolvedSector& front, const ResolvedSector* back) const {
    const ResolvedSector* followed = skew == WallSkew::far_floor || skew == WallSkew::far_ceiling ? back : &front;
    if (skew == WallSkew::none || followed == nullptr) return 0;
    const bool is_floor = skew == WallSkew::near_floor || skew == WallSkew::far_floor;
    const Vec2 along = line_vector(context.level, side.line_in(context.level)).normalized();
    const double rise = dot((is_floor ? followed->floor : followed->ceiling).plane.gradient(), along);
    return side.facing == Facing::front ? rise : -rise;
}

std::optional<MovingSide> SideView::moving(std::array<FixedPoint, 2> between) const {
    if (context.moving == nullptr) return std::nullopt;
    const MovingSide found{context, sector, beyond, *near, far, between};
    return found.may_move() ? std::optional(found) : std::nullopt;
}

}  // namespace cleave::detail::inline mesh
