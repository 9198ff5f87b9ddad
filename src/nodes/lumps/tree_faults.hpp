// Whether the trees stored with a map can be read, and still describe it.
#pragma once

#include <optional>
#include <vector>

#include "analysis/regions/regions.hpp"
#include "formats/map_lumps.hpp"
#include "nodes/lumps/node_format.hpp"
#include "nodes/tree.hpp"

namespace cleave::detail::inline nodes {

struct DamagedTree {
    NodeFormat format{};
    Diagnostic error;
};

struct StaleTree {
    NodeFormat format{};
    std::vector<LineId> lines;  // those that it no longer fits, ascending
};

// A point that a tree puts in another sector than the one that encloses it.
struct WrongSector {
    NodeFormat format{};
    FixedPoint at;
    SectorId expected{}, found{};
    bool is_behind_wall = false;  // behind a one-sided line of its subsector, so no node builder can fix it
};

// The search ends at the first tree that is damaged or stale.
struct TreeFaults {
    std::optional<DamagedTree> damaged;
    std::optional<StaleTree> stale;
    std::vector<WrongSector> wrong_sectors;
};

// `level` and `regions` are the same map's.
TreeFaults find_tree_faults(const MapLumps& map, const Level& level, const Regions& regions);

// For a tree that is not stale: each seg lies in its own cell, to within a unit, and each place is in its own sector.
bool is_flawless_tree(const Level& level, const Regions& regions, const Tree& tree);

// The first of the map's trees, unless it is damaged or stale.
std::optional<Tree> sound_stored_tree(const MapLumps& map, const Level& level, const Regions& regions);

}  // namespace cleave::detail::inline nodes
