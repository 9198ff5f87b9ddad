#include "check/textures/picture_formats.hpp"

#include <fmt/core.h>

#include <map>

#include "art/load/texture_lookup.hpp"
#include "art/lumps/patch.hpp"
#include "check/file/art_faults.hpp"
#include "check/phrases.hpp"
#include "game/maps/sky.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

// Each is empty if the engine can draw it.
std::string undrawable_patch(const TextureLookup& lookup, const std::string& name) {
    const BinaryDefinition* texture = lookup.find_exactly(name, TextureUse::wall).binary;
    for (std::size_t index = 0; texture != nullptr && index < texture->patch_count(); ++index) {
        const std::optional<LumpName> patch = texture->placement(index).patch;
        const LoadOrder::Entry* lump = patch ? lookup.find_patch(*patch).lump : nullptr;
        if (lump == nullptr || starts_as_patch(lump->bytes())) continue;
        const std::string_view kind = image_file_kind(*lump);
        return fmt::format("has the patch {}, which is {}", printable(lump->name().text()),
                           kind.empty() ? "no picture in Doom's format" : fmt::format("a {}", kind));
    }
    return "";
}

std::string undrawable_flat(const TextureLookup& lookup, const std::string& name) {
    constexpr std::size_t flat_size = 4096;
    const LoadOrder::Entry* lump = lookup.find_exactly(name, TextureUse::flat).lump;
    if (lump == nullptr) return "";
    if (const std::string_view kind = image_file_kind(*lump); !kind.empty()) return fmt::format("is a {}", kind);
    return lump->lump->size() < flat_size ? fmt::format("has {} of a flat's {} bytes", lump->lump->size(), flat_size)
                                          : "";
}

void check_wall_formats(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings) {
    const Level& level = context.level;
    std::map<TextureId, std::vector<LineId>> uses;
    for (const ShownWall& wall : walls) append_once(uses[wall.texture], wall.line);
    for (const auto& [texture, lines] : uses) {
        if (context.art.is_null_texture(level.textures[texture])) continue;
        const std::string fault = undrawable_patch(context.art.lookup(), upper_case(level.textures[texture]));
        if (fault.empty()) continue;
        findings.push_back(
            {.code = "unsupported-art",
             .kind = FindingKind::error,
             .message = fmt::format(
                 "The texture \"{}\" of {} {}. The target engine will draw noise, or crash. Convert the patch.",
                 printable(level.textures[texture]), first_of("line", lines), fault),
             .at = midpoint(level, lines.front()),
             .lines = lines});
    }
}

void check_flat_formats(const CheckContext& context, Findings& findings) {
    const Level& level = context.level;
    std::map<TextureId, std::vector<SectorId>> uses;
    for (const SectorId id : level.sectors.ids()) {
        if (context.sector_index.lines_of(id).empty()) continue;
        for (const TextureId flat : {level.sectors[id].floor_flat, level.sectors[id].ceiling_flat})
            append_once(uses[flat], id);
    }
    for (const auto& [flat, sectors] : uses) {
        if (is_sky_flat(level.textures[flat], level.definitions())) continue;
        const std::string fault = undrawable_flat(context.art.lookup(), upper_case(level.textures[flat]));
        if (fault.empty()) continue;
        findings.push_back(
            {.code = "unsupported-art",
             .kind = FindingKind::error,
             .message = fmt::format(
                 "The flat \"{}\" of {} {}. The target engine will draw noise. Convert it to a raw flat of 64 by 64.",
                 printable(level.textures[flat]), first_of("sector", sectors), fault),
             .at = midpoint(level, context.sector_index.lines_of(sectors.front()).back()),
             .sectors = sectors});
    }
}

}  // namespace

void check_picture_formats(const CheckContext& context, std::span<const ShownWall> walls, Findings& findings) {
    if (context.art.lookup().is_zdooms()) return;
    check_wall_formats(context, walls, findings);
    check_flat_formats(context, findings);
}

}  // namespace cleave::detail::inline check
