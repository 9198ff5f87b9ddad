#pragma once

#include "check/finding.hpp"
#include "project/load_art.hpp"

namespace cleave::detail::inline project {

struct MapToCheck {
    const Project* project;  // null for a map that is in no file, and then so is `lumps`
    const MapLumps* lumps;
    const Level& level;
    const LoadedArt& loaded;
    const Art& art;  // the map's own, from `loaded`, as the target loads it
};

// What `cleave check` finds, before any is ignored. A tile map is judged by its own game's rules, not as the level that
// it was converted to. Only the search of views needs `pool`.
Findings check_map(const MapToCheck& map, const CheckOptions& options = {}, ThreadPool* pool = nullptr);

// The same for what is about no one of the input's maps.
Findings check_whole_file(const Project& project, const ProjectArt& arts, const CheckOptions& options = {});

}  // namespace cleave::detail::inline project
