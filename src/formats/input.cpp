#include "formats/input.hpp"

#include <algorithm>
#include <utility>

#include "archive/lump_count.hpp"
#include "archive/write_archive.hpp"
#include "formats/select_maps.hpp"

namespace cleave {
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

Wad rewritten(const Input& input, const Input::Source& source, std::span<const NewLumps> replacements) {
    return with_maps_replaced(*source.wad, std::span(input.maps).subspan(source.first_map, source.map_count),
                              replacements.subspan(source.first_map, source.map_count));
}

}  // namespace

void rename_marker(std::span<Lump> lumps, const MapLumps& map) {
    const LumpName name(map.name());
    if (name.text() != map.name()) throw Error(map.origin, "the name is too long for a WAD, which holds eight letters");
    const LumpName old = map.marker->name;
    for (Lump& lump : lumps) {
        if (lump.name == old) lump = {.name = name, .data = lump.data};
        if (lump.name == LumpName("GL_" + old.text())) lump = {.name = LumpName("GL_" + map.name()), .data = lump.data};
    }
}

Wad as_one_wad(const Input& input, std::span<const NewLumps> replacements) {
    const Input::Source& first = input.sources.front();
    if (input.sources.size() == 1 && (first.member == nullptr || first.member->is_root_wad())) {
        return rewritten(input, first, replacements);
    }
    Wad wad;
    for (std::size_t index = 0; index < input.maps.size(); ++index) {
        const MapLumps& map = input.maps[index];
        std::vector<Lump> lumps = replacements[index].value_or(std::vector(map.lumps.begin(), map.lumps.end()));
        rename_marker(lumps, map);
        wad.lumps.insert(wad.lumps.end(), lumps.begin(), lumps.end());
    }
    return wad;
}

Input open_input(const std::string& path, const std::vector<std::string>& wanted) {
    return input_of(open_archive(path), wanted);
}

Input input_of(ArchivePtr opened, const std::vector<std::string>& wanted) {
    Input input{.archive = std::move(opened)};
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
            input.failures.emplace_back(failure.what());
        }
        refuse_too_many_lumps(lumps, {.file = path});
    }
    if (input.maps.empty() && input.failures.empty() && archive.container() != Container::wad) {
        throw Error({.file = path}, "holds no maps: there is none in maps/NAME.wad, or in a WAD at its top");
    }
    try {
        keep_chosen(input, choose_maps(input.maps, wanted, path));
    } catch (const Error&) {
        // What is wanted may well be in the WAD that could not be read.
        if (input.failures.empty()) throw;
        throw Error(input.failures.front());
    }
    return input;
}

Wad with_maps_replaced(const Wad& wad, std::span<const MapLumps> maps, std::span<const NewLumps> replacements) {
    Wad result{.path = wad.path, .is_iwad = wad.is_iwad};
    std::vector<Lump>& lumps = result.lumps;
    lumps.reserve(wad.lumps.size());
    const auto old_lump = [&](std::size_t index) { return wad.lumps.begin() + static_cast<std::ptrdiff_t>(index); };
    std::size_t copied = 0;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        const NewLumps& replacement = replacements[index];
        if (!replacement) continue;
        lumps.insert(lumps.end(), old_lump(copied), old_lump(maps[index].first));
        lumps.insert(lumps.end(), replacement->begin(), replacement->end());
        copied = maps[index].first + maps[index].lumps.size();
    }
    lumps.insert(lumps.end(), old_lump(copied), wad.lumps.end());
    return result;
}

void write_input(const Input& input, std::span<const NewLumps> replacements, const std::string& output,
                 Workers& workers) {
    if (input.archive->is_made()) {
        throw Error({.file = input.archive->path()}, "tile maps are not rewritten: make a WAD with cleave convert");
    }
    const Container container = container_for(*input.archive, output);
    if (container == Container::wad) {
        write_wad(as_one_wad(input, replacements), output);
        return;
    }
    ChangedMembers changed;
    for (const Input::Source& source : input.sources) {
        if (std::ranges::any_of(replacements.subspan(source.first_map, source.map_count), &NewLumps::has_value)) {
            changed.emplace(source.member, rewritten(input, source, replacements));
        }
    }
    if (container == Container::zip) {
        write_as_zip(*input.archive, changed, output, workers);
    } else {
        write_as_folder(*input.archive, changed, output);
    }
}

}  // namespace cleave
