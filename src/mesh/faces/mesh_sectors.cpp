#include "mesh/faces/mesh_sectors.hpp"

#include <algorithm>
#include <limits>

#include "analysis/regions/sector_at.hpp"
#include "analysis/regions/union_find.hpp"

namespace cleave::detail::inline mesh {
namespace {

class RoomFinder {
public:
    RoomFinder(const Level& level, const Regions& regions) : level_(level), regions_(regions) {}

    Rooms find(const Tricks* tricks) && {
        rooms_.is_literal = tricks == nullptr;
        rooms_.polyobjects = find_polyobjects(level_);
        assign_regions();
        ResolvedSectors resolved = resolve_sectors(level_, find_planes(level_, regions_),
                                                   {.transfers_heights = !rooms_.is_literal, .tricks = tricks});
        rooms_.of_sector.rows.reserve(level_.sectors.size());
        for (ResolvedSector& sector : resolved.sectors.rows) rooms_.of_sector.add(room_of(std::move(sector)));
        for (auto& [id, sector] : resolved.under_water) rooms_.under_water.emplace(id, room_of(std::move(sector)));
        rooms_.planes = std::move(resolved.planes);
        rooms_.opacity = std::move(resolved.opacity);
        if (tricks != nullptr) lift_skies();
        return std::move(rooms_);
    }

private:
    static Room room_of(ResolvedSector&& sector) {
        const Plane lid = sector.ceiling.plane;
        return {std::move(sector), lid};
    }

    // The hole in which a polyobject was drawn is floored over.
    void assign_regions() {
        for (const Region& region : regions_.regions) {
            const std::optional<SectorId> seen = !rooms_.is_literal && region.drawn ? region.drawn : region.physical;
            rooms_.seen_in.add(seen ? OptionalId(*seen) : OptionalId<SectorId>());
        }
        for (const Polyobject& polyobject : rooms_.polyobjects) {
            for (const LineId line : polyobject.lines) {
                for (const LineSpan& stretch : regions_.of_line[line]) {
                    const RegionId inside = regions_.beside(stretch, Facing::back);
                    if (inside == RegionId::outside || rooms_.seen_in[inside]) continue;
                    rooms_.seen_in[inside] = rooms_.seen_in[regions_.beside(stretch, Facing::front)];
                }
            }
        }
    }

    // The engine's sky is no surface: it fills what the walls leave. A low one must not hide the tall walls beyond it.
    void lift_skies() {
        const auto sky_in = [&](RegionId region) {
            const OptionalId<SectorId> sector = rooms_.seen_in[region];
            return sector && rooms_.of_sector[*sector].has_sky ? sector : OptionalId<SectorId>();
        };
        UnionFind<SectorId> joined(level_.sectors.size());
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
                double& top = highest[joined.root(*sector)];
                top = std::max({top, sky.at(regions_.triangulation.position(edge.from)),
                                sky.at(regions_.triangulation.position(edge.to))});
            }
        }
        for (const SectorId sector : level_.sectors.ids()) {
            if (const double top = highest[joined.root(sector)]; top != none) rooms_.of_sector[sector].lid = {top};
        }
    }

    const Level& level_;

    const Regions& regions_;

    Rooms rooms_;
};

}  // namespace

Rooms find_rooms(const Level& level, const Regions& regions, const Tricks* tricks) {
    return RoomFinder(level, regions).find(tricks);
}

}  // namespace cleave::detail::inline mesh
