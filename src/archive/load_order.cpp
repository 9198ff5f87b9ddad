#include "archive/load_order.hpp"

#include "base/ids.hpp"

namespace cleave {
namespace {

struct Marker {
    LumpName name;
    Namespace space;
    bool starts;
};

// The spellings mix freely: FF_START is often closed by F_END.
constexpr std::array<Marker, 8> markers = {{
    {"F_START", Namespace::flats, true},
    {"FF_START", Namespace::flats, true},
    {"F_END", Namespace::flats, false},
    {"FF_END", Namespace::flats, false},
    {"S_START", Namespace::sprites, true},
    {"SS_START", Namespace::sprites, true},
    {"S_END", Namespace::sprites, false},
    {"SS_END", Namespace::sprites, false},
}};

const Marker* marker_named(LumpName name) {
    for (const Marker& marker : markers) {
        if (marker.name == name) return &marker;
    }
    return nullptr;
}

// Whether a lump may belong to a range that lacks one of its two markers.
bool could_be_in(Namespace space, const Lump& lump) {
    constexpr std::size_t flat_size = 4096;
    return space != Namespace::flats || lump.bytes().size() == flat_size;
}

// The namespace that the lumps between two neighbouring markers are in. Null stands for an end of the file.
struct Range {
    Namespace space = Namespace::global;
    bool is_certain = true;
};

Range range_between(const Marker* before, const Marker* after) {
    if (before != nullptr && before->starts) return {before->space, after != nullptr && after->space == before->space};
    if (after != nullptr && !after->starts) return {after->space, false};
    return {};
}

}  // namespace

LoadOrder::LoadOrder(std::vector<Wad> wads) : wads_(std::move(wads)) {
    for (std::size_t file = 0; file < wads_.size(); ++file) add_file(file);
}

void LoadOrder::add_file(std::size_t file) {
    const std::span<const Lump> lumps = wads_[file].lumps;
    const Marker* before = nullptr;
    std::size_t first = 0;
    for (std::size_t end = 0; end <= lumps.size(); ++end) {
        const Marker* after = end < lumps.size() ? marker_named(lumps[end].name) : nullptr;
        if (after == nullptr && end < lumps.size()) continue;
        const Range range = range_between(before, after);
        for (const Lump& lump : lumps.subspan(first, end - first)) {
            if (range.is_certain || could_be_in(range.space, lump)) add(file, lump, range.space);
            if (!range.is_certain) add(file, lump, Namespace::global);
        }
        before = after;
        first = end + 1;
    }
}

void LoadOrder::add(std::size_t file, const Lump& lump, Namespace space) {
    if (lump.bytes().empty()) return;
    std::vector<Entry>& entries = entries_[number(space)][lump.name.key()];
    if (!entries.empty() && entries.back().file == file) entries.pop_back();
    entries.push_back({file, &lump});
}

const Lump* LoadOrder::find(LumpName name, Namespace space) const {
    const std::span<const Entry> entries = find_all(name, space);
    return entries.empty() ? nullptr : entries.back().lump;
}

std::span<const LoadOrder::Entry> LoadOrder::find_all(LumpName name, Namespace space) const {
    const auto& by_name = entries_[number(space)];
    const auto found = by_name.find(name.key());
    if (found == by_name.end()) return {};
    return found->second;
}

}  // namespace cleave
