#include "project/write_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "archive/output/write_archive.hpp"
#include "project/demos.hpp"

namespace cleave::detail::inline project {
namespace {

Wad rewritten(const Input& input, const Input::Source& source, std::span<const NewLumps> replacements) {
    return with_maps_replaced(*source.wad, std::span(input.maps).subspan(source.first_map, source.map_count),
                              replacements.subspan(source.first_map, source.map_count));
}

bool comes_out_whole(const Input& input) {
    const Member* member = input.sources.front().member;
    return input.sources.size() == 1 && (member == nullptr || member->is_loaded_wad());
}

// Calls `found` with each map whose name an earlier one has, and that one.
template <class Found>
void for_each_namesake(const Input& input, Found found) {
    std::map<std::string, const MapLumps*> first;
    for (const MapLumps& map : input.maps) {
        if (const auto [known, is_new] = first.emplace(map.name(), &map); !is_new) found(*known->second, map);
    }
}

// Either may be the one that is meant: the later is what engines play, and is often an old build.
void refuse_namesakes(const Input& input) {
    for_each_namesake(input, [](const MapLumps& earlier, const MapLumps& later) {
        throw Error(earlier.origin, fmt::format("{} has a map of this name too, and one WAD cannot hold both; move the "
                                                "old one out, or name the right file as the input",
                                                later.origin.file));
    });
}

void list_left_out(const Input& input, const Archive& archive, const std::set<const Member*>& taken,
                   std::vector<std::string>& names) {
    for (const Member& member : archive.members()) {
        if (taken.contains(&member) || (input.is_selection && member.is_map_wad())) continue;
        try {
            if (member.role == Member::Role::archive) {
                list_left_out(input, *archive.inner(member), taken, names);
                continue;
            }
        } catch (const Error&) {
            // Then all of it is left out.
        }
        names.push_back(member.stored_path);
    }
}

void warn_of_left_out(const Input& input, const Output& output) {
    std::set<const Member*> taken;
    std::vector<std::string> names;
    for (const Input::Source& source : input.sources) {
        taken.insert(source.member);
        if (comes_out_whole(input)) continue;
        std::vector<bool> is_of_map(source.wad->lumps.size());
        for (const MapLumps& map : find_maps(*source.wad))
            std::fill_n(is_of_map.begin() + static_cast<std::ptrdiff_t>(map.first), map.lumps.size(), true);
        if (const auto others = static_cast<std::size_t>(std::ranges::count(is_of_map, false)); others > 0)
            names.push_back(fmt::format("{} of {}", counted(others, "other lump"), source.member->stored_path));
    }
    list_left_out(input, *input.archive, taken, names);
    if (names.empty()) return;
    output.warn(warning_at("left-out", {.file = input.archive->path()},
                           fmt::format("the WAD takes only {}, and leaves out {}",
                                       comes_out_whole(input) ? input.sources.front().member->stored_path : "the maps",
                                       first_few(names))));
}

void spare_games(Input& input, const Output& output) {
    std::vector<bool> is_spared(input.maps.size());
    std::optional<Error> game;
    for (const Input::Source& source : input.sources) {
        if (!source.wad->is_iwad || !source.member->is_loaded_wad()) continue;
        game = Error("spared-iwad", {.file = source.wad->path},
                     "is an IWAD, so it is left as it is; to rebuild it, name it as the input");
        output.warn(game->as_warning());
        std::fill_n(is_spared.begin() + static_cast<std::ptrdiff_t>(source.first_map), source.map_count, true);
    }
    is_spared.flip();
    keep_chosen(input, is_spared);
    if (input.maps.empty()) throw Error(*game);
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

Wad as_one_wad(const Input& input, std::span<const NewLumps> replacements, const Output& output) {
    warn_of_left_out(input, output);
    if (comes_out_whole(input)) return rewritten(input, input.sources.front(), replacements);
    refuse_namesakes(input);
    Wad wad;
    for (std::size_t index = 0; index < input.maps.size(); ++index) {
        const MapLumps& map = input.maps[index];
        std::vector<Lump> lumps = replacements[index].value_or(std::vector(map.lumps.begin(), map.lumps.end()));
        rename_marker(lumps, map);
        wad.lumps.insert(wad.lumps.end(), lumps.begin(), lumps.end());
    }
    return wad;
}

Destination prepare_rewrite(Input& input, Destination output) {
    const Archive& archive = *input.archive;
    if (archive.is_converted())
        throw Error({.file = archive.path()}, "tile maps are not rewritten: make a WAD with cleave convert");
    const Container container = container_for(archive, output);
    if (container != Container::wad) {
        output.original = archive.path();
        if (output.is_in_place()) spare_games(input, output.output);
        std::vector<const Member*> wads;
        for (const Input::Source& source : input.sources) wads.push_back(source.member);
        require_writable(archive, wads, output);
        if (container == Container::zip) require_safe(output, FileKind::zip);
    } else if (comes_out_whole(input) ||
               (input.sources.size() == 1 && output.is_input(input.sources.front().wad->path))) {
        const Wad& wad = *input.sources.front().wad;
        output.original = wad.path;
        require_safe(output, wad.kind());
    } else {
        require_safe(output, FileKind::pwad);
        refuse_namesakes(input);
    }
    // To be sure later that nobody has saved it meanwhile, its bytes are needed as they are now.
    if (const auto file = output.is_in_place() ? output.output.inputs().snapshot(output.original) : nullptr)
        std::ignore = file->bytes(0, file->size());
    for_each_namesake(input, [&](const MapLumps& earlier, const MapLumps& later) {
        if (filter_of(input, earlier) != filter_of(input, later)) return;
        output.output.warn(warning_at("duplicate-map", earlier.origin,
                                      "engines will play the later map of this name in " + later.origin.file));
    });
    return output;
}

void warn_of_broken_demos(const Input& input, std::span<const NewLumps> replacements, const Output& output) {
    const Demos demos(*input.archive);
    for (std::size_t index = 0; index < input.maps.size(); ++index) {
        if (replacements[index]) demos.warn_if_broken(input.maps[index], *replacements[index], output);
    }
}

void write_input(const Input& input, std::span<const NewLumps> replacements, const Destination& output,
                 ThreadPool& pool) {
    warn_of_broken_demos(input, replacements, output.output);
    const Container container = container_for(*input.archive, output);
    if (container == Container::wad) {
        write_wad(output.is_in_place() ? rewritten(input, input.sources.front(), replacements)
                                       : as_one_wad(input, replacements, output.output),
                  output);
        return;
    }
    ChangedMembers changed;
    for (const Input::Source& source : input.sources) {
        if (std::ranges::any_of(replacements.subspan(source.first_map, source.map_count),
                                [](const NewLumps& lumps) { return lumps.has_value(); })) {
            changed.emplace(source.member, rewritten(input, source, replacements));
        }
    }
    if (container == Container::zip) {
        write_as_zip(*input.archive, changed, output, pool);
    } else {
        write_as_folder(*input.archive, changed, output);
    }
}

}  // namespace cleave::detail::inline project
