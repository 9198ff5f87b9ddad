// What a file is, by its first bytes or by its name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/bytes.hpp"

namespace cleave::detail::inline archive {

enum class FileKind : std::uint8_t { pwad, iwad, zip, seven_zip, rar, gzip, tile_maps, page, other };

// Enough for kind_of_content.
constexpr std::size_t file_head_size = 64;

FileKind kind_of_content(Bytes head);
// Nothing if the extension has no meaning here. Any WAD's name gives `pwad`.
std::optional<FileKind> kind_of_name(const std::string& path);

// By its content, or where that says nothing by its name: a damaged WAD is a WAD still.
FileKind kind_of_file(Bytes head, const std::string& path);

// Whether it may hold someone's levels.
constexpr bool is_archive(FileKind kind) {
    return kind < FileKind::page;
}

// "a WAD".
const char* title(FileKind kind);

}  // namespace cleave::detail::inline archive
