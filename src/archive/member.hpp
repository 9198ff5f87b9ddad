#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cleave::detail::inline archive {

// The names of the folders in filter/ that are read, in capitals and in load order.
using Filters = std::vector<std::string>;

// A file in an archive or a folder.
struct Member {
    // What is loaded after the archive's own files, in this order. The rest are `file`.
    enum class Role : std::uint8_t { file, archive, wad, patch };

    std::string stored_path;  // below the archive's top, with forward slashes
    // What an engine calls it: in capitals, from the mod's top and without filter/NAME/. Above that top, it starts
    // "../".
    std::string path;
    std::size_t entry = 0;  // of the ZIP or 7z
    std::string filter{};   // that NAME
    Role role = Role::file;

    // "FLATS" for FLATS/WET/POOL.PNG, and empty at the root.
    [[nodiscard]] std::string_view top_folder() const;
    // "POOL".
    [[nodiscard]] std::string_view stem() const;
    // One of the WADs that are loaded along with the archive.
    [[nodiscard]] bool is_loaded_wad() const { return role == Role::wad; }
    // MAPS/NAME.WAD, which holds the map NAME.
    [[nodiscard]] bool is_map_wad() const;
    // 0 outside filter/, and higher for a folder that is loaded later. Nothing if it is for another game.
    [[nodiscard]] std::optional<std::size_t> filter_rank(std::span<const std::string> filters) const;
};

// With forward slashes, and with no "./" in front.
std::string with_forward_slashes(std::string_view name);
// A path as a Member spells it.
std::string member_path(std::string_view any_spelling);
// Whether it ends in .deh or .bex.
bool is_patch_name(std::string_view name);

}  // namespace cleave::detail::inline archive
