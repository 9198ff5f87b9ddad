#include "wolf3d/read/read_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "platform/file.hpp"
#include "platform/paths.hpp"
#include "wolf3d/read/unpack_plane.hpp"

namespace cleave::detail::inline wolf3d {
namespace {

constexpr std::string_view wdc_magic = "WDC3.1";
constexpr std::size_t maphead_slots = 100;
constexpr std::size_t maphead_size = 2 + 4 * maphead_slots;
constexpr std::size_t ted_header_size = 38;

// Editors leave old bytes after the NUL.
std::string stored_level_name(Bytes field) {
    const std::string_view text = as_text(field);
    return std::string(text.substr(0, text.find('\0')));
}

// Reads the width and height, and gives the map empty planes of that size.
void read_extent(ByteReader& in, TileMap& map) {
    map.width = in.read<std::uint16_t>();
    map.height = in.read<std::uint16_t>();
    if (std::min(map.width, map.height) < 1 || std::max(map.width, map.height) > max_tile_map_side) {
        throw Error(
            map.origin,
            fmt::format("the header is corrupt or the level too large: it is {} by {} cells, and a side may be 1 to {}",
                        map.width, map.height, max_tile_map_side));
    }
    map.planes.fill(TilePlane(map.index({0, map.height})));
}

Bytes stored_part(Bytes data, std::int32_t start, std::size_t size, const Origin& at) {
    const auto from = static_cast<std::size_t>(start);
    if (start >= 0 && from <= data.size() && size <= data.size() - from) return data.subspan(from, size);
    throw Error(
        at, fmt::format("the file is cut off or corrupt: {} bytes at {} lie outside its {}", size, start, data.size()));
}

void read_ted_map(Bytes data, std::int32_t offset, std::uint16_t tag, TilePacking packing, TileMap& map) {
    ByteReader header(stored_part(data, offset, ted_header_size, map.origin.in_lump("header")), map.origin);
    const auto starts = header.read<std::array<std::int32_t, 3>>();
    const auto lengths = header.read<std::array<std::uint16_t, 3>>();
    read_extent(header, map);
    map.name = stored_level_name(header.take(header.remaining()));
    if (lengths[0] == 0 && lengths[1] == 0 && starts[0] == 0)
        throw Error(map.origin, "the header is corrupt: it names no planes");
    for (std::size_t plane = 0; plane < map.planes.size(); ++plane) {
        // ChaosEdit saves no third plane, and points at the second instead.
        if (lengths[plane] == 0 || (plane == 2 && starts[2] == starts[1])) continue;
        const Origin at = map.origin.in_lump(fmt::format("plane {}", plane));
        const Bytes coded = stored_part(data, starts[plane], lengths[plane], at);
        const std::size_t cells = map.planes[plane].size();
        map.planes[plane] = packing == TilePacking::rlew ? expand_rlew(coded, tag, cells, at)
                                                         : expand_rlew(expand_carmack(coded, at), tag, cells, at);
    }
}

TileMap map_in_slot(const TileSet& set, std::size_t slot) {
    const int number = static_cast<int>(slot);
    return {.slot = number, .game = set.game, .origin = {.file = set.path, .map = tile_map_label(number)}};
}

// The files in one folder that share an extension. Those that are missing are empty.
struct TedFiles {
    std::string maphead, gamemaps, maptemp, vswap;

