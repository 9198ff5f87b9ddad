#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "nodes/reject/sight.hpp"

namespace cleave::detail::inline nodes::sight {

enum class SightCellId : std::uint32_t {};
// A connected component: cells that no wall separates.
enum class ComponentId : std::uint32_t {};

// In map units. It is not a Vec2 because the sweep computes in floats, to fit more in a SIMD register.
struct FloatPoint {
    float x = 0, y = 0;
};

// An edge of a cell that is no wall.
struct CellOpening {
    FloatPoint right, left;  // looking out
    SightCellId beyond{};
};

// A convex part of a region that sight can reach: a few triangles.
struct SightCell {
    static constexpr std::uint32_t most_corners = 12;

    std::uint32_t first_opening = 0, opening_count = 0;
    RegionId region{};
    OptionalId<SectorId> sector;  // absent in the void
};

// A region whose view has to be found.
struct Source {
    RegionId region{};
    SectorId sector{};
    ComponentId component{};
};

struct PortalGraph {
    Table<SightCellId, SightCell> cells;
    std::vector<CellOpening> openings;
    std::vector<Source> sources;
    std::uint32_t regions = 0, components = 0, triangles = 0;
    bool has_whole_corners = true;  // no vertex has a fraction
    // Sectors whose things may stand outside their regions, depending on the tree. They see, and are seen by, all.
    Table<SectorId, std::uint8_t> always_visible;

    [[nodiscard]] std::span<const CellOpening> openings_of(SightCellId cell) const {
        return std::span(openings).subspan(cells[cell].first_opening, cells[cell].opening_count);
    }
};

PortalGraph make_portal_graph(const Level& level, const Regions& regions, const SightOptions& options);

}  // namespace cleave::detail::inline nodes::sight
