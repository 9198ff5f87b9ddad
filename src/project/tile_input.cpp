#include "project/tile_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.hpp"
#include "project/select_maps.hpp"
#include "wolf3d/convert/tile_wad.hpp"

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
        throw Error("no-such-map", {.file = file},
                    fmt::format("has no slot {}, which would be {} (MAP01 is slot 0); it has {}", item, name,
                                list_names(maps)));
    }
}

}  // namespace

TileArt read_tile_art(const TileSet& set, const std::string& palette_path, const FileReader& reader,
                      Diagnostics& warnings) {
    if (palette_path.empty()) return plain_tile_art();
    const Palette palette = read_tile_palette(reader.read(palette_path).bytes, palette_path);
    if (set.vswap_path.empty()) {
        warnings.push_back(
            warning_at("missing-art", {.file = set.path}, "no VSWAP lies beside it, so plain colours stand in"));
        return plain_tile_art();
    }
    TileArt art{read_vswap(reader.read(set.vswap_path).bytes, set.vswap_path), palette};
    // A file that is cut off loses hundreds of pictures for one reason.
    if (const Diagnostics& lost = art.vswap.warnings; !lost.empty()) {
        warnings.emplace_back(lost.front()).message +=
            fmt::format("; plain colours stand in for {}", counted(lost.size(), "damaged picture"));
    }
    return art;
}

Input input_of(const TileSet& set, const TileArt& art, const FileReader& reader) {
    Input input;
    std::vector<const TileMap*> maps;
    for (const TileMap& map : set.maps) maps.push_back(&map);
    for (const BadTileMap& bad : set.bad_maps) input.failures.push_back(bad.failure);

    ThreadPool pool(1);
    TileWad made = tile_wad(maps, art, {}, pool);
    for (const TileWad::Map& map : made.maps) {
        if (map.failure) input.failures.push_back(*map.failure);
    }
    input.archive = std::make_shared<const Archive>(std::move(made.wad), reader);
    input.maps = find_maps(input.archive->wad());
    if (input.maps.empty()) throw Error(input.failures.front());
    for (MapLumps& map : input.maps) map.game = Game::doom2;
    input.sources.push_back({nullptr, {input.archive, &input.archive->wad()}, 0, input.maps.size()});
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

void keep_chosen(TileSet& set, const std::vector<std::string>& wanted) {
    std::vector<int> slots;
    for (const TileMap& map : set.maps) slots.push_back(map.slot);
    for (const BadTileMap& bad : set.bad_maps) slots.push_back(bad.slot);
    std::ranges::sort(slots);
    std::vector<MapLumps> names(slots.size());
    for (std::size_t index = 0; index < slots.size(); ++index) names[index].origin.map = tile_map_label(slots[index]);
    require_slots(names, wanted, set.path);
    const std::vector<bool> is_chosen = choose_maps(names, slots_as_names(wanted), set.path);
    const auto is_unwanted = [&](const auto& map) {
        return !is_chosen[static_cast<std::size_t>(std::ranges::lower_bound(slots, map.slot) - slots.begin())];
    };
    std::erase_if(set.maps, is_unwanted);
    std::erase_if(set.bad_maps, is_unwanted);
}

}  // namespace cleave::detail::inline project
