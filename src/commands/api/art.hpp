// The state of a public Art.
#pragma once

#include "cleave/art.hpp"
#include "commands/api/handles.hpp"
#include "project/load_art.hpp"

namespace cleave::inline v1 {

struct Art::State {
    ProjectArt arts;
};

inline Image image_of(std::uint32_t width, std::uint32_t height, std::span<const Rgba> pixels) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(pixels.data());
    return {width, height, {bytes, bytes + pixels.size_bytes()}};
}

// What one call works on.
struct MapWithArt {
    // The map becomes that of the game whose IWAD was named, unless its file or the caller has said which it is for.
    MapWithArt(const Map& given, const Art& all, ThreadPool& pool, Target target = Target::any);

    const LoadedArt& loaded;
    Map map;
    Level level;            // with the art's definitions
    const MapLumps* lumps;  // null for a map that was given as arrays
    detail::Art art;        // its own, so that it does not depend on the calls before it
};

}  // namespace cleave::inline v1
