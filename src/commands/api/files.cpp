// Opening maps and art.
#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "commands/api/call.hpp"
#include "commands/api/handles.hpp"
#include "formats/read_level.hpp"
#include "project/load_art.hpp"
#include "project/select_maps.hpp"

namespace cleave::inline v1 {
namespace {

template <class State>
std::shared_ptr<const State> file_state(AnyInput input, const OpenOptions& options) {
    if (input.tiles && options.game) {
        throw detail::Error({.file = input.archive->path()}, "holds tile maps, so no game can be chosen for it");
    }
    const auto state = std::make_shared<State>();
    for (MapLumps& map : input.maps) {
        if (options.game) map.game = internal_game(*options.game);
        state->map_names.push_back(map.name());
    }
    state->warnings = input.failures;
    state->warnings.insert(state->warnings.end(), input.warnings.begin(), input.warnings.end());
    state->input = std::move(input);
    return state;
}

}  // namespace

File::File(std::shared_ptr<const State> state) : state_(std::move(state)) {}

File File::open(const std::string& path, const OpenOptions& options, const Control& control) {
    return File(long_call(control, [&](ThreadPool&) {
        return file_state<State>(open_any_input(path, {}, {.palette = options.palette}), options);
    }));
}

File File::from_bytes(std::span<const std::uint8_t> bytes, const std::string& name, const OpenOptions& options,
                      const Control& control) {
    return File(long_call(control, [&](ThreadPool&) {
        const auto archive = std::make_shared<const Archive>(name, share({bytes.begin(), bytes.end()}));
        return file_state<State>({input_of(archive)}, options);
    }));
}

std::vector<std::string> File::map_names() const {
    return state_->map_names;
}

std::vector<std::string> File::warnings() const {
    return state_->warnings;
}

Map File::map(const std::string& name, const Control& control) const {
    return long_call(control, [&](ThreadPool& pool) {
        const AnyInput& input = state_->input;
        const std::string wanted = upper_case(name);
        for (auto map = input.maps.rbegin(); map != input.maps.rend(); ++map) {
            if (map->name() == wanted) return Handles::map(read_level(*map, pool), {state_, &input}, *map);
        }
        throw detail::Error({.file = input.archive->path()},
                            fmt::format("has no map \"{}\", only {}", name, list_names(input.maps)));
    });
}

Map with_game_of(const Art& art, const Map& map, ThreadPool& pool) {
    const auto& state = Handles::state(map);
    const std::optional<detail::Game> game = loaded_for(map, art).named_game;
    if (state.lumps == nullptr || state.lumps->game || !game || game == state.level.game) return map;
    MapLumps told = *state.lumps;
    told.game = game;
    return Handles::map(read_level(told, pool), state.input, *state.lumps);
}

Art::Art() : Art(open({})) {}

Art::Art(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Art Art::open(const std::vector<std::string>& paths) {
    return Art(short_call([&] {
        std::vector<ArchivePtr> archives;
        for (const std::string& path : paths) archives.push_back(open_archive(path));
        const auto game = archives.empty()
                              ? std::nullopt
                              : game_of_lumps(archives.front()->wad().lumps, archives.front()->wad().is_iwad);
        return std::make_shared<const State>(
            State{InputArt({.art = detail::Art(LoadOrder::of(archives)), .named_game = game})});
    }));
}

Art Art::for_file(const File& file, const ArtOptions& options) {
    return Art(short_call([&] {
        Input input = Handles::state(file).input;
        return std::make_shared<const State>(State{InputArt({options.iwad, options.files}, input)});
    }));
}

std::vector<std::string> Art::missing() const {
    return short_call([&] {
        std::set<std::string> names;
        for (const LoadedArt& loaded : state_->arts.all()) {
            for (std::string& name : loaded.art.missing()) names.insert(std::move(name));
        }
        return std::vector(names.begin(), names.end());
    });
}

}  // namespace cleave::inline v1
