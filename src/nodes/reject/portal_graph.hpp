#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "nodes/reject/sight.hpp"

namespace cleave::detail::inline nodes::sight {

enum class SightTriangleId : std::uint32_t {};
// A connected component: triangles that no wall separates.
enum class ComponentId : std::uint32_t {};

// In map units. It is not a Vec2 because the sweep computes in floats, to fit four in a SIMD register.
struct FloatPoint {
    float x = 0, y = 0;
};

// A triangle that sight can reach.
struct SightTriangle {
    std::array<FloatPoint, 3> corners;                  // anticlockwise
    std::array<OptionalId<SightTriangleId>, 3> beyond;  // the edge from each corner to the next; absent at a wall
    RegionId region{};
    OptionalId<SectorId> sector;  // absent in the void
};

// A region whose view has to be found.
struct Source {
    RegionId region{};
    SectorId sector{};
    ComponentId component{};
    FloatPoint centre;
};

struct PortalGraph {
    Table<SightTriangleId, SightTriangle> triangles;
    std::vector<Source> sources;
    std::uint32_t regions = 0, components = 0;
    // Sectors whose things may stand outside their regions, depending on the tree. They see, and are seen by, all.
    Table<SectorId, std::uint8_t> always_visible;
};

PortalGraph make_portal_graph(const Level& level, const Regions& regions, const SightOptions& options);

}  // namespace cleave::detail::inline nodes::sight
