#include "mesh/rooms.hpp"

#include <algorithm>
#include <limits>

#include "analysis/regions/union_find.hpp"
#include "game/maps/sky.hpp"

namespace cleave::detail::inline mesh {
namespace {

class RoomFinder {
public:
    RoomFinder(const Level& level, const SectorPlanes& planes, const Regions& regions)
        : level_(level), planes_(planes), regions_(regions), transfers_(find_transfers(level)) {}

    Rooms find(const Tricks* tricks) && {
        rooms_.is_literal = tricks == nullptr;
        rooms_.polyobjects = find_polyobjects(level_);
        assign_regions();
        rooms_.of_sector.rows.reserve(level_.sectors.size());
        for (const SectorId sector : level_.sectors.ids()) rooms_.of_sector.add(plain_room(sector));
        if (tricks != nullptr) {
            for (const SectorId sector : level_.sectors.ids()) take_false_heights(sector);
            for (const SectorId sector : level_.sectors.ids()) take_lids(sector, tricks->shown[sector]);
        }
        for (Room& room : rooms_.of_sector.rows) {
            room.lid = room.ceiling.plane;
            room.has_sky = is_sky(room.ceiling.flat);
        }
        if (tricks != nullptr) lift_skies();
        rooms_.opacity = std::move(transfers_.opacity);
        return std::move(rooms_);
    }

private:
    [[nodiscard]] bool is_sky(TextureId flat) const { return is_sky_flat(level_.textures[flat], level_.game); }

    // The hole in which a polyobject was drawn is floored over.
    void assign_regions() {
        for (const Region& region : regions_.regions) {
            const std::optional<SectorId> seen = !rooms_.is_literal && region.drawn ? region.drawn : region.physical;
            rooms_.seen_in.add(seen ? OptionalId(*seen) : OptionalId<SectorId>());
        }
        for (const Polyobject& polyobject : rooms_.polyobjects) {
            for (const LineId line : polyobject.lines) {
                for (const Stretch& stretch : regions_.of_line[line]) {
                    const RegionId inside = regions_.beside(stretch, Facing::back);
                    if (inside == RegionId::outside || rooms_.seen_in[inside]) continue;
                    rooms_.seen_in[inside] = rooms_.seen_in[regions_.beside(stretch, Facing::front)];
                }
            }
        }
    }

    [[nodiscard]] SurfacePlane sheet(SectorId sector, SectorPlane kind) const {
        const bool is_floor = kind == SectorPlane::floor;
        const SectorTransfers& given = transfers_.sectors[sector];
        Light light = sector_light(level_, sector);
        const OptionalId<SectorId> light_sector = is_floor ? given.floor_light : given.ceiling_light;
        if (light_sector) light.level = sector_light(level_, *light_sector).level;
        return {.plane = is_floor ? planes_[sector].floor : planes_[sector].ceiling,
                .height_sector = sector,
                .flat = is_floor ? level_.sectors[sector].floor_flat : level_.sectors[sector].ceiling_flat,
                .mapping = flat_mapping(level_, sector, kind),
                .light = light,
                .light_offset = plane_light_offset(level_, sector, kind),
                .light_sector = light_sector ? *light_sector : sector};
    }

    [[nodiscard]] ResolvedFloor3D room_slab(const Floor3D& rule) const {
        const Sector& model = level_.sectors[rule.control_sector];
        ResolvedFloor3D slab{
            rule, sheet(rule.control_sector, SectorPlane::ceiling), sheet(rule.control_sector, SectorPlane::floor),
            rule.is_upside_down ? model.floor : model.ceiling, sector_light(level_, rule.control_sector)};
        if (rule.is_upside_down) std::swap(slab.top, slab.bottom);
        if (rule.is_thin) slab.bottom = slab.top;
        return slab;
    }

    [[nodiscard]] Room plain_room(SectorId sector) const {
        Room room{.floor = sheet(sector, SectorPlane::floor),
                  .ceiling = sheet(sector, SectorPlane::ceiling),
                  .pegs = level_.sectors[sector],
                  .light = sector_light(level_, sector),
                  .light_sector = sector,
                  .sky = transfers_.sectors[sector].sky};
        for (const Floor3D& rule : transfers_.sectors[sector].floors_3d) room.floors_3d.push_back(room_slab(rule));
        std::ranges::stable_sort(room.floors_3d, std::greater(), &ResolvedFloor3D::peg);
        return room;
    }

    void take_false_heights(SectorId sector) {
        const std::optional<TransferHeights>& heights = transfers_.sectors[sector].heights;
        if (!heights) return;
        Room& room = rooms_.of_sector[sector];
        const Sector& control = level_.sectors[heights->control];
        const auto take = [&](SurfacePlane& own, SectorPlane kind) {
            const SurfacePlane given = sheet(heights->control, kind);
            if (heights->only_inside) own = given;
            own.plane = given.plane;
            own.height_sector = given.height_sector;
        };
        if (control.floor > room.pegs.floor) rooms_.under_water.emplace(sector, flooded(room, *heights));
        if (!heights->only_inside || control.floor > room.pegs.floor) {
            take(room.floor, SectorPlane::floor);
            room.pegs.floor = control.floor;
        }
        if (!heights->floor_only && (!heights->only_inside || control.ceiling < room.pegs.ceiling)) {
            take(room.ceiling, SectorPlane::ceiling);
            room.pegs.ceiling = control.ceiling;
        }
    }