    [[nodiscard]] bool is_whole() const { return !maphead.empty() && !(gamemaps.empty() && maptemp.empty()); }
};

std::string extension_in_capitals(const std::filesystem::path& path) {
    return upper_case(path.extension().string());
}

// Which of a set's files has this name, if any.
std::string TedFiles::*ted_role(const std::filesystem::path& path) {
    const std::string extension = extension_in_capitals(path);
    if (extension == ".WAD" || extension == ".PK3" || extension == ".ZIP") return nullptr;
    const std::string stem = upper_case(path.stem().string());
    if (stem == "MAPHEAD") return &TedFiles::maphead;
    if (stem == "GAMEMAPS") return &TedFiles::gamemaps;
    if (stem == "MAPTEMP") return &TedFiles::maptemp;
    return stem == "VSWAP" ? &TedFiles::vswap : nullptr;
}

// By extension. Of names that differ only in case the first in order is taken, whatever order the folder has.
std::map<std::string, TedFiles> ted_files_in(const std::filesystem::path& folder, const FileReader& reader,
                                             bool only_in_memory = false) {
    std::map<std::string, TedFiles> sets;
    for (const std::string& name : reader.names_in(folder.string())) {
        const auto role = ted_role(name);
        if (role == nullptr || (only_in_memory && !reader.is_in_memory(path_from(folder.string(), name)))) continue;
        std::string& known = sets[extension_in_capitals(name)].*role;
        if (known.empty()) known = path_from(folder.string(), name);
    }
    return sets;
}

// An input folder that has files in memory has no others.
std::map<std::string, TedFiles> ted_files_of_input(const std::string& folder, const FileReader& reader) {
    return ted_files_in(folder, reader, !reader.in_memory_below(folder).empty());
}

bool is_wdc_export(const std::string& path, const FileReader& reader) {
    if (!reader.is_in_memory(path) && !file_stamp(path)) return false;  // reading a pipe would use it up
    return as_text(reader.peek(path, wdc_magic.size())) == wdc_magic;
}

TedFiles only_set_in(const std::string& folder, const FileReader& reader) {
    const std::map<std::string, TedFiles> sets = ted_files_of_input(folder, reader);
    std::vector<const TedFiles*> whole;
    std::string names;
    for (const auto& [extension, files] : sets) {
        if (!files.is_whole()) continue;
        whole.push_back(&files);
        names += names.empty() ? "" : ", ";
        names += printable(std::filesystem::path(files.maphead).filename().string());
    }
    if (whole.size() > 1) {
        throw Error({.file = folder},
                    fmt::format("the folder holds {} sets of tile maps; name one of {}", whole.size(), names));
    }
    if (whole.size() == 1) return *whole.front();
    return sets.empty() ? TedFiles{} : sets.begin()->second;
}

TedFiles set_around(const std::string& path, const FileReader& reader) {
    static_cast<void>(reader.open(path));  // so that a file that cannot be read is not blamed on its fellows
    const auto role = ted_role(path);
    if (role == nullptr)
        throw Error({.file = path}, "this is not a MAPHEAD, GAMEMAPS or MAPTEMP file, nor a WDC export");
    TedFiles files = ted_files_in(std::filesystem::path(path).parent_path(), reader)[extension_in_capitals(path)];
    files.*role = path;
    return files;
}

TileGame game_by_extension(const std::string& path) {
    const std::string extension = extension_in_capitals(path);
    if (extension == ".BS1" || extension == ".BS6" || extension == ".VSI") {
        throw Error({.file = path}, "Blake Stone's tile numbers are not known; its levels can be read as Wolfenstein's",
                    "game");
    }
    if (extension == ".N3D" || extension == ".WLS") return TileGame::noah;
    return extension == ".SOD" || extension.starts_with(".SD") ? TileGame::spear : TileGame::wolf;
}

// An editor's folder may hold a stale GAMEMAPS beside its MAPTEMP, or the reverse. MAPHEAD fits only one.
TileSet read_ted_files(const TedFiles& files, TileGame game, const FileReader& reader) {
    const SharedBytes head = reader.read(files.maphead);
    if (head.bytes.size() < maphead_size) {
        throw Error({.file = files.maphead},
                    fmt::format("the file is cut off: it has {} of {} bytes", head.bytes.size(), maphead_size));
    }
    std::optional<TileSet> best;
    for (const auto& [path, packing] :
         {std::pair{files.gamemaps, TilePacking::carmack}, std::pair{files.maptemp, TilePacking::rlew}}) {
        if (path.empty()) continue;
        TileSet set = read_ted_maps(head.bytes, reader.read(path).bytes, packing, game, path);
        if (!best || set.maps.size() > best->maps.size()) best = std::move(set);
    }
    TileSet set = std::move(best).value_or(TileSet{});
    set.vswap_path = files.vswap;
    return set;
}

TileSet open_ted_set(const std::string& path, std::optional<TileGame> game, const FileReader& reader) {
    const TedFiles files = reader.is_folder(path) ? only_set_in(path, reader) : set_around(path, reader);
    if (!files.is_whole()) {
        throw Error(
            {.file = path},
            fmt::format(
                "tile maps need MAPHEAD, and GAMEMAPS or MAPTEMP, in one folder and with one extension; there is no {}",
                files.maphead.empty() ? "MAPHEAD" : "GAMEMAPS or MAPTEMP"));
    }
    return read_ted_files(files, game ? *game : game_by_extension(files.maphead), reader);
}

// An export has no extension of its game's, but a game's VSWAP beside it has.
TileSet open_wdc_export(const std::string& path, std::optional<TileGame> game, const FileReader& reader) {
    std::vector<std::string> vswaps;
    for (const auto& [extension, files] : ted_files_in(std::filesystem::path(path).parent_path(), reader)) {
        if (!files.vswap.empty()) vswaps.push_back(files.vswap);
    }
    const std::string vswap = vswaps.size() == 1 ? vswaps.front() : "";
    TileSet set = read_wdc_maps(reader.read(path).bytes, game ? *game : game_by_extension(vswap), path);
    set.vswap_path = vswap;
    return set;
}

}  // namespace

bool is_tile_set(const std::string& path, const FileReader& reader) {
    if (!reader.is_folder(path)) return ted_role(path) != nullptr || is_wdc_export(path, reader);
    return !ted_files_of_input(path, reader).empty();
}

TileSet open_tile_set(const std::string& path, std::optional<TileGame> game, const FileReader& reader) {
    TileSet set = is_wdc_export(path, reader) ? open_wdc_export(path, game, reader) : open_ted_set(path, game, reader);
    if (set.maps.empty() && set.bad_maps.empty()) throw Error({.file = path}, "the set holds no levels");
    return set;
}

TileSet read_ted_maps(Bytes head, Bytes data, TilePacking packing, TileGame game, const std::string& file) {
    ByteReader index(head, {.file = file, .lump = "MAPHEAD"});
    const auto tag = index.read<std::uint16_t>();
    const Records<std::int32_t> offsets = index.read_records<std::int32_t>(maphead_slots);
    TileSet set{.path = file, .game = game};
    for (std::size_t slot = 0; slot < offsets.size(); ++slot) {
        if (offsets[slot] == 0 || offsets[slot] == -1) continue;
        TileMap map = map_in_slot(set, slot);
        try {
            read_ted_map(data, offsets[slot], tag, packing, map);
            set.maps.push_back(map);
        } catch (const Error& error) {
            set.bad_maps.push_back({map.slot, error.diagnostic()});
        }
    }
    return set;
}

TileSet read_wdc_maps(Bytes data, TileGame game, const std::string& file) {
    ByteReader top(data, {.file = file});
    if (as_text(top.take(wdc_magic.size())) != wdc_magic) throw Error(top.origin(), "this is not a WDC export");
    const auto count = top.read<std::uint32_t>();
    const auto planes = top.read<std::uint16_t>();
    const auto name_size = top.read<std::uint16_t>();
    if (count > max_tile_maps)
        throw Error(top.origin(), fmt::format("it claims {} levels; the limit is {}", count, max_tile_maps));
    if (planes == 0) throw Error(top.origin(), "its levels have no planes");
    TileSet set{.path = file, .game = game};
    std::size_t next = top.position();
    for (std::size_t slot = 0; slot < count; ++slot) {
        TileMap map = map_in_slot(set, slot);
        try {
            ByteReader in(data, map.origin);
            in.seek(next);
            map.name = stored_level_name(in.take(name_size));
            read_extent(in, map);
            next = in.position();
            const std::size_t size = 2 * map.planes[0].size();
            for (std::size_t plane = 0; plane < planes; ++plane, next += size) {
                const Bytes words = stored_part(data, static_cast<std::int32_t>(next), size,
                                                map.origin.in_lump(fmt::format("plane {}", plane)));
                if (plane < map.planes.size()) std::memcpy(map.planes[plane].data(), words.data(), size);
            }
            set.maps.push_back(map);
        } catch (const Error& error) {
            set.bad_maps.push_back({map.slot, error.diagnostic()});
            break;  // each level starts where the last one ends
        }
    }
    return set;
}

}  // namespace cleave::detail::inline wolf3d
