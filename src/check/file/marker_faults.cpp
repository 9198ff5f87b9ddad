// Flats and sprites that lie outside their markers, and markers that do not pair.
#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "check/file/art_faults.hpp"

namespace cleave::detail::inline check {
namespace {

// What an engine cannot do without, and does not find inside a range.
bool is_needed_outside_ranges(const Lump& lump) {
    return lump.name == "THINGS" || lump.name == "TEXTURE1" || lump.name == "PNAMES";
}

void find_open_range(const Wad& wad, const RangeMarkers& markers, Loading loading, ArtFaults& faults) {
    const auto last = std::find_if(wad.lumps.rbegin(), wad.lumps.rend(), [&](const Lump& lump) {
        return markers.starts(lump.name) || markers.ends(lump.name);
    });
    if (last == wad.lumps.rend() || markers.ends(last->name)) return;
    // Boom moves the sprites to the end of the directory first, so an open range of flats takes them in.
    const bool stops = loading == Loading::boom && (markers.start == flat_markers.start ||
                                                    std::any_of(wad.lumps.rbegin(), last, is_needed_outside_ranges));
    faults.push_back({ArtFault::Kind::marker,
                      fmt::format("{} has no {} after it", last->name.text(), markers.end.text()), last->name, stops});
}

void find_reversed_range(const EngineLumps& lumps, const RangeMarkers& markers, ArtFaults& faults) {
    const LoadOrder::Entry *start = lumps.find(markers.start), *end = lumps.find(markers.end);
    if (start != nullptr && (end == nullptr || end < start))
        faults.push_back({ArtFault::Kind::marker,
                          fmt::format("{} has no {} after it", markers.start.text(), markers.end.text()),
                          markers.start});
}

// Those that have the name of a flat or a sprite of an earlier file, but are not in the range.
void find_unmarked_lumps(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults) {
    constexpr std::size_t flat_size = 4096;
    std::unordered_set<std::uint64_t> patches;
    if (const LoadOrder::Entry* names = lumps.find("PNAMES")) {
        for (const LumpName name : listed_patches(names->bytes())) patches.insert(name.key());
    }
    const auto check_range = [&](std::span<const LoadOrder::Entry> range, Namespace space) {
        for (const LoadOrder::Entry& marked : range) {
            const LoadOrder::Entry* last = lumps.find(marked.name());
            if (last == nullptr || last->file <= marked.file || (last >= range.data() && last <= &range.back()) ||
                patches.contains(marked.name().key()) || context.files().find(marked.name(), space) == nullptr)
                continue;
            if (space == Namespace::sprites || last->lump->size() == flat_size)
                faults.push_back({ArtFault::Kind::unmarked_lump, marked.name().text(), marked.name(), false});
        }
    };
    check_range(lumps.flats(), Namespace::flats);
    check_range(lumps.sprites(), Namespace::sprites);
}

}  // namespace

void find_marker_faults(const FileContext& context, const EngineLumps& lumps, ArtFaults& faults) {
    for (const RangeMarkers& markers : {flat_markers, sprite_markers}) {
        const std::size_t before = faults.size();
        if (lumps.loading() != Loading::boom) find_reversed_range(lumps, markers, faults);
        if (faults.size() > before) continue;
        for (const LoadOrder::Source& file : context.files().sources().subspan(context.is_iwad(0) ? 1 : 0)) {
            if (file.wad != nullptr) find_open_range(*file.wad, markers, lumps.loading(), faults);
        }
    }
    find_unmarked_lumps(context, lumps, faults);
}

void find_unmerged_lumps(const EngineLumps& with_file, const EngineLumps& with_merge, ArtFaults& faults) {
    const auto compare = [&](std::span<const LoadOrder::Entry> range, auto find, const char* what) {
        const auto lost = std::ranges::find_if(range, [&](const LoadOrder::Entry& lump) {
            return lump.lump->size() > 0 && (with_merge.*find)(lump.name()) == &lump &&
                   (with_file.*find)(lump.name()) == nullptr;
        });
        if (lost == range.end()) return;
        faults.push_back({ArtFault::Kind::unmerged,
                          fmt::format("{} such as {} are out of the engine's range", what, lost->name().text()),
                          lost->name(), false});
    };
    compare(with_merge.flats(), &EngineLumps::flat, "flats");
    compare(with_merge.sprites(), &EngineLumps::sprite, "sprites");
}

}  // namespace cleave::detail::inline check
