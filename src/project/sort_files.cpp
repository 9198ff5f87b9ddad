#include "project/sort_files.hpp"

#include <filesystem>
#include <set>

#include "base/text.hpp"
#include "project/search_iwad.hpp"
#include "wolf3d/read/read_tiles.hpp"

namespace cleave::detail::inline project {
namespace {

using FileRole = SortedFile::Role;

// A palette has no signature, so any file of the right size would pass for one.
bool is_palette_file(const std::string& path, const FileReader& reader) {
    if (reader.is_folder(path)) return false;
    const std::filesystem::path name = upper_case(path);
    return name.extension() == ".PAL" || name.extension() == ".ACT" || name.stem().string().ends_with("PAL");
}

SortedFile sorted_archive(const std::string& path, const FileReader& reader) {
    const Project project(path, {.search_for_iwad = false, .needs_maps = false}, reader, nullptr);
    if (const Wad& wad = project.archive()->wad(); is_whole_game(wad))
        return {path, FileRole::iwad, game_of_lumps(wad.lumps, true)};
    if (!project.has_maps()) return {path, FileRole::art};
    return {path, FileRole::maps, wish_for(project, project.unsettled_input().maps.front()).game};
}

}  // namespace

std::vector<SortedFile> sort_files(const std::vector<std::string>& paths, const FileReader& reader) {
    std::vector<SortedFile> sorted;
    std::set<std::string> tile_sets;
    for (const std::string& path : paths) {
        try {
            if (std::filesystem::path(path).filename() == settings_name) {
                sorted.push_back({path, FileRole::settings});
            } else if (is_tile_set(path, reader)) {
                const bool is_new = tile_sets.insert(open_tile_set(path, TileGame::wolf, reader).path).second;
                sorted.push_back({path, is_new ? FileRole::tiles : FileRole::other});
            } else {
                sorted.push_back(sorted_archive(path, reader));
            }
        } catch (const Error& failure) {
            sorted.push_back(is_palette_file(path, reader) ? SortedFile{path, FileRole::palette}
                                                           : SortedFile{.path = path, .failure = failure.diagnostic()});
        }
    }
    return sorted;
}

}  // namespace cleave::detail::inline project
