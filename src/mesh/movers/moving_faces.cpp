#include "mesh/movers/moving_faces.hpp"

#include <algorithm>

namespace cleave::detail::inline mesh {
namespace {

constexpr SectorPlane floor = SectorPlane::floor, ceiling = SectorPlane::ceiling;

bool is_under_water(const MeshContext& context, SectorId sector, const ResolvedSector& resolved_sector) {
    return &resolved_sector == context.resolved.under_water_of(sector);
}

PlaneExtremum single_plane(PlaneOf plane) {
    return {.planes = {plane}};
}

bool has_static_top(const MeshContext& context, const ResolvedSector& resolved_sector) {
    return resolved_sector.has_sky && !context.resolved.ignores_tricks;
}

// A side's bounds and pegs.
class SideBounds {
public:
    explicit SideBounds(const MovingSide& side) : side_(side), context_(side.context) {}

    [[nodiscard]] WallBound of(PlaneOf plane, const Plane& shape, bool hides = false) const {
        return {plane, {shape.at(side_.ends[0]), shape.at(side_.ends[1])}, hides};
    }
    // A transferred floor hides nothing from an eye below it.
    [[nodiscard]] WallBound near_floor() const {
        const ResolvedSector* water = context_.resolved.under_water_of(side_.sector);
        return of(side_.near.floor.source, side_.near.floor.plane, water == nullptr || water == &side_.near);
    }
    [[nodiscard]] WallBound near_ceiling() const {
        const bool hides = context_.moving->has_ceilings() && !side_.near.has_sky &&
                           !is_under_water(context_, side_.sector, side_.near);
        return of(side_.near.ceiling.source, side_.near.ceiling.plane, hides);
    }
    [[nodiscard]] WallBound sky_top() const {
        WallBound bound = of(side_.near.ceiling.source, context_.resolved.top_of(side_.sector, side_.near), true);
        if (has_static_top(context_, side_.near)) bound.plane.reset();
        return bound;
    }
    [[nodiscard]] WallBound far_floor() const { return of(side_.far->floor.source, side_.far->floor.plane); }
    [[nodiscard]] WallBound far_ceiling() const { return of(side_.far->ceiling.source, side_.far->ceiling.plane); }
    [[nodiscard]] bool between_skies() const {
        return side_.far != nullptr && side_.near.has_sky && side_.far->has_sky;
    }

    [[nodiscard]] PlaneExtremum peg(const Pegging& pegging, OptionalId<SectorId> named = {}) const {
        PlaneExtremum peg{.is_highest = pegging.to_floor};
        const auto add = [&](SectorId sector, const ResolvedSector& resolved_sector) {
            // Transferred heights move the pegs with them; a flat that bleeds over a sector does not.
            const Sector& own = context_.level.sectors[sector];
            if (pegging.to_floor) {
                peg.planes.push_back(resolved_sector.pegs.floor == own.floor ? PlaneOf{sector, floor}
                                                                             : resolved_sector.floor.source);
            } else {
                peg.planes.push_back(resolved_sector.pegs.ceiling == own.ceiling ? PlaneOf{sector, ceiling}
                                                                                 : resolved_sector.ceiling.source);
            }
        };
        if (named) add(*named, context_.resolved.sectors[*named]);
        if (!named && pegging.to_near) add(side_.sector, side_.near);
        if (!named && pegging.to_far) add(far_sector(), *side_.far);
        return peg;
    }

    [[nodiscard]] bool add(WallQuad quad, const MovingWall& wall) const {
        MovingParts& moving = *context_.moving;
        if (moving.is_dynamic()) {
            add_dynamic_quad(context_, quad, side_.near, side_.ends, wall);
            return false;
        }
        const std::vector<WallPiece> pieces = pieces_of(wall, moving.rest_heights(), moving.start());
        if (pieces.empty() || (pieces.size() == 1 && pieces.front() == at_rest(wall))) return false;
        for (const WallPiece& piece : pieces) {
            quad.face.rig = moving.id_of(piece.rig);
            // The first of each bounds the quad's outline, and the second may slope.
            const double low = std::ranges::min(piece.bottom), high = std::ranges::max(piece.top);
            const std::array bottoms = {WallEdge{low, low}, WallEdge{piece.bottom[0], piece.bottom[1]}};
            const std::array tops = {WallEdge{high, high}, WallEdge{piece.top[0], piece.top[1]}};
            add_clipped_quad(context_, quad, side_.near, side_.ends, bottoms, tops);
        }
        return true;
    }

private:
    [[nodiscard]] SectorId far_sector() const { return side_.beyond ? *side_.beyond : side_.sector; }

    static WallPiece at_rest(const MovingWall& wall) {
        WallPiece piece{.bottom = wall.texture_bottom, .top = wall.texture_top};
        for (const std::size_t end : {0U, 1U}) {
            for (const WallBound& bound : wall.below) piece.bottom[end] = std::max(piece.bottom[end], bound.at[end]);
            for (const WallBound& bound : wall.above) piece.top[end] = std::min(piece.top[end], bound.at[end]);
        }
        return piece;
    }

