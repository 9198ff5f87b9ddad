#include "art/load/compositing_rule.hpp"

#include <algorithm>

namespace cleave::detail::inline art {
namespace {

bool has_lump_of(const LoadOrder& files, std::initializer_list<LumpName> names) {
    return std::ranges::any_of(names, [&](LumpName name) { return files.find(name) != nullptr; });
}

// A file that is made for every engine has a MAPINFO too, for its titles, beside what the others read.
bool has_map_info_for_zdoom_alone(const LoadOrder& files, LumpName name) {
    const LoadOrder::Entry* map_info = files.find(name);
    const auto is_beside = [&](LumpName other) {
        const LoadOrder::Entry* lump = files.find(other);
        return lump != nullptr && lump->file >= map_info->file;
    };
    return map_info != nullptr && !is_beside("DEHACKED") && !is_beside("UMAPINFO") && !is_beside("EMAPINFO");
}

bool has_zdoom_art(const LoadOrder& files) {
    const auto has_any = [&](Namespace space) { return !files.all_in(space).empty(); };
    const auto has_folder = [&](Namespace space) {
        return std::ranges::any_of(files.all_in(space), [](const auto* lump) { return lump->member != nullptr; });
    };
    const bool has_archive = std::ranges::any_of(files.sources(), [](const auto& file) { return file.wad == nullptr; });
    return has_any(Namespace::textures) || has_any(Namespace::hires) || has_any(Namespace::patches) ||
           (has_archive && (has_folder(Namespace::flats) || has_folder(Namespace::sprites)));
}

bool has_only_patches_at(const BinaryDefinition& definition, std::size_t count, int top) {
    return definition.patch_count() == count && definition.placement(0).top == top &&
           definition.placement(count - 1).top == top;
}

}  // namespace

Compositing compositing_for(const LoadOrder& files, MapFormat format) {
    // Hexen's own engine reads its format and MAPINFO, and needs this lump.
    const bool is_hexen = has_lump_of(files, {"TRANTBL0"});
    const bool has_hexens_features = format == MapFormat::hexen || has_lump_of(files, {"BEHAVIOR"}) ||
                                     has_map_info_for_zdoom_alone(files, "MAPINFO");
    const bool needs_zdoom = format == MapFormat::udmf || (has_hexens_features && !is_hexen) ||
                             has_lump_of(files, {"TEXTMAP", "TEXTURES", "HIRESTEX", "DECORATE", "ZSCRIPT"}) ||
                             has_map_info_for_zdoom_alone(files, "ZMAPINFO") || has_zdoom_art(files);
    return needs_zdoom ? Compositing::zdoom : Compositing::original;
}

Compositing compositing_of(std::string_view name, const BinaryDefinition& definition, Compositing of_map) {
    const TextureMapping& mapping = definition.mapping;
    if (mapping.scale_x != 1 || mapping.scale_y != 1) return Compositing::zdoom;
    // ZDoom makes exceptions of these two of Doom's.
    const bool is_exception =
        definition.height == 128 && ((name == "SKY1" && has_only_patches_at(definition, 1, -8)) ||
                                     (name == "BIGDOOR7" && has_only_patches_at(definition, 2, -4)));
    return is_exception ? Compositing::original : of_map;
}

}  // namespace cleave::detail::inline art
