#include "mesh/movers/moving_faces.hpp"

#include <algorithm>

namespace cleave::detail::inline mesh {
namespace {

constexpr SectorPlane floor = SectorPlane::floor, ceiling = SectorPlane::ceiling;

bool is_under_water(const MeshStage& stage, SectorId sector, const ResolvedSector& room) {
    return &room == stage.resolved.under_water_of(sector);
}

PlaneExtremum alone(PlaneOf plane) {
    return {.planes = {plane}};
}

bool has_still_lid(const MeshStage& stage, const ResolvedSector& room) {
    return room.has_sky && !stage.resolved.ignores_tricks;
}

// A side's bounds and pegs.
class Frame {
public:
    explicit Frame(const MovingSide& side) : side_(side), stage_(side.stage) {}

    [[nodiscard]] WallBound of(PlaneOf plane, const Plane& shape, bool hides = false) const {
        return {plane, {shape.at(side_.ends[0]), shape.at(side_.ends[1])}, hides};
    }
    // A false floor hides nothing from an eye below it.
    [[nodiscard]] WallBound near_floor() const {
        const ResolvedSector* water = stage_.resolved.under_water_of(side_.sector);
        return of(side_.near.floor.source, side_.near.floor.plane, water == nullptr || water == &side_.near);
    }
    [[nodiscard]] WallBound near_ceiling() const {
        const bool hides =
            stage_.moving->has_ceilings() && !side_.near.has_sky && !is_under_water(stage_, side_.sector, side_.near);
        return of(side_.near.ceiling.source, side_.near.ceiling.plane, hides);
    }
    [[nodiscard]] WallBound lid() const {
        WallBound bound = of(side_.near.ceiling.source, stage_.resolved.top_of(side_.sector, side_.near), true);
        if (has_still_lid(stage_, side_.near)) bound.plane.reset();
        return bound;
    }
    [[nodiscard]] WallBound far_floor() const { return of(side_.far->floor.source, side_.far->floor.plane); }
    [[nodiscard]] WallBound far_ceiling() const { return of(side_.far->ceiling.source, side_.far->ceiling.plane); }
    [[nodiscard]] bool between_skies() const {
        return side_.far != nullptr && side_.near.has_sky && side_.far->has_sky;
    }

    [[nodiscard]] PlaneExtremum peg(const Pegging& pegging, OptionalId<SectorId> named = {}) const {
        PlaneExtremum peg{.is_highest = pegging.to_floor};
        const auto add = [&](SectorId sector, const ResolvedSector& room) {
            // False heights take the pegs with them; a plane that only runs over a sector does not.
            const Sector& own = stage_.level.sectors[sector];
            if (pegging.to_floor) {
                peg.planes.push_back(room.pegs.floor == own.floor ? PlaneOf{sector, floor} : room.floor.source);
            } else {
                peg.planes.push_back(room.pegs.ceiling == own.ceiling ? PlaneOf{sector, ceiling} : room.ceiling.source);
            }
        };
        if (named) add(*named, stage_.resolved.sectors[*named]);
        if (!named && pegging.to_near) add(side_.sector, side_.near);
        if (!named && pegging.to_far) add(far_sector(), *side_.far);
        return peg;
    }

    [[nodiscard]] bool add(Panel panel, const MovingWall& wall) const {
        MovingParts& moving = *stage_.moving;
        if (moving.is_live()) {
            add_live_panel(stage_, panel, side_.near, side_.ends, wall);
            return false;
        }
        const std::vector<WallPiece> pieces = pieces_of(wall, moving.stops(), moving.start());
        if (pieces.empty() || (pieces.size() == 1 && pieces.front() == at_rest(wall))) return false;
        for (const WallPiece& piece : pieces) {
            panel.face.rig = moving.id_of(piece.rig);
            // The first of each bounds the panel's outline, and the second may slope.
            const double low = std::ranges::min(piece.bottom), high = std::ranges::max(piece.top);
            const std::array bottoms = {Rail{low, low}, Rail{piece.bottom[0], piece.bottom[1]}};
            const std::array tops = {Rail{high, high}, Rail{piece.top[0], piece.top[1]}};
            add_hanging_panel(stage_, panel, side_.near, side_.ends, bottoms, tops);
        }
        return true;
    }

private:
    [[nodiscard]] SectorId far_sector() const { return side_.beyond ? *side_.beyond : side_.sector; }

    static WallPiece at_rest(const MovingWall& wall) {
        WallPiece piece{.bottom = {wall.texture_bottom, wall.texture_bottom},
                        .top = {wall.texture_top, wall.texture_top}};
        for (const std::size_t end : {0U, 1U}) {
            for (const WallBound& bound : wall.below) piece.bottom[end] = std::max(piece.bottom[end], bound.at[end]);
            for (const WallBound& bound : wall.above) piece.top[end] = std::min(piece.top[end], bound.at[end]);
        }
        return piece;
    }