    const MovingSide& side_;
    const MeshContext& context_;
};

}  // namespace

void raise_skies_for_movers(MeshSectors& resolved, const Regions& regions, const RestHeights& rest_heights) {
    if (resolved.ignores_tricks) return;
    UnionFind<SectorId> joined = join_skies(resolved, regions);
    std::map<SectorId, double> highest;
    for (const SectorId sector : resolved.sectors.ids()) {
        const PlaneOf plane = resolved.sectors[sector].ceiling.source;
        if (!resolved.sectors[sector].has_sky || !rest_heights.moves(plane)) continue;
        double& top = highest.try_emplace(joined.root(sector), -HUGE_VAL).first->second;
        top = std::max(top, rest_heights.highest(plane));
    }
    for (const SectorId sector : resolved.sectors.ids()) {
        Plane& sky_top = resolved.tops[sector];
        if (const auto top = highest.find(joined.root(sector)); top != highest.end())
            sky_top.height = std::max(sky_top.height, top->second);
    }
}

OptionalId<RigId> rig_of_plane(const MeshContext& context, const ResolvedSector& resolved_sector,
                               const ResolvedFloor3D* floor_3d, FaceKind kind) {
    if (floor_3d != nullptr)
        return context.moving->id_of((kind == FaceKind::floor_3d_top ? floor_3d->top : floor_3d->bottom).source);
    if (kind == FaceKind::floor) return context.moving->id_of(resolved_sector.floor.source);
    return has_static_top(context, resolved_sector) ? OptionalId<RigId>()
                                                    : context.moving->id_of(resolved_sector.ceiling.source);
}

bool MovingSide::may_move() const {
    const MovingParts& moving = *context.moving;
    const auto can_move = [&](const ResolvedSector& resolved_sector) {
        return moving.may_move(resolved_sector.floor.source.sector) ||
               moving.may_move(resolved_sector.ceiling.source.sector) ||
               std::ranges::any_of(resolved_sector.floors_3d, [&](const ResolvedFloor3D& floor_3d) {
                   return moving.may_move(floor_3d.rule.control_sector);
               });
    };
    return moving.may_move(sector) || can_move(near) || (beyond && moving.may_move(*beyond)) ||
           (far != nullptr && can_move(*far));
}

bool MovingSide::add_part(const WallQuad& quad, WallPart part, const Pegging& pegging) const {
    const SideBounds side_bounds(*this);
    MovingWall wall{side_bounds.peg(pegging),
                    {side_bounds.near_floor()},
                    {side_bounds.between_skies() ? side_bounds.sky_top() : side_bounds.near_ceiling()}};
    if (part == WallPart::upper) wall.below.push_back(side_bounds.far_ceiling());
    if (part == WallPart::lower) {
        wall.above.push_back(side_bounds.far_floor());
        // The upper part keeps what both would cover.
        const RestHeights& rest_heights = context.moving->rest_heights();
        const WallBound over = side_bounds.far_ceiling();
        if (context.moving->is_dynamic() || rest_heights.lowest(*over.plane) < rest_heights.highest(far->floor.source))
            wall.above.push_back(over);
    }
    return side_bounds.add(quad, wall);
}

// The sky looks the same at every height, so it can follow its lower edge.
bool MovingSide::add_sky(const WallQuad& quad) const {
    if (!near.has_sky) return false;
    const SideBounds side_bounds(*this);
    const WallBound edge = side_bounds.between_skies() ? side_bounds.far_ceiling() : side_bounds.near_ceiling();
    if (edge.plane == side_bounds.sky_top().plane) return false;
    return side_bounds.add(quad,
                           {single_plane(*edge.plane), {side_bounds.near_floor(), edge}, {side_bounds.sky_top()}});
}

bool MovingSide::add_floor_3d_side(const WallQuad& quad, const Floor3DSide& part) const {
    const SideBounds side_bounds(*this);
    const ResolvedFloor3D& floor_3d = part.floor_3d;
    MovingWall wall{single_plane((part.hangs_from != nullptr ? part.hangs_from->bottom : floor_3d.top).source),
                    {side_bounds.near_floor(), side_bounds.far_floor(),
                     side_bounds.of(floor_3d.bottom.source, floor_3d.bottom.plane)},
                    {side_bounds.between_skies() ? side_bounds.sky_top() : side_bounds.near_ceiling(),
                     side_bounds.of(floor_3d.top.source, floor_3d.top.plane)}};
    if (!side_bounds.between_skies()) wall.above.push_back(side_bounds.far_ceiling());
    if (part.above != nullptr)
        wall.above.push_back(side_bounds.of(part.above->bottom.source, part.above->bottom.plane));
    if (part.below != nullptr) wall.below.push_back(side_bounds.of(part.below->top.source, part.below->top.plane));
    return side_bounds.add(quad, wall);
}

bool MovingSide::add_middle(const WallQuad& quad, const Middle& middle) const {
    const SideBounds side_bounds(*this);
    MovingWall wall{side_bounds.peg(middle.pegging, middle.pegged_in),
                    {side_bounds.near_floor()},
                    {middle.passes_near_sky ? side_bounds.sky_top() : side_bounds.near_ceiling()}};
    if (far != nullptr) wall.below.push_back(side_bounds.far_floor());
    if (far != nullptr && !middle.passes_far_sky) wall.above.push_back(side_bounds.far_ceiling());
    if (middle.height) {
        wall.texture_top = {quad.top_at(ends[0]), quad.top_at(ends[1])};
        wall.texture_bottom = {wall.texture_top[0] - *middle.height, wall.texture_top[1] - *middle.height};
    }
    return side_bounds.add(quad, wall);
}

}  // namespace cleave::detail::inline mesh
