#pragma once

#include <span>
#include <vector>

#include "archive/wad.hpp"
#include "level/level.hpp"

namespace cleave::detail::inline formats {

// The run of lumps that make one map. It points into its Wad.
struct MapLumps {
    Origin origin;
    MapFormat format = MapFormat::doom;
    std::size_t first = 0;        // the index of its first lump in the Wad
    std::span<const Lump> lumps;  // the marker and any GL_ lumps included
    const Lump* marker = nullptr;
    std::optional<Game> game;  // nothing: read_level guesses it

    [[nodiscard]] const std::string& name() const { return origin.map; }
    [[nodiscard]] const Lump* find(LumpName name) const;
    // Both are empty if the lump is absent.
    [[nodiscard]] LazyBytes data(LumpName name) const;
    [[nodiscard]] Bytes bytes(LumpName name) const;
    // That lump's size, without reading it.
    [[nodiscard]] std::size_t size(LumpName name) const;
    // Whether one of `lumps` holds GL nodes, or is their marker.
    [[nodiscard]] bool is_gl(const Lump& lump) const;
    // What follows a binary map's ten usual lumps, except GL_ lumps: BEHAVIOR, SCRIPTS, and any foreign lumps.
    [[nodiscard]] std::vector<Lump> trailing_lumps() const;
    // The same map with a copy of its lumps, in the same order. It points into that copy.
    [[nodiscard]] MapLumps with(std::span<const Lump> copy) const;
};

// In file order. A map's lumps may come in any order and have foreign lumps among them, and the five built ones may be
// absent.
std::vector<MapLumps> find_maps(const Wad& wad);

}  // namespace cleave::detail::inline formats
