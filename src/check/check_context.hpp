#pragma once

#include <optional>

#include "analysis/regions/regions.hpp"
#include "analysis/route/nav_mesh.hpp"
#include "analysis/route/reach.hpp"
#include "analysis/sectors/sector_index.hpp"
#include "analysis/tricks/tricks.hpp"
#include "art/art.hpp"
#include "check/finding.hpp"
#include "check/views/view_finder.hpp"
#include "formats/map_lumps.hpp"
#include "platform/thread_pool.hpp"

namespace cleave::detail::inline check {

// What every check looks at.
struct CheckContext {
    const Level& level;
    const Regions& regions;
    const Tricks& tricks;
    const Art& art;
    const MapLumps* lumps;  // null for a level that is in no file
    CheckOptions options;
    // The game of an IWAD that was found automatically. It may be the wrong one, and then the map is not at fault.
    std::optional<Game> guessed_art;
    ThreadPool* pool = nullptr;  // without one, views are searched on this thread
    SectorIndex sector_index{level};
    mutable std::optional<NavMesh> known_nav_mesh;
    mutable std::optional<Reach> known_reach;
    mutable std::optional<ViewFinder> view_finder;

    // Each is found when it is first needed.
    [[nodiscard]] const NavMesh& nav_mesh() const {
        return known_nav_mesh ? *known_nav_mesh : known_nav_mesh.emplace(level, regions);
    }
    [[nodiscard]] const Reach& reach() const {
        if (!known_reach) known_reach = find_reach(nav_mesh());
        return *known_reach;
    }
    [[nodiscard]] ViewFinder& views() const {
        if (!view_finder)
            view_finder.emplace(ViewFinder::Subject{level, regions, tricks, reach(), art, lumps_of_tree(), pool});
        return *view_finder;
    }
    // As played_tree takes them.
    [[nodiscard]] const MapLumps* lumps_of_tree() const { return options.stored_nodes ? lumps : nullptr; }

    [[nodiscard]] Target target_or(Target otherwise) const {
        return options.target != Target::any ? options.target : otherwise;
    }
};

}  // namespace cleave::detail::inline check
