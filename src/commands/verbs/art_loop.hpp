#pragma once

#include <span>

#include "commands/run/map_loop.hpp"
#include "project/load_art.hpp"

namespace cleave::detail::inline commands {

// A MapLoop in which each job gets art of its own.
inline MapLoop loop_with_art(std::span<const MapLumps> maps, const ProjectArt& arts, ThreadPool& pool,
                             const Art::MapJob& job) {
    MapLoop loop(maps);
    arts.for_each_map(maps, pool,
                      [&](std::size_t map, const Art& art) { loop.attempt(map, [&](std::size_t) { job(map, art); }); });
    return loop;
}

}  // namespace cleave::detail::inline commands
