// The folders and numbers are those that Chocolate Doom's d_iwad.c and the ZDoom ports search.
#include "archive/store_folders.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "platform/disk.hpp"
#include "platform/environment.hpp"

namespace cleave::detail::inline archive {
namespace {

// Below a library's steamapps/common.
constexpr auto steam_games = std::to_array<std::string_view>({
    "Doom 2/base",
    "Doom 2/finaldoombase",
    "Final Doom/base",
    "Ultimate Doom/base",
    "Ultimate Doom/base/doom2",
    "Ultimate Doom/base/plutonia",
    "Ultimate Doom/base/tnt",
    "Master Levels of Doom/doom2",
    "Heretic Shadow of the Serpent Riders/base",
    "Hexen/base",
    "Hexen Deathkings of the Dark Citadel/base",
    "Heretic + Hexen/dos/base/heretic",
    "Heretic + Hexen/dos/base/hexen",
    "Heretic + Hexen/dos/base/hexendk",
    "Strife",
    "Ultimate Doom/rerelease",
    "Ultimate Doom/rerelease/DOOM_Data/StreamingAssets",
    "Doom 2/rerelease/DOOM II_Data/StreamingAssets",
    "DOOM 3 BFG Edition/base/wads",
});

struct GogGame {
    std::string_view number, folders;  // within its own
};

constexpr auto gog_games = std::to_array<GogGame>({
    {"1435848814", "doom2"},         // Doom II
    {"1435827232", ""},              // The Ultimate Doom
    {"1435848742", "Plutonia,TNT"},  // Final Doom
    {"1290366318", ""},              // Heretic
    {"1247951670", ""},              // Hexen
    {"1983497091", ""},              // Deathkings of the Dark Citadel
    {"1432899949", ""},              // Strife: Veteran Edition
    {"1776058590", "dos/base/heretic,dos/base/hexen"},
    {"1413291984", "dosdoom/base,dosdoom/base/doom2,dosdoom/base/plutonia,dosdoom/base/tnt,"},  // Doom + Doom II
    {"2015545325", "DOOM_Data/StreamingAssets"},
    {"1426071866", "DOOM II_Data/StreamingAssets"},
    {"1135892318", "base/wads"},  // Doom 3: BFG Edition
});

void add_if_folder(std::vector<std::string>& folders, const std::string& top, std::string_view below = "") {
    if (top.empty()) return;
    std::filesystem::path path(top);
    if (!below.empty()) path /= below;
    std::string folder = path.make_preferred().string();
    if (std::ranges::find(folders, folder) == folders.end() && kind_at(folder) == PathKind::folder)
        folders.push_back(std::move(folder));
}

std::vector<std::string> steam_homes(const Environment& environment) {
    std::vector<std::string> homes;
    if (on_windows) {
        add_if_folder(homes, registry_text(RegistryRoot::user, R"(Software\Valve\Steam)", "SteamPath"));
        add_if_folder(homes, registry_text(RegistryRoot::machine, R"(Software\Valve\Steam)", "InstallPath"));
    } else {
        for (const char* below :
             {".steam/root", ".local/share/Steam", ".var/app/com.valvesoftware.Steam/.local/share/Steam",
              "Library/Application Support/Steam"})
            add_if_folder(homes, environment("HOME"), below);
    }
    return homes;
}

// The file is of quoted keys, each before a quoted value or a block in braces. A backslash escapes what follows it.
std::vector<std::string> libraries_named_in(std::string_view text) {
    std::vector<std::string> libraries;
    bool follows_key = false;
    for (std::size_t at = text.find('"'); at < text.size(); at = text.find('"', at + 1)) {
        std::string word;
        for (++at; at < text.size() && text[at] != '"'; ++at) {
            if (text[at] == '\\' && at + 1 < text.size()) ++at;
            word += text[at];
        }
        if (std::exchange(follows_key, upper_case(word) == "PATH")) libraries.push_back(std::move(word));
    }
    return libraries;
}

// The `common` folder of each library, of which there may be one on every drive.
std::vector<std::string> steam_libraries(const Environment& environment) {
    std::vector<std::string> libraries;
    for (const std::string& home : steam_homes(environment)) {
        add_if_folder(libraries, home, "steamapps/common");
        const std::string list = home + "/config/libraryfolders.vdf";
        if (kind_at(list) != PathKind::file) continue;
        try {
            for (const std::string& library : libraries_named_in(as_text(read_file(list).bytes)))
                add_if_folder(libraries, library, "steamapps/common");
        } catch (const Error&) {
            // The user did not ask for this file, and the IWAD may be elsewhere.
        }
    }
    return libraries;
}

}  // namespace

std::vector<std::string> store_folders(const Environment& environment) {
    std::vector<std::string> folders;
    const std::vector<std::string> libraries = steam_libraries(environment);
    for (const std::string_view game : steam_games) {
        for (const std::string& library : libraries) add_if_folder(folders, library, game);
    }
    for (const GogGame& game : gog_games) {
        const std::string key = std::string(R"(Software\GOG.com\Games\)").append(game.number);
        const std::string top = registry_text(RegistryRoot::machine, key, "path");
        for (const std::string_view below : split_list(game.folders)) add_if_folder(folders, top, below);
    }
    return folders;
}

}  // namespace cleave::detail::inline archive
