// What lies behind the public handles. Here a bare name is the public one, and detail::Name the internal one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "art/art.hpp"
#include "cleave/art.hpp"
#include "game/maps/map_info.hpp"
#include "level/level.hpp"
#include "project/any_input.hpp"
#include "project/load_art.hpp"

namespace cleave::inline v1 {

using namespace detail;

struct File::State {
    AnyInput input;
    std::vector<std::string> map_names, warnings;
};

struct Map::State {
    Level level;
    // Both are null for a map that was given as arrays.
    std::shared_ptr<const AnyInput> input;
    const MapLumps* lumps = nullptr;
};

struct Art::State {
    InputArt arts;
};

struct Handles {
    template <class Handle>
    static const auto& state(const Handle& handle) {
        return *handle.state_;
    }
    static Map map(Level level, std::shared_ptr<const AnyInput> input, const MapLumps& lumps) {
        return Map(std::make_shared<const Map::State>(Map::State{std::move(level), std::move(input), &lumps}));
    }
};

inline const Level& level_of(const Map& map) {
    return Handles::state(map).level;
}

// The map as that of the game whose IWAD was named, unless its own file or the caller has said which game it is for.
Map with_game_of(const Art& art, const Map& map, ThreadPool& pool);

inline const LoadedArt& loaded_for(const Map& map, const Art& art) {
    return Handles::state(art).arts.of(map.name());
}

// For one call, so that it does not depend on those before it.
inline detail::Art art_of(const Map& map, const Art& art) {
    return loaded_for(map, art).art.for_map();
}

inline std::string sky_of(const Map& map, const Art& art) {
    return loaded_for(map, art).infos.of(map.name()).sky;
}

inline Point point_of(FixedPoint point) {
    return {to_units(point.x), to_units(point.y)};
}

detail::Game internal_game(Game game);

}  // namespace cleave::inline v1
