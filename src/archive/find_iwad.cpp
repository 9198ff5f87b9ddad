#include "archive/find_iwad.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>
#include <tuple>

#include "archive/member.hpp"
#include "archive/output/file_kind.hpp"
#include "archive/store_folders.hpp"
#include "base/text.hpp"
#include "platform/disk.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline archive {
namespace {

namespace fs = std::filesystem;

// The names in GZDoom's iwadinfo.txt. Of two of one game and kind, the earlier is the better.
constexpr auto known_iwads = std::to_array<KnownIwad>({
    {"DOOM2", Game::doom2, IwadKind::full_game, "doom.id.doom2.commercial"},
    {"FREEDOOM2", Game::doom2, IwadKind::full_game, "doom.freedoom.phase2"},
    {"DOOM2F", Game::doom2, IwadKind::variant, "doom.id.doom2.commercial.french"},
    {"PLUTONIA", Game::doom2, IwadKind::variant, "doom.id.doom2.plutonia"},
    {"TNT", Game::doom2, IwadKind::variant, "doom.id.doom2.tnt"},
    {"FREEDM", Game::doom2, IwadKind::variant, "doom.freedoom.freedm"},
    {"FREEDOOM", Game::doom2, IwadKind::variant, "doom.freedoom.phase2"},
    {"DOOM2BFG", Game::doom2, IwadKind::variant, "doom.id.doom2.bfg"},
    {"BFGDOOM2", Game::doom2, IwadKind::variant, "doom.id.doom2.bfg"},
    {"DOOM2KEX", Game::doom2, IwadKind::variant, "doom.id.doom2.kex"},
    {"DOOM2UNITY", Game::doom2, IwadKind::variant, "doom.id.doom2.unity"},
    {"DOOM2XBOX", Game::doom2, IwadKind::variant, "doom.id.doom2.commercial.xbox"},
    {"PLUTONIAKEX", Game::doom2, IwadKind::variant, "doom.id.doom2.plutonia.kex"},
    {"PLUTONIAUNITY", Game::doom2, IwadKind::variant, "doom.id.doom2.plutonia.unity"},
    {"TNTKEX", Game::doom2, IwadKind::variant, "doom.id.doom2.tnt.kex"},
    {"TNTUNITY", Game::doom2, IwadKind::variant, "doom.id.doom2.tnt.unity"},
    {"DOOM", Game::doom, IwadKind::full_game, "doom.id.doom1.ultimate"},
    {"DOOMU", Game::doom, IwadKind::full_game, "doom.id.doom1.ultimate"},
    {"FREEDOOM1", Game::doom, IwadKind::full_game, "doom.freedoom.phase1"},
    {"FREEDOOMU", Game::doom, IwadKind::variant, "doom.freedoom.phase1"},
    {"DOOMBFG", Game::doom, IwadKind::variant, "doom.id.doom1.bfg"},
    {"BFGDOOM", Game::doom, IwadKind::variant, "doom.id.doom1.bfg"},
    {"DOOMKEX", Game::doom, IwadKind::variant, "doom.id.doom1.kex"},
    {"DOOMUNITY", Game::doom, IwadKind::variant, "doom.id.doom1.unity"},
    {"DOOMXBOX", Game::doom, IwadKind::variant, "doom.id.doom1.ultimate.xbox"},
    {"DOOM1", Game::doom, IwadKind::variant, "doom.id.doom1.shareware"},
    {"HERETIC", Game::heretic, IwadKind::other_game, "heretic.heretic"},
    {"HERETICSR", Game::heretic, IwadKind::other_game, "heretic.shadow"},
    {"BLASPHEM", Game::heretic, IwadKind::other_game, "blasphemer"},
    {"BLASPHEMER", Game::heretic, IwadKind::other_game, "blasphemer"},
    {"HERETIC1", Game::heretic, IwadKind::other_game, "heretic.shareware"},
    {"HEXEN", Game::hexen, IwadKind::other_game, "hexen.hexen"},
    {"HEXENDEMO", Game::hexen, IwadKind::other_game, "hexen.shareware"},
    {"HEXDEMO", Game::hexen, IwadKind::other_game, "hexen.shareware"},
    {"STRIFE1", Game::strife, IwadKind::other_game, "strife.strife"},
    {"STRIFE", Game::strife, IwadKind::other_game, "strife.strife"},
    {"STRIFE0", Game::strife, IwadKind::other_game, "strifeteaser1"},
    {"HEXDD", Game::hexen, IwadKind::only_if_named, "hexen.deathkings"},
    {"SVE", Game::strife, IwadKind::only_if_named, "strife.veteran"},
    {"DOOM_COMPLETE", Game::doom2, IwadKind::only_if_named, "doom.id.wadsmoosh"},
    {"CHEX", Game::doom, IwadKind::only_if_named, "chex.chex1"},
    {"CHEX3", Game::doom, IwadKind::only_if_named, "chex.chex3"},
    {"ACTION2", Game::doom2, IwadKind::only_if_named, "urbanbrawl"},
    {"HARM1", Game::doom2, IwadKind::only_if_named, "harmony"},
    {"HACX", Game::doom2, IwadKind::only_if_named, "hacx.hacx1"},
    {"HACX2", Game::doom2, IwadKind::only_if_named, "hacx.hacx2"},
    {"SQUARE", Game::doom, IwadKind::only_if_named, "square.square"},
    {"SQUARE1", Game::doom, IwadKind::only_if_named, "square.squareware"},
    {"DELAWEARE", Game::doom2, IwadKind::only_if_named, "delaweare"},
    {"ROTWB", Game::doom, IwadKind::only_if_named, "woolball.rotwb"},
});

std::vector<std::string> split_path_list(std::string_view list) {
    constexpr char separator = on_windows ? ';' : ':';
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

// The path of the first file that has this name in any letter case, or nothing.
std::string path_in(const std::string& folder, const FileReader::Listing& listing, const std::string& capitals) {
    const auto found = listing.lower_bound(capitals);
    return found != listing.end() && found->first == capitals ? path_from(folder, found->second) : "";
}

bool is_mod_file_name(const std::string& name) {
    const std::optional<FileKind> kind = kind_of_name(name);
    return kind == FileKind::pwad || kind == FileKind::zip || kind == FileKind::seven_zip || is_patch_name(name);
}

// Lower is better. Doom and Doom II share most of their art, so either serves the other's map better than another game.
using IwadRank = std::tuple<bool, bool, bool, IwadKind>;

IwadRank iwad_rank(const KnownIwad& iwad, const IwadWish& wish) {
    const bool is_other = iwad.kind == IwadKind::other_game;
    const bool has_episodes = iwad.game == Game::doom || iwad.game == Game::heretic;
    return {!is_other || iwad.game != wish.game, is_other, has_episodes != wish.has_episodes, iwad.kind};
}

std::string find_declared_iwad(const std::vector<std::string>& folders, const std::string& name,
                               const FileReader& reader) {
    // These two are loaded over Hexen's and Strife's own, and lack most of the art.
    const KnownIwad* known = known_iwad(name);
    if (name.empty() || is_patch_name(name) || (known != nullptr && (known->name == "HEXDD" || known->name == "SVE")))
        return "";
    return find_mod_file(folders, fs::path(name).has_extension() ? name : name + ".wad", reader);
}

}  // namespace

const KnownIwad* known_iwad(std::string_view path) {
    const auto found = std::ranges::find(known_iwads, upper_case(fs::path(path).stem().string()), &KnownIwad::name);
    return found != known_iwads.end() ? &*found : nullptr;
}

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
        for (const char* below : {"games/doom", "doom"}) add(path_from(data, below));
    }
    for (const std::string& folder : store_folders(environment)) add(folder);
    return folders;
}

