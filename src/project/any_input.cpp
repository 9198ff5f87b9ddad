#include "project/any_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.hpp"
#include "project/select_maps.hpp"
#include "wolf3d/convert/tile_wad.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::inline project {
namespace {

std::string slot_as_name(std::string_view word) {
    std::uint16_t slot = 0;
    const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), slot);
    return problem == std::errc() && end == word.data() + word.size() ? tile_map_label(slot) : std::string(word);
}

// Slots count from 0 and names from 1, so a missing slot is refused in the terms in which it was asked for.
void require_slots(const std::vector<MapLumps>& maps, const std::vector<std::string>& wanted, const std::string& file) {
    for (const std::string& item : wanted_items(wanted)) {
        const std::string name = slot_as_name(item);
        if (name == item || maps.empty() || std::ranges::find(maps, name, &MapLumps::name) != maps.end()) continue;
        throw Error({.file = file}, fmt::format("has no slot {}, which would be {}, for MAP01 is slot 0; it has {}",
                                                item, name, list_names(maps)));
    }
}

TileArt read_tile_art(const TileSet& set, const std::string& palette_path, const FileReader& reader,
                      std::vector<std::string>& warnings) {
    if (palette_path.empty()) return plain_tile_art();
    const Palette palette = read_tile_palette(reader.read(palette_path).bytes, palette_path);
    if (set.vswap_path.empty()) {
        warnings.push_back(located({.file = set.path}, "no VSWAP lies beside it, so plain colours stand in"));
        return plain_tile_art();
    }
    TileArt art{read_vswap(reader.read(set.vswap_path).bytes, set.vswap_path), palette};
    // A file that is cut off loses hundreds of pictures for one reason.
    if (const std::vector<std::string>& lost = art.vswap.warnings; !lost.empty()) {
        warnings.push_back(
            fmt::format("{}; plain colours stand in for {}", lost.front(), counted(lost.size(), "damaged picture")));
    }
    return art;
}

AnyInput open_tiles_as_input(const std::string& path, const std::vector<std::string>& wanted,
                             const TileOptions& options, const FileReader& reader) {
    AnyInput input;
    input.tiles = std::make_shared<const TileSet>(open_tile_set(path, options.dialect, reader));
    const TileSet& set = *input.tiles;
    const std::vector<int> slots = chosen_slots(set, wanted);
    input.tile_art = std::make_shared<const TileArt>(read_tile_art(set, options.palette, reader, input.warnings));
    std::vector<const TileMap*> maps;
    for (const TileMap& map : set.maps) {
        if (std::ranges::binary_search(slots, map.slot)) maps.push_back(&map);
    }
    for (const BadTileMap& bad : set.bad_maps) {
        if (std::ranges::binary_search(slots, bad.slot)) input.failures.push_back(located(bad.origin, bad.problem));
    }

    ThreadPool pool(1);
    TileWad made = tile_wad(maps, *input.tile_art, {}, pool);
    for (const TileWad::Map& map : made.maps) {
        if (!map.failure.empty()) input.failures.push_back(map.failure);
    }
    input.archive = std::make_shared<const Archive>(std::move(made.wad), reader);
    input.maps = find_maps(input.archive->wad());
    if (input.maps.empty()) throw Error(input.failures.front());
    for (MapLumps& map : input.maps) map.game = Game::doom2;
    input.sources.push_back({nullptr, {input.archive, &input.archive->wad()}, 0, input.maps.size()});
    return input;
}

}  // namespace

const TileMap* AnyInput::tile_map(const MapLumps& map) const {
    if (!tiles) return nullptr;
    const auto found =
        std::ranges::find(tiles->maps, map.name(), [](const TileMap& one) { return tile_map_label(one.slot); });
    return found != tiles->maps.end() ? &*found : nullptr;
}

AnyInput open_any_input(const std::string& path, const std::vector<std::string>& wanted, const TileOptions& options,
                        const FileReader& reader) {
    if (is_tile_set(path)) return open_tiles_as_input(path, wanted, options, reader);
    AnyInput input{open_input(path, wanted, reader)};
    input.warnings = input.archive->warnings();
    if (options.dialect || !options.palette.empty()) {
        throw Error({.file = path}, fmt::format("is no set of tile maps, so {} does not apply",
                                                options.dialect ? "that --game" : "--palette"));
    }
    return input;
}

std::vector<std::string> slots_as_names(const std::vector<std::string>& wanted) {
    std::vector<std::string> items = wanted_items(wanted);
    if (items.empty()) return wanted;
    for (std::string& item : items) {
        const std::size_t dash = item.find('-');
        item = dash == std::string::npos
                   ? slot_as_name(item)
                   : fmt::format("{}-{}", slot_as_name(item.substr(0, dash)), slot_as_name(item.substr(dash + 1)));
    }
    return items;
}

std::vector<int> chosen_slots(const TileSet& set, const std::vector<std::string>& wanted) {
    std::vector<int> slots;
    for (const TileMap& map : set.maps) slots.push_back(map.slot);
    for (const BadTileMap& bad : set.bad_maps) slots.push_back(bad.slot);
    std::ranges::sort(slots);
    std::vector<MapLumps> names(slots.size());
    for (std::size_t index = 0; index < slots.size(); ++index) names[index].origin.map = tile_map_label(slots[index]);
    require_slots(names, wanted, set.path);
    const std::vector<bool> is_chosen = choose_maps(names, slots_as_names(wanted), set.path);
    std::vector<int> chosen;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        if (is_chosen[index]) chosen.push_back(slots[index]);
    }
    return chosen;
}

TileSet open_chosen_tiles(const std::string& path, const std::vector<std::string>& wanted,
                          std::optional<Dialect> dialect, const FileReader& reader) {
    TileSet set = open_tile_set(path, dialect, reader);
    const std::vector<int> slots = chosen_slots(set, wanted);
    const auto is_unwanted = [&](const auto& map) { return !std::ranges::binary_search(slots, map.slot); };
    std::erase_if(set.maps, is_unwanted);
    std::erase_if(set.bad_maps, is_unwanted);
    return set;
}

}  // namespace cleave::detail::inline project