    const MovingSide& side_;
    const MeshStage& stage_;
};

}  // namespace

void make_room_under_skies(MeshSectors& resolved, const Regions& regions, const RestHeights& stops) {
    if (resolved.ignores_tricks) return;
    UnionFind<SectorId> joined = join_skies(resolved, regions);
    std::map<SectorId, double> highest;
    for (const SectorId sector : resolved.sectors.ids()) {
        const PlaneOf plane = resolved.sectors[sector].ceiling.source;
        if (!resolved.sectors[sector].has_sky || !stops.moves(plane)) continue;
        double& top = highest.try_emplace(joined.root(sector), -HUGE_VAL).first->second;
        top = std::max(top, stops.highest(plane));
    }
    for (const SectorId sector : resolved.sectors.ids()) {
        Plane& lid = resolved.tops[sector];
        if (const auto top = highest.find(joined.root(sector)); top != highest.end())
            lid.height = std::max(lid.height, top->second);
    }
}

OptionalId<RigId> rig_of_plane(const MeshStage& stage, const ResolvedSector& room, const ResolvedFloor3D* slab,
                               FaceKind kind) {
    if (slab != nullptr) return stage.moving->id_of((kind == FaceKind::floor_3d_top ? slab->top : slab->bottom).source);
    if (kind == FaceKind::floor) return stage.moving->id_of(room.floor.source);
    return has_still_lid(stage, room) ? OptionalId<RigId>() : stage.moving->id_of(room.ceiling.source);
}

bool MovingSide::may_move() const {
    const MovingParts& moving = *stage.moving;
    const auto stirs = [&](const ResolvedSector& room) {
        return moving.may_move(room.floor.source.sector) || moving.may_move(room.ceiling.source.sector) ||
               std::ranges::any_of(room.floors_3d, [&](const ResolvedFloor3D& slab) {
                   return moving.may_move(slab.rule.control_sector);
               });
    };
    return moving.may_move(sector) || stirs(near) || (beyond && moving.may_move(*beyond)) ||
           (far != nullptr && stirs(*far));
}

bool MovingSide::add_part(const Panel& panel, WallPart part, const Pegging& pegging) const {
    const Frame frame(*this);
    MovingWall wall{
        frame.peg(pegging), {frame.near_floor()}, {frame.between_skies() ? frame.lid() : frame.near_ceiling()}};
    if (part == WallPart::upper) wall.below.push_back(frame.far_ceiling());
    if (part == WallPart::lower) {
        wall.above.push_back(frame.far_floor());
        // The upper part keeps what both would cover.
        const RestHeights& stops = stage.moving->stops();
        const WallBound over = frame.far_ceiling();
        if (stage.moving->is_live() || stops.lowest(*over.plane) < stops.highest(far->floor.source))
            wall.above.push_back(over);
    }
    return frame.add(panel, wall);
}

// The sky is the same at every height, so it may as well ride with its lower edge.
bool MovingSide::add_sky(const Panel& panel) const {
    if (!near.has_sky) return false;
    const Frame frame(*this);
    const WallBound edge = frame.between_skies() ? frame.far_ceiling() : frame.near_ceiling();
    if (edge.plane == frame.lid().plane) return false;
    return frame.add(panel, {alone(*edge.plane), {frame.near_floor(), edge}, {frame.lid()}});
}

bool MovingSide::add_slab_side(const Panel& panel, const ResolvedFloor3D& slab) const {
    const Frame frame(*this);
    MovingWall wall{
        alone(slab.top.source),
        {frame.near_floor(), frame.far_floor(), frame.of(slab.bottom.source, slab.bottom.plane)},
        {frame.between_skies() ? frame.lid() : frame.near_ceiling(), frame.of(slab.top.source, slab.top.plane)}};
    if (!frame.between_skies()) wall.above.push_back(frame.far_ceiling());
    return frame.add(panel, wall);
}

bool MovingSide::add_hanging(const Panel& panel, const Hanging& hanging) const {
    const Frame frame(*this);
    MovingWall wall{frame.peg(hanging.pegging, hanging.pegged_in),
                    {frame.near_floor()},
                    {hanging.passes_near_sky ? frame.lid() : frame.near_ceiling()}};
    if (far != nullptr) wall.below.push_back(frame.far_floor());
    if (far != nullptr && !hanging.passes_far_sky) wall.above.push_back(frame.far_ceiling());
    if (hanging.height) {
        wall.texture_top = panel.top;
        wall.texture_bottom = panel.top - *hanging.height;
    }
    return frame.add(panel, wall);
}

}  // namespace cleave::detail::inline mesh