std::vector<std::string> find_iwads(const std::vector<std::string>& folders, const IwadWish& wish,
                                    const FileReader& reader) {
    std::vector<std::tuple<IwadRank, std::size_t, const KnownIwad*, std::string>> found;
    for (std::size_t folder = 0; folder < folders.size(); ++folder) {
        const auto listing = reader.listing(folders[folder]);
        for (const KnownIwad& known : known_iwads) {
            if (known.kind == IwadKind::only_if_named) continue;
            for (auto [file, end] = listing->equal_range(std::string(known.name) + ".WAD"); file != end; ++file)
                found.emplace_back(iwad_rank(known, wish), folder, &known, path_from(folders[folder], file->second));
        }
    }
    std::ranges::sort(found);
    std::vector<std::string> paths;
    if (std::string declared = find_declared_iwad(folders, wish.declared, reader); !declared.empty())
        paths.push_back(std::move(declared));
    for (auto& [rank, folder, known, path] : found) paths.push_back(std::move(path));
    return paths;
}

std::string find_mod_file(const std::vector<std::string>& folders, const std::string& name, const FileReader& reader) {
    if (!is_mod_file_name(name)) return "";
    const std::string wanted = upper_case(name);
    for (const std::string& folder : folders) {
        if (std::string path = path_in(folder, *reader.listing(folder), wanted); !path.empty()) return path;
    }
    return "";
}

std::string locate_iwad(const std::vector<std::string>& folders, const std::string& name, const FileReader& reader) {
    if (fs::path(name).has_parent_path() || reader.is_in_memory(name) || kind_at(name) == PathKind::file) return name;
    const std::string wanted = upper_case(name);
    for (const std::string& folder : folders) {
        const auto listing = reader.listing(folder);
        std::string path = wanted.ends_with(".WAD") ? path_in(folder, *listing, wanted) : "";
        if (path.empty()) path = path_in(folder, *listing, wanted + ".WAD");
        if (!path.empty()) return path;
    }
    return name;
}

}  // namespace cleave::detail::inline archive
