#include "art/load/engine_lumps.hpp"

#include <algorithm>
#include <array>

#include "art/lumps/sprite_name.hpp"

namespace cleave::detail::inline art {
namespace {

using Directory = std::vector<LoadOrder::Entry>;
using DirectoryPart = std::span<const LoadOrder::Entry>;

std::vector<Directory> directories_of(std::span<const LoadOrder::Source> files) {
    std::vector<Directory> wads;
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (files[file].wad == nullptr) continue;
        Directory& wad = wads.emplace_back();
        for (const Lump& lump : files[file].wad->lumps) wad.push_back({.file = file, .lump = &lump});
    }
    return wads;
}

void append_lumps(Directory& directory, DirectoryPart more) {
    directory.insert(directory.end(), more.begin(), more.end());
}

// Takes out all that lies between such markers, and the markers. A range that has no end goes on into the next file.
Directory take_ranges(Directory& lumps, const RangeMarkers& markers) {
    Directory inside, outside;
    bool is_inside = false;
    for (const LoadOrder::Entry& entry : lumps) {
        const LumpName name = entry.lump->name;
        if (markers.starts(name) || (is_inside && markers.ends(name))) {
            is_inside = markers.starts(name);
        } else {
            (is_inside ? inside : outside).push_back(entry);
        }
    }
    lumps = std::move(outside);
    return inside;
}

// -merge takes only one range of each kind from a WAD, and prefers the single letter in each marker.
DirectoryPart first_range(DirectoryPart wad, const RangeMarkers& markers) {
    const auto first = [&](LumpName name, LumpName other) {
        const auto found = std::ranges::find(wad, name, &LoadOrder::Entry::name);
        return found != wad.end() ? found : std::ranges::find(wad, other, &LoadOrder::Entry::name);
    };
    const auto start = first(markers.start, markers.other_start), end = first(markers.end, markers.other_end);
    return start < end && end != wad.end() ? DirectoryPart(start + 1, end) : DirectoryPart();
}

void drop_replaced_flats(Directory& flats) {
    std::unordered_map<std::uint64_t, std::size_t> last_file;
    for (const LoadOrder::Entry& flat : flats) last_file[flat.name().key()] = flat.file;
    std::erase_if(flats, [&](const LoadOrder::Entry& flat) { return last_file[flat.name().key()] != flat.file; });
}

// Each rotation that the lump shows, as the name of a lump that would show only that. None if its name is no sprite's.
std::vector<std::uint64_t> rotations_shown(LumpName lump) {
    std::vector<std::uint64_t> keys;
    RawName name = sprite_of(lump).raw();
    for (const auto [frame, rotation] : views_of_sprite(lump)) {
        if (rotation < '0' || rotation > '8') return {};
        name[4] = frame;
        for (name[5] = '1'; name[5] <= '8'; ++name[5]) {
            if (rotation == '0' || rotation == name[5]) keys.push_back(LumpName(name).key());
        }
    }
    return keys;
}

// A lump stays while it is the last for any one of its rotations.
void drop_replaced_sprites(Directory& sprites) {
    std::unordered_map<std::uint64_t, const Lump*> last;
    for (const LoadOrder::Entry& sprite : sprites) {
        for (const std::uint64_t key : rotations_shown(sprite.name())) last[key] = sprite.lump;
    }
    std::erase_if(sprites, [&](const LoadOrder::Entry& sprite) {
        const std::vector<std::uint64_t> keys = rotations_shown(sprite.name());
        return !keys.empty() && std::ranges::none_of(keys, [&](std::uint64_t key) { return last[key] == sprite.lump; });
    });
}

// Moves the other WADs' ranges of one kind into the first's.
void merge_ranges(std::vector<Directory>& wads, const RangeMarkers& markers, void (*drop_replaced)(Directory&)) {
    Directory& iwad = wads.front();
    const DirectoryPart own = first_range(iwad, markers);
    Directory merged(own.begin(), own.end());
    for (Directory& pwad : std::span(wads).subspan(1)) {
        append_lumps(merged, first_range(pwad, markers));
        take_ranges(pwad, markers);
    }
    if (own.data() == nullptr || merged.size() == own.size()) return;
    drop_replaced(merged);
    const auto start = iwad.begin() + (own.data() - iwad.data());
    iwad.insert(iwad.erase(start, start + std::ssize(own)), merged.begin(), merged.end());
}

}  // namespace

EngineLumps::EngineLumps(std::span<const LoadOrder::Source> files, Loading loading) : loading_(loading) {
    std::vector<Directory> wads = directories_of(files);
    if (loading == Loading::merge && !wads.empty()) {
        merge_ranges(wads, flat_markers, drop_replaced_flats);
        merge_ranges(wads, sprite_markers, drop_replaced_sprites);
    }
    Directory lumps;
    for (const Directory& wad : wads) append_lumps(lumps, wad);
    if (loading != Loading::boom) {
        global_ = append(lumps);
        flats_ = between(flat_markers.start, flat_markers.end);
        sprites_ = between(sprite_markers.start, sprite_markers.end);
        return;
    }
    Directory sprites = take_ranges(lumps, sprite_markers);
    constexpr std::size_t patch_header_size = 8;
    std::erase_if(sprites, [](const Entry& sprite) { return sprite.lump->size() <= patch_header_size; });
    sprites_ = append(sprites);
    flats_ = append(take_ranges(lumps, flat_markers));
    take_ranges(lumps, {"C_START", "CC_START", "C_END", "CC_END"});
    take_ranges(lumps, {"HI_START", "HI_START", "HI_END", "HI_END"});
    global_ = append(lumps);
}

EngineLumps::Range EngineLumps::append(std::span<const Entry> lumps) {
    Range range{lumps_.size(), lumps_.size() + lumps.size()};
    append_lumps(lumps_, lumps);
    range.last_of_name.reserve(lumps.size());
    for (std::size_t at = range.begin; at < range.end; ++at) range.last_of_name[lumps_[at].name().key()] = at;
    return range;
}

EngineLumps::Range EngineLumps::between(LumpName start, LumpName end) const {
    const Entry *first = find(start), *last = find(end);
    if (first == nullptr || last == nullptr || last < first) return {};
    return {static_cast<std::size_t>(first - lumps_.data()) + 1, static_cast<std::size_t>(last - lumps_.data())};
}

const EngineLumps::Entry* EngineLumps::last_in(const Range& range, LumpName name) const {
    const auto found = range.last_of_name.find(name.key());
    return found != range.last_of_name.end() ? &lumps_[found->second] : nullptr;
}

const EngineLumps::Entry* EngineLumps::find_within(const Range& range, LumpName name) const {
    if (loading_ == Loading::boom) return last_in(range, name);
    const Entry* lump = find(name);
    const bool is_within = lump != nullptr && lump >= lumps_.data() + range.begin && lump < lumps_.data() + range.end;
    return is_within ? lump : nullptr;
}

const EngineLumps::Entry* EngineLumps::patch(LumpName name) const {
    const Entry* lump = find(name);
    return lump != nullptr ? lump : sprite(name);
}

std::vector<const EngineLumps::Entry*> EngineLumps::texture_lumps() const {
    std::vector<const Entry*> lumps = {find("TEXTURE1"), find("TEXTURE2")};
    std::erase(lumps, nullptr);
    return lumps;
}

std::vector<TextureList> EngineLumps::texture_lists() const {
    std::vector<TextureList> lists;
    for (const Entry* lump : texture_lumps()) lists.push_back(read_texture_list(*lump, find("PNAMES")));
    return lists;
}

}  // namespace cleave::detail::inline art
