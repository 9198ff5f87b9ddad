#include "archive/layout.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "archive/output/file_kind.hpp"

namespace cleave::detail::inline archive {
namespace {

// Each list has its words between spaces.
constexpr std::string_view art_folders = " FLATS TEXTURES PATCHES GRAPHICS SPRITES HIRES ";
constexpr std::string_view other_engine_folders =
    " MAPS FILTER MUSIC SOUNDS COLORMAPS ACS VOXELS VOICES MATERIALS MODELS FONTS BRIGHTMAPS ";
// The lumps by which GZDoom knows a mod's top, and some that only cleave needs.
constexpr std::string_view top_lumps =
    " MAPINFO ZMAPINFO UMAPINFO GAMEINFO SNDINFO SNDSEQ SBARINFO MENUDEF GLDEFS ANIMDEFS DECORATE ZSCRIPT IWADINFO"
    " COMPLVL TERRAIN EMAPINFO EDFROOT TEXTURES TEXTURE1 PLAYPAL ";
// Where people keep what is not the mod itself.
constexpr std::string_view spare_folders =
    " OLD BAK BACKUP BACKUPS AUTOSAVE AUTOSAVES UNUSED TMP TEMP TEST TESTS TOOLS OUT OUTPUT BUILD DIST EXTRA EXTRAS"
    " OPTIONAL ALT ";
constexpr std::string_view resource_folders = " RES RESOURCE RESOURCES ASSETS DATA TEX TEXTURES ";

bool is_listed(std::string_view list, std::string_view word) {
    return !word.empty() && word.find(' ') == std::string_view::npos &&
           list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

bool is_spare_folder(std::string_view name) {
    return is_listed(spare_folders, name.substr(name.starts_with('_') ? 1 : 0));
}

std::string_view first_part(std::string_view path, char separator = '/') {
    return path.substr(0, path.find(separator));
}

std::string_view after_first_folder(std::string_view path) {
    return path.substr(path.find('/') + 1);
}

bool is_filtered(std::string_view path) {
    return path.starts_with("FILTER/") && after_first_folder(path).find('/') != std::string_view::npos;
}

std::string_view without_filter(std::string_view path) {
    return is_filtered(path) ? after_first_folder(after_first_folder(path)) : path;
}

Member::Role role_by_name(const std::string& path) {
    if (path.ends_with(".WAD")) return Member::Role::wad;
    if (is_patch_name(path)) return Member::Role::patch;
    const std::optional<FileKind> kind = kind_of_name(path);
    return kind == FileKind::zip || kind == FileKind::seven_zip ? Member::Role::archive : Member::Role::file;
}

struct Folder {
    std::size_t depth = 0;
    bool is_spare = false;  // or inside one that is
    bool has_top_lumps = false, has_art = false;
    bool has_mod_lumps = false;  // top lumps whose names no readme has
    std::size_t map_wads = 0;
    std::vector<std::size_t> wads{}, archives{}, patches{};

    // Whether it is laid out as a PK3 is.
    [[nodiscard]] bool is_tree() const { return has_top_lumps || has_art || map_wads > 0; }
    // A download may have a textures.txt, or its screenshots in graphics/.
    [[nodiscard]] bool is_surely_tree() const { return has_mod_lumps || map_wads > 0; }
};

// By their paths, which are empty or end in a slash. Those below a folder follow it.
using Folders = std::map<std::string, Folder, std::less<>>;
using NamedFolder = Folders::value_type;

// `path` is the member's from this folder.
void note_member(Folder& folder, std::string_view path, const Member& member, std::size_t index) {
    if (is_filtered(path)) folder.has_top_lumps = folder.has_mod_lumps = true;
    path = without_filter(path);
    const auto depth = std::ranges::count(path, '/');
    if (depth > 0) {
        folder.has_art |= is_listed(art_folders, first_part(path));
        if (depth == 1 && path.starts_with("MAPS/") && path.ends_with(".WAD")) ++folder.map_wads;
        return;
    }
    const Member::Role role = role_by_name(member.path);
    if (role == Member::Role::wad) folder.wads.push_back(index);
    if (role == Member::Role::archive) folder.archives.push_back(index);
    if (role == Member::Role::patch) folder.patches.push_back(index);
    if (role != Member::Role::file || !is_listed(top_lumps, first_part(path, '.'))) return;
    folder.has_top_lumps = true;
    folder.has_mod_lumps |= first_part(path, '.') != "TEXTURES";
}

// How much of every path is folders that wrap everything.
std::size_t wrapper_size(std::span<const Member> members) {
    const std::string_view first = members.front().path, last = members.back().path;
    std::size_t size = 0;
    for (std::size_t slash = first.find('/'); slash != std::string_view::npos; slash = first.find('/', size)) {
        const std::string_view name = first.substr(size, slash - size);
        if (is_listed(art_folders, name) || is_listed(other_engine_folders, name) ||
            !last.substr(size).starts_with(first.substr(size, slash + 1 - size)))
            break;
        size = slash + 1;
    }
    return size;
}

Folders folders_of(std::span<const Member> members, std::size_t deepest) {
    Folders folders;
    for (std::size_t index = 0; index < members.size(); ++index) {
        const std::string_view path = members[index].path;
        bool is_spare = false;
        for (std::size_t start = 0, depth = 0; depth <= deepest; ++depth) {
            auto found = folders.find(path.substr(0, start));
            if (found == folders.end()) found = folders.emplace(path.substr(0, start), Folder{depth, is_spare}).first;
            const std::string_view rest = path.substr(start), name = first_part(rest);
            note_member(found->second, rest, members[index], index);
            const bool is_map_wad = name == "MAPS" && rest.ends_with(".WAD") && std::ranges::count(rest, '/') == 1;
            if (name == rest || is_filtered(rest) || is_map_wad || is_listed(art_folders, name)) break;
            is_spare |= is_spare_folder(name);
            start += name.size() + 1;
        }
    }
    return folders;
}

class LayoutFinder {
public:
    LayoutFinder(std::span<Member> members, const LayoutOptions& options) : members_(members), options_(options) {}

    Layout find() {
        folders_ = folders_of(members_, 0);
        const Folder root = folders_.begin()->second;
        const bool is_whole =
            options_.needs_maps ? has_maps(root) && !may_be_packed_copy(root) : root.is_tree() || !root.wads.empty();
        if (is_whole) {
            if (!root.is_tree()) load_resources_below();
            load(root);
            load_own_folder();
        } else {
            folders_ = folders_of(members_, max_mod_depth);
            search();
        }
        if (!is_whole || !root.is_tree()) note_passed_over();
        for (const std::size_t index : layout_.loaded) members_[index].role = role_by_name(members_[index].path);
        for (Member& member : members_) name_from_top(member);
        return std::move(layout_);
    }

private:
    [[nodiscard]] bool any_holds_maps(const std::vector<std::size_t>& files) const {
        return std::ranges::any_of(files, [&](std::size_t index) { return options_.holds_maps(members_[index]); });
    }

    [[nodiscard]] bool has_maps(const Folder& folder) const {
        return folder.map_wads > 0 || any_holds_maps(folder.wads) ||
               (!folder.is_surely_tree() && any_holds_maps(folder.archives));
    }

    // A project's folder often has its last build beside its source, which is then the one to read.
    [[nodiscard]] bool may_be_packed_copy(const Folder& root) const {
        return options_.is_folder && root.map_wads == 0 && !any_holds_maps(root.wads);
    }

    // The WADs without maps that lie one folder down. A folder on disk may hold anything, so there its name must tell.
    void load_resources_below() {
        for (std::size_t index = 0; index < members_.size(); ++index) {
            const Member& member = members_[index];
            const std::string_view folder = member.top_folder();
            if (!member.path.ends_with(".WAD") || std::ranges::count(member.path, '/') != 1 ||
                folder == options_.own_name)
                continue;
            const bool is_likely = options_.is_folder ? is_listed(resource_folders, folder) : !is_spare_folder(folder);
            if (is_likely && !options_.holds_maps(member)) layout_.loaded.push_back(index);
        }
    }

    // No engine opens an archive in a PK3, so that is done only where `opens_archives` says there is more to find.
    void load(const Folder& folder, bool opens_archives = false) {
        const std::size_t first = layout_.loaded.size();
        if (opens_archives || !folder.is_surely_tree()) {
            const bool wads_have_maps = options_.is_folder && !folder.archives.empty() && any_holds_maps(folder.wads);
            for (const std::size_t index : folder.archives) {
                if (!wads_have_maps || !options_.holds_maps(members_[index])) layout_.loaded.push_back(index);
            }
        }
        layout_.loaded.insert(layout_.loaded.end(), folder.wads.begin(), folder.wads.end());
        load_patches(folder, first);
    }

    // Those named after a file that was loaded from `first` on. Any others are then alternatives to them.
    void load_patches(const Folder& folder, std::size_t first) {
        std::vector<std::string_view> stems;
        for (const std::size_t index : std::span(layout_.loaded).subspan(first))
            stems.push_back(members_[index].stem());
        std::ranges::sort(stems);
        std::vector<std::size_t> patches = folder.patches;
        std::erase_if(patches,
                      [&](std::size_t index) { return !std::ranges::binary_search(stems, members_[index].stem()); });
        if (patches.empty() && !folder.is_surely_tree()) patches = folder.patches;
        // A .bex is the fuller form of its .deh.
        std::ranges::stable_partition(patches,
                                      [&](std::size_t index) { return members_[index].path.ends_with(".DEH"); });
        layout_.loaded.insert(layout_.loaded.end(), patches.begin(), patches.end());
    }

    // GZDoom loads castle/any.wad from castle.zip.
    void load_own_folder() {
        for (std::size_t index = 0; index < members_.size() && !options_.is_folder; ++index) {
            const Member& member = members_[index];
            if (member.path.ends_with(".WAD") && !member.is_map_wad() && !options_.own_name.empty() &&
                member.top_folder() == options_.own_name && std::ranges::count(member.path, '/') == 1)
                layout_.loaded.push_back(index);
        }
    }

    // The folders with maps, the likeliest to be the mod first.
    [[nodiscard]] std::vector<const NamedFolder*> folders_with_maps() const {
        std::vector<const NamedFolder*> found;
        for (const NamedFolder& folder : folders_) {
            if (has_maps(folder.second) || any_holds_maps(folder.second.archives)) found.push_back(&folder);
        }
        std::ranges::stable_sort(found, {}, [](const NamedFolder* named) {
            const Folder& folder = named->second;
            const bool is_mod = folder.has_top_lumps && (folder.map_wads > 0 || !folder.wads.empty());
            return std::tuple(folder.is_spare, !is_mod, folder.map_wads == 0, folder.depth, ~folder.map_wads);
        });
        return found;
    }

    [[nodiscard]] const NamedFolder* highest_tree() const {
        const NamedFolder* best = nullptr;
        const auto rank = [](const Folder& folder) { return std::pair(!folder.has_top_lumps, folder.depth); };
        for (const NamedFolder& folder : folders_) {
            if (!folder.second.is_tree() || folder.second.is_spare || folder.second.map_wads > 0) continue;
            if (best == nullptr || rank(folder.second) < rank(best->second)) best = &folder;
        }
        return best;
    }

    void search() {
        const std::vector<const NamedFolder*> with_maps = folders_with_maps();
        const NamedFolder* best = with_maps.empty() ? nullptr : with_maps.front();
        if (best != nullptr && best->second.is_tree() && has_maps(best->second)) {
            top_ = best->first;
            load_tree(*best);
            return;
        }
        const NamedFolder* tree = highest_tree();
        top_ = tree != nullptr ? tree->first : best != nullptr ? best->first : "";
        if (best == nullptr && tree != nullptr) return load_tree(*tree);
        load_loose_files(with_maps);
    }

    // With the resources that lie above it.
    void load_tree(const NamedFolder& tree) {
        for (const auto& [path, folder] : folders_) {
            if (path != tree.first && tree.first.starts_with(path) && !has_maps(folder)) load(folder);
        }
        load(tree.second);
    }

    // Resources come before maps. A folder below one with maps holds their variants and backups.
    void load_loose_files(std::vector<const NamedFolder*> with_maps) {
        const bool takes_spares = !with_maps.empty() && with_maps.front()->second.is_spare;
        std::ranges::sort(with_maps);
        std::vector<const NamedFolder*> chosen;
        for (const NamedFolder& named : folders_) {
            const auto& [path, folder] = named;
            if (!chosen.empty() && path.starts_with(chosen.back()->first)) continue;
            if (std::ranges::binary_search(with_maps, &named)) {
                if (!folder.is_spare || takes_spares) chosen.push_back(&named);
            } else if (!folder.is_spare) {
                load(folder);
            }
        }
        for (const NamedFolder* named : chosen) load(named->second, true);
    }

    void note_passed_over() {
        std::vector<bool> is_loaded(members_.size());
        for (const std::size_t index : layout_.loaded) is_loaded[index] = true;
        const bool top_is_tree = folders_.at(top_).is_tree();
        for (std::size_t index = 0; index < members_.size(); ++index) {
            const Member& member = members_[index];
            const bool is_in_tree = top_is_tree && member.path.starts_with(top_);
            if (!is_loaded[index] && !is_in_tree && role_by_name(member.path) != Member::Role::file)
                layout_.passed_over.push_back(member.stored_path);
        }
    }

    void name_from_top(Member& member) const {
        if (!member.path.starts_with(top_)) {
            member.path.insert(0, "../");
            return;
        }
        member.path.erase(0, top_.size());
        if (!is_filtered(member.path)) return;
        member.filter = first_part(after_first_folder(member.path));
        member.path = std::string(without_filter(member.path));
    }

    std::span<Member> members_;
    const LayoutOptions& options_;
    Folders folders_;
    std::string top_;
    Layout layout_;
};

}  // namespace

Layout lay_out_members(std::span<Member> members, const LayoutOptions& options) {
    if (members.empty()) return {};
    const std::size_t wrapper = wrapper_size(members);
    for (Member& member : members) member.path.erase(0, wrapper);
    return LayoutFinder(members, options).find();
}

}  // namespace cleave::detail::inline archive