    // What an eye below the false floor sees. A sky on the control sector's ceiling stands for its floor.
    [[nodiscard]] Room flooded(const Room& real, const TransferHeights& heights) const {
        const SurfacePlane surface = sheet(heights.control, SectorPlane::floor);
        Room room{.floor = heights.only_inside ? real.floor : surface,
                  .ceiling = sheet(heights.control, SectorPlane::ceiling),
                  .lid = surface.plane,
                  .pegs = real.pegs,
                  .light = sector_light(level_, heights.control),
                  .light_sector = heights.control};
        if (heights.only_inside || is_sky(room.ceiling.flat)) room.ceiling = surface;
        room.floor.plane = real.floor.plane;
        room.floor.height_sector = real.floor.height_sector;
        room.floor.light = surface.light;
        room.floor.light_sector = surface.light_sector;
        room.ceiling.plane = surface.plane;
        room.pegs.ceiling = level_.sectors[heights.control].floor;
        return room;
    }

    // Tricks are found by plain heights, which say nothing of a slope's or a false floor's steps.
    void take_lids(SectorId sector, const Tricks::Shown& shown) {
        if (transfers_.sectors[sector].heights) return;
        const auto take = [](SurfacePlane& own, const SurfacePlane& lid) {
            if (own.plane.is_level() && lid.plane.is_level()) own = lid;
        };
        Room& room = rooms_.of_sector[sector];
        if (shown.floor != sector) take(room.floor, rooms_.of_sector[shown.floor].floor);
        if (shown.ceiling != sector) take(room.ceiling, rooms_.of_sector[shown.ceiling].ceiling);
    }

    // The engine's sky is no surface: it fills what the walls leave. A low one must not hide the tall walls beyond it.
    void lift_skies() {
        const auto sky_in = [&](RegionId region) {
            const OptionalId<SectorId> sector = rooms_.seen_in[region];
            return sector && rooms_.of_sector[*sector].has_sky ? sector : OptionalId<SectorId>();
        };
        Links<SectorId> joined(level_.sectors.size());
        for (const Edge& edge : regions_.edges) {
            if (sky_in(edge.front) && sky_in(edge.back)) joined.join(*sky_in(edge.front), *sky_in(edge.back));
        }
        constexpr double none = std::numeric_limits<double>::lowest();
        Table<SectorId, double> highest{std::vector<double>(level_.sectors.size(), none)};
        for (const Edge& edge : regions_.edges) {
            for (const Facing facing : both_facings) {
                const OptionalId<SectorId> sector = sky_in(edge.region(facing));
                if (!sector) continue;
                const Plane& sky = rooms_.of_sector[*sector].ceiling.plane;
                double& top = highest[joined.leader(*sector)];
                top =
                    std::max({top, sky.at(regions_.plan.position(edge.from)), sky.at(regions_.plan.position(edge.to))});
            }
        }
        for (const SectorId sector : level_.sectors.ids()) {
            if (const double top = highest[joined.leader(sector)]; top != none) rooms_.of_sector[sector].lid = {top};
        }
    }

    const Level& level_;
    const SectorPlanes& planes_;
    const Regions& regions_;
    Transfers transfers_;
    Rooms rooms_;
};

const ResolvedFloor3D* slab_shading(const std::vector<ResolvedFloor3D>& floors_3d, FixedPoint at, double height) {
    const ResolvedFloor3D* lowest = nullptr;
    constexpr double margin = 1. / 64;
    for (const ResolvedFloor3D& slab : floors_3d) {
        if (slab.rule.shade == Floor3D::Shade::none || slab.top.plane.at(at) < height + margin) continue;
        if (slab.rule.shade == Floor3D::Shade::below || slab.bottom.plane.at(at) < height + margin) lowest = &slab;
    }
    return lowest;
}

}  // namespace

Light Room::light_at(FixedPoint at, double height, Light unshaded) const {
    const ResolvedFloor3D* slab = slab_shading(floors_3d, at, height);
    return slab != nullptr ? slab->light : unshaded;
}

SectorId Room::light_sector_at(FixedPoint at, double height, SectorId unshaded) const {
    const ResolvedFloor3D* slab = slab_shading(floors_3d, at, height);
    return slab != nullptr ? slab->rule.control_sector : unshaded;
}

Rooms find_rooms(const Level& level, const SectorPlanes& planes, const Regions& regions, const Tricks* tricks) {
    return RoomFinder(level, planes, regions).find(tricks);
}

}  // namespace cleave::detail::inline mesh
