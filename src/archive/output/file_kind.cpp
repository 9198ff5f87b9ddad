#include "archive/output/file_kind.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "archive/zip_records.hpp"
#include "base/text.hpp"

namespace cleave::detail::inline archive {
namespace {

struct KindMark {
    std::string_view text;
    FileKind kind;
};

constexpr auto signatures = std::to_array<KindMark>({
    {"PWAD", FileKind::pwad},
    {"IWAD", FileKind::iwad},
    {zip::local_signature, FileKind::zip},
    {zip::end_signature, FileKind::zip},
    {zip::descriptor_signature, FileKind::zip},
    {"7z\xBC\xAF\x27\x1C", FileKind::seven_zip},
    {"Rar!\x1A\x07", FileKind::rar},
    {"\x1F\x8B", FileKind::gzip},
    {"TED5v1.0", FileKind::tile_maps},
    {"WDC3.1", FileKind::tile_maps},
    {"<!DOCTYPE html", FileKind::page},
    {"<!doctype html", FileKind::page},
});

// Each between spaces.
constexpr auto extensions = std::to_array<KindMark>({
    {" .WAD .IWAD ", FileKind::pwad},
    {" .PK3 .ZIP .IPK3 .PKE .PKZ ", FileKind::zip},
    {" .PK7 .7Z .IPK7 ", FileKind::seven_zip},
    {" .RAR ", FileKind::rar},
    {" .GZ .TGZ ", FileKind::gzip},
    {" .WL1 .WL3 .WL6 .SOD .SDM .SD1 .SD2 .SD3 .N3D .WLS ", FileKind::tile_maps},
    {" .HTML .HTM ", FileKind::page},
    {" .PNG .SVG .DXF .GLB .GLTF .OBJ .MTL .STL .3MF .JSON ", FileKind::other},
});

// A 3MF model is a ZIP too.
bool starts_as_3mf(Bytes head) {
    const std::string_view name =
        as_text(head).substr(std::min(head.size(), zip::signature_size + sizeof(zip::LocalHeader)));
    return name.starts_with("[Content_Types].xml") || name.starts_with("_rels/.rels") ||
           name.starts_with("3D/3dmodel.model");
}

}  // namespace

FileKind kind_of_content(Bytes head) {
    for (const auto& [signature, kind] : signatures) {
        if (as_text(head).starts_with(signature))
            return kind == FileKind::zip && starts_as_3mf(head) ? FileKind::other : kind;
    }
    return FileKind::other;
}

std::optional<FileKind> kind_of_name(const std::string& path) {
    const std::string extension = upper_case(std::filesystem::path(path).extension().string());
    for (const auto& [list, kind] : extensions) {
        if (list.find(' ' + extension + ' ') != std::string_view::npos) return kind;
    }
    return std::nullopt;
}

FileKind kind_of_file(Bytes head, const std::string& path) {
    const FileKind kind = kind_of_content(head);
    return kind != FileKind::other ? kind : kind_of_name(path).value_or(kind);
}

const char* title(FileKind kind) {
    return std::array{"a WAD",
                      "an IWAD",
                      "a ZIP archive",
                      "a 7z (PK7) archive",
                      "a RAR archive",
                      "a gzip archive",
                      "a file of tile maps",
                      "a web page",
                      "a picture or a model"}[static_cast<std::size_t>(kind)];
}

}  // namespace cleave::detail::inline archive
