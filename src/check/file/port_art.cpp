// Art that only ZDoom reads, under an engine that does not.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "art/lumps/patch.hpp"
#include "check/file/art_faults.hpp"
#include "image/read_image.hpp"

namespace cleave::detail::inline check {
namespace {

void find_unread_art(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults) {
    const auto add = [&](std::string item, LumpName lump) {
        faults.push_back({ArtFault::Kind::unread_art, std::move(item), lump, false});
    };
    for (const LumpName name : {"TX_START", "TEXTURES"}) {
        const LoadOrder::Entry* lump = lumps.find(name);
        if (lump != nullptr && !context.is_iwad(lump->file)) add(name.text(), name);
    }
    std::set<std::string_view> folders;
    for (const LoadOrder::Source& file : context.files().sources()) {
        if (file.archive == nullptr) continue;
        for (const Member& member : file.archive->members()) folders.insert(member.top_folder());
    }
    for (const char* folder : {"FLATS", "PATCHES", "SPRITES", "TEXTURES"}) {
        if (folders.contains(folder)) add(fmt::format("the folder {}/", folder), {});
    }
}

// Patches and flats, which do harm only where a map shows them.
std::set<const Lump*> map_pictures(const EngineLumps& lumps) {
    std::set<const Lump*> pictures;
    if (const LoadOrder::Entry* names = lumps.find("PNAMES")) {
        for (const LumpName name : listed_patches(names->bytes())) {
            if (const LoadOrder::Entry* patch = lumps.patch(name)) pictures.insert(patch->lump);
        }
    }
    for (const LoadOrder::Entry& flat : lumps.flats()) pictures.insert(flat.lump);
    return pictures;
}

// Such as the title or the status bar.
bool replaces_iwad_graphic(const FileContext& context, const LoadOrder::Entry& lump) {
    const std::span<const LoadOrder::Entry> named = context.files().find_all(lump.name());
    return !named.empty() && context.is_iwad(named.front().file) && starts_as_patch(named.front().bytes());
}

}  // namespace

std::string_view image_file_kind(const LoadOrder::Entry& lump) {
    constexpr std::size_t signature_size = 8, flat_size = 4096;
    const std::optional<ImageFormat> format = image_format(lump.lump->data.slice(0, signature_size).bytes());
    // A flat may start with a JPEG's three bytes by chance.
    const bool is_file = format == ImageFormat::png || (format == ImageFormat::jpeg && lump.lump->size() != flat_size);
    return format && is_file ? title(*format) : "";
}

void find_port_art(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults) {
    find_unread_art(context, lumps, faults);
    const std::set<const Lump*> of_maps = map_pictures(lumps);
    for (const LoadOrder::Entry& lump : lumps.all()) {
        if (context.is_iwad(lump.file)) continue;
        const bool is_graphic = lumps.find(lump.name()) == &lump && replaces_iwad_graphic(context, lump);
        const bool is_of_maps = of_maps.contains(lump.lump);
        const std::string_view kind = is_of_maps || is_graphic ? image_file_kind(lump) : "";
        if (kind.empty()) continue;
        const bool stops = !is_of_maps && is_graphic;
        faults.push_back({stops ? ArtFault::Kind::foreign_picture : ArtFault::Kind::foreign_patch,
                          fmt::format("{} ({})", lump.name().text(), kind), lump.name(), stops});
    }
}

}  // namespace cleave::detail::inline check
