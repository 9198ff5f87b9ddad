#include "project/input.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "archive/lump_count.hpp"
#include "project/select_maps.hpp"

namespace cleave::detail::inline project {
namespace {

// The WADs at the root come last, as engines load them. Where the wanted maps all have files of their own, the other
// files of maps/ need not be inflated.
std::vector<const Member*> wads_to_open(const Archive& archive, const std::vector<std::string>& wanted) {
    std::vector<const Member*> wads;
    for (const Member& member : archive.members()) {
        if (member.is_map_wad()) wads.push_back(&member);
    }
    const std::vector<std::string> items = wanted_items(wanted);
    const auto has_file = [&](const std::string& item) {
        return std::ranges::find(wads, item, &Member::stem) != wads.end();
    };
    if (!items.empty() && std::ranges::all_of(items, has_file)) {
        std::erase_if(wads, [&](const Member* wad) { return std::ranges::find(items, wad->stem()) == items.end(); });
    }
    for (const Member& member : archive.members()) {
        if (member.is_root_wad()) wads.push_back(&member);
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
    for (const Member* member : wads_to_open(archive, wanted)) {
        try {
            const auto wad = std::make_shared<const Wad>(archive.wad_in(*member));
            lumps += wad->lumps.size();
            add_source(input, member, wad);
        } catch (const Error& failure) {
            input.failures.push_back(failure.diagnostic());
        }
        check_lump_count(lumps, {.file = path});
    }
    if (input.maps.empty() && input.failures.empty() && archive.container() != Container::wad) {
        throw Error({.file = path}, "holds no maps: there is none in maps/NAME.wad, or in a WAD at its top");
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
        if (played != &map)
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
