#include "commands/api/art.hpp"

#include <cstring>

#include "commands/api/call.hpp"
#include "formats/read_level.hpp"
#include "game/filters.hpp"
#include "image/png.hpp"

namespace cleave::inline v1 {
namespace {

Map in_game(std::optional<Game> game, const Map& map, ThreadPool& pool) {
    const auto& state = Handles::state(map);
    if (state.lumps == nullptr || !game || game == state.level.game) return map;
    if (state.lumps->game && !(state.project && state.project->input().is_game_guessed)) return map;
    MapLumps told = *state.lumps;
    told.game = game;
    return Handles::map(read_level(told, pool), state.project, *state.lumps);
}

}  // namespace

MapWithArt::MapWithArt(const Map& given, const Art& all, ThreadPool& pool, Target target)
    : loaded(Handles::state(all).arts.of(given.name())),
      map(in_game(loaded.named_game, given, pool)),
      level(level_of(map)),
      lumps(Handles::state(map).lumps),
      art(loaded.art.for_map(level.format).for_target(target)) {
    level.mod_definitions = loaded.definitions(level.game);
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
        const Filters filters = game ? filters_for(*game, archives.front().get(), {}) : Filters();
        return std::make_shared<const State>(
            State{ProjectArt(LoadedArt{.art = detail::Art(LoadOrder::of(archives, filters)), .named_game = game})});
    }));
}

Art Art::for_file(const File& file, const ArtOptions& options) {
    return Art(short_call(
        [&] { return std::make_shared<const State>(State{ProjectArt(Handles::state(file).project, options)}); }));
}

std::vector<std::string> Art::missing() const {
    return short_call([&] { return missing_art(state_->arts.all()); });
}

std::vector<std::uint8_t> to_png(const Image& image) {
    return short_call([&] {
        const std::size_t count = image.rgba.size() / sizeof(Rgba);
        if (count == 0 || image.rgba.size() % sizeof(Rgba) != 0 || count != std::uint64_t{image.width} * image.height) {
            throw detail::Error("an image must have at least one pixel, and four bytes for each");
        }
        std::vector<Rgba> pixels(count);
        std::memcpy(static_cast<void*>(pixels.data()), image.rgba.data(), image.rgba.size());
        return encode_png(image.width, image.height, pixels);
    });
}

}  // namespace cleave::inline v1
