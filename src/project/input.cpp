#include "project/input.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "archive/lump_count.hpp"
#include "project/select_maps.hpp"

namespace cleave::detail::inline project {
namespace {

// The loaded WADs come last, as in the engines.
void gather_wads(const Archive& archive, std::vector<WadInArchive>& wads, Diagnostics& failures) {
    for (const Member& member : archive.members()) {
        if (member.is_map_wad()) wads.push_back({&archive, &member});
    }
    for (const Member* member : archive.loaded()) {
        if (member->is_loaded_wad()) wads.push_back({&archive, member});
        if (member->role != Member::Role::archive) continue;
        try {
            gather_wads(*archive.inner(*member), wads, failures);
        } catch (const Error& failure) {
            failures.push_back(failure.diagnostic());
        }
    }
}

// Where the wanted maps all have files of their own, the other files of maps/ need not be inflated.
std::vector<WadInArchive> wads_to_open(Input& input, const std::vector<std::string>& wanted) {
    std::vector<WadInArchive> wads;
    gather_wads(*input.archive, wads, input.failures);
    const std::vector<std::string> items = wanted_items(wanted);
    const auto has_file = [&](const std::string& item) {
        return std::ranges::any_of(
            wads, [&](const WadInArchive& wad) { return wad.member->is_map_wad() && wad.member->stem() == item; });
    };
    if (!items.empty() && std::ranges::all_of(items, has_file)) {
        std::erase_if(wads, [&](const WadInArchive& wad) {
            return wad.member->is_map_wad() && std::ranges::find(items, wad.member->stem()) == items.end();
        });
    }
    return wads;
}

void add_source(Input& input, const Member* member, std::shared_ptr<const Wad> wad) {
    std::vector<MapLumps> maps = find_maps(*wad);
    if (member != nullptr && member->is_map_wad()) {
        if (maps.empty()) throw Error({.file = wad->path}, "holds no maps");
        if (maps.size() == 1) maps.front().origin.map = member->stem();
    }
    input.sources.push_back({member, std::move(wad), input.maps.size(), maps.size()});
    input.maps.insert(input.maps.end(), maps.begin(), maps.end());
}

// A map that is not found may well be in a WAD of the archive that could not be read.
Error why_absent(const Input& input, const Error& not_found) {
    return input.failures.empty() ? not_found : Error(input.failures.front());
}

}  // namespace

std::vector<WadInArchive> wads_in_archive(const Archive& archive) {
    std::vector<WadInArchive> wads;
    Diagnostics failures;
    gather_wads(archive, wads, failures);
    return wads;
}

void apply_filters(Input& input, const Filters& filters) {
    const auto is_for_another_game = [&](const Input::Source& source) { return !source.member->filter_rank(filters); };
    if (!std::ranges::all_of(input.sources, is_for_another_game)) std::erase_if(input.sources, is_for_another_game);
    // A WAD that is loaded with an archive still comes after all its maps/.
    const auto rank = [&](const Input::Source& source) {
        const std::optional<std::size_t> place = source.member->filter_rank(filters);
        return std::pair(place && source.member->is_loaded_wad(), place);
    };
    std::ranges::stable_sort(input.sources, {}, rank);
    std::vector<MapLumps> maps;
    for (Input::Source& source : input.sources) {
        const auto own = std::span(input.maps).subspan(std::exchange(source.first_map, maps.size()), source.map_count);
        maps.insert(maps.end(), own.begin(), own.end());
    }
    input.maps = std::move(maps);
}

std::string_view filter_of(const Input& input, const MapLumps& map) {
    const auto index = static_cast<std::size_t>(&map - input.maps.data());
    const auto after = std::ranges::upper_bound(input.sources, index, {}, &Input::Source::first_map);
    const Member* member = after != input.sources.begin() ? std::prev(after)->member : nullptr;
    return member != nullptr ? std::string_view{member->filter} : "";
}

std::vector<bool> choose_maps(const Input& input, const std::vector<std::string>& wanted) {
    try {
        return choose_maps(input.maps, wanted, input.archive->path());
    } catch (const Error& not_found) {
        throw why_absent(input, not_found);
    }
}

void keep_chosen(Input& input, const std::vector<bool>& chosen) {
    std::vector<MapLumps> kept;
    for (Input::Source& source : input.sources) {
        const std::size_t first = std::exchange(source.first_map, kept.size());
        for (std::size_t index = first; index < first + source.map_count; ++index) {
            if (chosen[index]) kept.push_back(std::move(input.maps[index]));
        }
        source.map_count = kept.size() - source.first_map;
    }
    input.maps = std::move(kept);
    std::erase_if(input.sources, [](const Input::Source& source) { return source.map_count == 0; });
}

Input input_of(ArchivePtr opened, const std::vector<std::string>& wanted) {
    Input input{.archive = std::move(opened), .is_selection = !wanted.empty()};
    const Archive& archive = *input.archive;
    const std::string& path = archive.path();
    if (archive.container() == Container::wad) add_source(input, nullptr, {input.archive, &archive.wad()});
    std::size_t lumps = 0;
    for (const auto [holder, member] : wads_to_open(input, wanted)) {
        try {
            const auto wad = std::make_shared<const Wad>(holder->wad_in(*member));
            lumps += wad->lumps.size();
            add_source(input, member, wad);
        } catch (const Error& failure) {
            input.failures.push_back(failure.diagnostic());
        }
        check_lump_count(lumps, {.file = path});
    }
    if (input.maps.empty() && input.failures.empty() && archive.container() != Container::wad) {
        throw Error({.file = path}, "holds no maps: there is none in maps/NAME.wad, or in any other WAD");
    }
    keep_chosen(input, choose_maps(input, wanted));
    return input;
}

Diagnostics drop_replaced_maps(Input& input) {
    std::map<std::string, const MapLumps*> latest;
    for (const MapLumps& map : input.maps) latest[map.name()] = &map;
    Diagnostics warnings;
    std::vector<bool> is_played;
    for (const MapLumps& map : input.maps) {
        const MapLumps* played = latest[map.name()];
        is_played.push_back(played == &map);
        if (played != &map && filter_of(input, *played) == filter_of(input, map))
            warnings.push_back(
                warning_at("duplicate-map", map.origin,
                           "skipped, since engines play the later map of this name in " + played->origin.file));
    }
    keep_chosen(input, is_played);
    return warnings;
}

const MapLumps& map_named(const Input& input, const std::string& name) {
    const auto found = std::ranges::find(input.maps.rbegin(), input.maps.rend(), name, &MapLumps::name);
    if (found != input.maps.rend()) return *found;
    throw why_absent(input, no_such_map(name, input.maps, input.archive->path()));
}

}  // namespace cleave::detail::inline project
