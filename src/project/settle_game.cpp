#include "project/settle_game.hpp"

#include <algorithm>

#include "archive/find_iwad.hpp"
#include "formats/read_level.hpp"
#include "game/maps/map_info.hpp"
#include "level/guess_game.hpp"

namespace cleave::detail::inline project {
namespace {

// Enough to outvote a title map and a few of custom art, and little beside the work on one large map.
constexpr std::size_t max_sampled_maps = 12, max_sampled_size = 4 << 20;

bool is_numbered_map(std::string_view name) {
    return name.size() > 3 && name.starts_with("MAP") && is_digit(name[3]);
}

// Whether to take this one, for about `wanted` of `count` at even steps.
bool is_in_sample(std::size_t index, std::size_t count, std::size_t wanted) {
    return index % ((count + wanted - 1) / wanted) == 0;
}

struct MapSample {
    GameEvidence evidence;
    std::size_t size = 0;
    bool has_episodes = false, has_numbers = false;

    void add_name(std::string_view name) {
        has_episodes |= is_episode_map(name);
        has_numbers |= is_numbered_map(name);
    }

    // `name` is that of maps/NAME.wad.
    void add_maps(const Wad& wad, std::size_t wanted, std::string_view name = {}) {
        std::vector<MapLumps> maps = find_maps(wad);
        for (std::size_t index = 0; index < maps.size(); ++index) {
            MapLumps& map = maps[index];
            if (maps.size() == 1 && !name.empty()) map.origin.map = name;
            add_name(map.name());
            if (wanted > 0 && size < max_sampled_size && is_in_sample(index, maps.size(), wanted)) add_map(map);
        }
    }

    void add_map(const MapLumps& map) {
        for (const LumpName lump : {"TEXTMAP", "LINEDEFS", "SIDEDEFS"}) size += map.size(lump);
        try {
            ThreadPool alone(1);
            evidence.add(read_level_for_nodes(map, alone));
        } catch (const Error&) {
            // The command reports this if it reads the map.
        }
    }
};

MapSample sample_of(const Archive& archive, bool reads_maps) {
    MapSample sample;
    sample.add_maps(archive.wad(), reads_maps ? max_sampled_maps : 0);
    const std::vector<WadInArchive> wads = wads_in_archive(archive);
    for (std::size_t index = 0; index < wads.size(); ++index) {
        const auto [holder, member] = wads[index];
        if (!member->filter.empty()) continue;
        const std::string_view name = member->is_map_wad() ? member->stem() : "";
        sample.add_name(name);
        const bool is_read = reads_maps && sample.size < max_sampled_size &&
                             (member->is_loaded_wad() || is_in_sample(index, wads.size(), max_sampled_maps));
        if (!is_read && member->is_map_wad()) continue;
        try {
            const std::size_t share = std::max<std::size_t>(max_sampled_maps / wads.size(), 1);
            sample.add_maps(holder->wad_in(*member), is_read ? share : 0, name);
        } catch (const Error&) {
            // It is among the input's failures, if it was chosen.
        }
    }
    return sample;
}

// Loose WADs may have nothing to do with each other, so one whose game is plain keeps it.
std::optional<Game> own_game_of(const Input& input, const Input::Source& source) {
    if (source.member == nullptr || !source.member->is_loaded_wad() || input.archive->loaded().size() < 2) return {};
    MapSample sample;
    sample.add_maps(*source.wad, max_sampled_maps);
    return sample.evidence.game();
}

// Maps with both kinds of name are for both Dooms.
Game doom_by_names(const MapSample& sample, const MapLumps& map) {
    const bool is_first = sample.has_episodes && (!sample.has_numbers || is_episode_map(map.name()));
    return is_first ? Game::doom : Game::doom2;
}

// Reading it twice would cost more than its things can add to what read_level guesses.
bool is_one_large_map(const Input& input) {
    return input.maps.size() == 1 && input.maps.front().size("TEXTMAP") > max_sampled_size &&
           (input.archive->container() == Container::wad ? find_maps(input.archive->wad()).size()
                                                         : wads_in_archive(*input.archive).size()) == 1;
}

}  // namespace

void apply_declared_game(Input& input, const DeclaredGame& declared, std::optional<Game> of_named_iwad) {
    const bool iwad_says_which_doom =
        of_named_iwad && is_either_doom(*of_named_iwad) && declared.game && is_either_doom(*declared.game);
    const std::optional<Game> of_mod = iwad_says_which_doom ? of_named_iwad : declared.game;
    for (const Input::Source& source : input.sources) {
        const bool is_game = is_whole_game(*source.wad);
        for (MapLumps& map : std::span(input.maps).subspan(source.first_map, source.map_count)) {
            if (is_game && map.game) continue;
            // A mod's header may say IWAD, and its maps' names then prove nothing.
            if (of_mod || (map.game && is_either_doom(*map.game))) map.game = of_mod;
            if (!map.game) map.game = of_named_iwad;
        }
    }
}

void apply_guessed_game(Input& input, const DeclaredGame& declared) {
    if (std::ranges::all_of(input.maps, [](const MapLumps& map) { return map.game.has_value(); })) return;
    if (!declared.is_some_doom && is_one_large_map(input)) return;
    input.is_game_guessed = true;
    MapSample sample = sample_of(*input.archive, !declared.is_some_doom);
    const bool may_rest_on_sky = sample.evidence.game() == Game::hexen || sample.evidence.game() == Game::strife;
    if (may_rest_on_sky && !MapInfos(LoadOrder::of({input.archive})).sky_flat().empty()) sample.evidence.forget_skies();
    const Game of_all = sample.evidence.game().value_or(Game::doom2);
    for (const Input::Source& source : input.sources) {
        const Game game = declared.is_some_doom ? Game::doom2 : own_game_of(input, source).value_or(of_all);
        for (MapLumps& map : std::span(input.maps).subspan(source.first_map, source.map_count)) {
            // Hexen has no maps in Doom format, so such a map is a stranger among the others.
            if (game == Game::hexen && map.format == MapFormat::doom) continue;
            if (!map.game) map.game = is_either_doom(game) ? doom_by_names(sample, map) : game;
        }
    }
}

}  // namespace cleave::detail::inline project
