#include "archive/find_iwad.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <tuple>

#include "base/text.hpp"

namespace cleave::detail::inline archive {
namespace {

namespace fs = std::filesystem;

enum class MapNames : std::uint8_t { episodes, numbered };  // E1M1; MAP01 and anything else
enum class IwadKind : std::uint8_t { full_game, variant, other_game };

struct KnownIwad {
    std::string_view file;
    MapNames names;
    IwadKind kind;
    std::string_view other_game{};
};

constexpr std::array<KnownIwad, 15> known_iwads = {{
    {"DOOM2.WAD", MapNames::numbered, IwadKind::full_game},
    {"FREEDOOM2.WAD", MapNames::numbered, IwadKind::full_game},
    {"DOOM2F.WAD", MapNames::numbered, IwadKind::variant},
    {"PLUTONIA.WAD", MapNames::numbered, IwadKind::variant},
    {"TNT.WAD", MapNames::numbered, IwadKind::variant},
    {"FREEDM.WAD", MapNames::numbered, IwadKind::variant},
    {"HEXEN.WAD", MapNames::numbered, IwadKind::other_game, "hexen"},
    {"STRIFE1.WAD", MapNames::numbered, IwadKind::other_game, "strife"},
    {"DOOM.WAD", MapNames::episodes, IwadKind::full_game},
    {"DOOMU.WAD", MapNames::episodes, IwadKind::full_game},
    {"FREEDOOM1.WAD", MapNames::episodes, IwadKind::full_game},
    {"DOOM1.WAD", MapNames::episodes, IwadKind::variant},
    {"HERETIC.WAD", MapNames::episodes, IwadKind::other_game, "heretic"},
    {"BLASPHEM.WAD", MapNames::episodes, IwadKind::other_game, "heretic"},
    {"HERETIC1.WAD", MapNames::episodes, IwadKind::other_game, "heretic"},
}};

std::vector<std::string> split_path_list(std::string_view list) {
    constexpr char separator = fs::path::preferred_separator == '/' ? ':' : ';';
    std::vector<std::string> folders;
    while (!list.empty()) {
        const std::size_t length = std::min(list.find(separator), list.size());
        if (length > 0) folders.emplace_back(list.substr(0, length));
        list.remove_prefix(std::min(length + 1, list.size()));
    }
    return folders;
}

// The XDG base directories, the user's first.
std::vector<std::string> data_folders(const Environment& environment) {
    std::vector<std::string> folders = split_path_list(environment("XDG_DATA_DIRS"));
    for (const char* standard : {"/usr/local/share", "/usr/share"}) {
        if (std::ranges::find(folders, standard) == folders.end()) folders.emplace_back(standard);
    }
    if (const std::string own = environment("XDG_DATA_HOME"); !own.empty()) {
        folders.insert(folders.begin(), own);
    } else if (const std::string home = environment("HOME"); !home.empty()) {
        folders.insert(folders.begin(), home + "/.local/share");
    }
    return folders;
}

std::vector<fs::path> wads_in(const std::string& folder, const FileReader& reader) {
    std::vector<fs::path> files;
    for (const std::string& name : reader.names_in(folder)) {
        if (upper_case(name).ends_with(".WAD")) files.push_back(fs::path(folder) / name);
    }
    return files;
}

}  // namespace

bool is_episode_map(std::string_view name) {
    return name.size() >= 4 && name[0] == 'E' && is_digit(name[1]) && name[2] == 'M' && is_digit(name[3]);
}

std::vector<std::string> iwad_folders(const std::string& input, const Environment& environment) {
    std::vector<std::string> folders;
    const auto add = [&](const std::string& folder) {
        if (!folder.empty() && std::ranges::find(folders, folder) == folders.end()) folders.push_back(folder);
    };
    add(environment("DOOMWADDIR"));
    for (const std::string& folder : split_path_list(environment("DOOMWADPATH"))) add(folder);
    add(fs::path(input).parent_path().string());
    add(".");
    for (const std::string& data : data_folders(environment)) {
        for (const char* below : {"games/doom", "doom"}) add((fs::path(data) / below).string());
    }
    return folders;
}

std::vector<std::string> find_iwads(const std::vector<std::string>& folders, const std::string& map_name,
                                    const FileReader& reader) {
    const MapNames wanted = is_episode_map(upper_case(map_name)) ? MapNames::episodes : MapNames::numbered;
    // Doom and Doom II share most of their art, so either serves the other's map better than another game does.
    using Rank = std::tuple<bool, bool, IwadKind, std::size_t, std::ptrdiff_t>;
    std::vector<std::pair<Rank, std::string>> found;
    for (std::size_t folder = 0; folder < folders.size(); ++folder) {
        for (const fs::path& file : wads_in(folders[folder], reader)) {
            const auto* known = std::ranges::find(known_iwads, upper_case(file.filename().string()), &KnownIwad::file);
            if (known == known_iwads.end()) continue;
            const Rank rank{known->kind == IwadKind::other_game, known->names != wanted, known->kind, folder,
                            known - known_iwads.begin()};
            found.emplace_back(rank, file.string());
        }
    }
    std::ranges::sort(found);
    std::vector<std::string> paths;
    paths.reserve(found.size());
    for (auto& [rank, path] : found) paths.push_back(std::move(path));
    return paths;
}

std::string_view other_game_of(const std::string& path) {
    const auto* known =
        std::ranges::find(known_iwads, upper_case(fs::path(path).filename().string()), &KnownIwad::file);
    return known == known_iwads.end() ? "" : known->other_game;
}

std::string locate_iwad(const std::vector<std::string>& folders, const std::string& name, const FileReader& reader) {
    std::error_code unreadable;
    if (fs::path(name).has_parent_path() || reader.is_in_memory(name) || fs::is_regular_file(name, unreadable))
        return name;
    const std::string wanted = upper_case(name);
    for (const std::string& folder : folders) {
        for (const fs::path& file : wads_in(folder, reader)) {
            if (upper_case(file.filename().string()) == wanted || upper_case(file.stem().string()) == wanted) {
                return file.string();
            }
        }
    }
    return name;
}

}  // namespace cleave::detail::inline archive
