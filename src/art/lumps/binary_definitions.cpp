#include "art/lumps/binary_definitions.hpp"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "game/definitions.hpp"

namespace cleave::detail::inline art {
namespace {

struct TextureHeader {
    RawName name;
    std::uint16_t flags;
    std::uint8_t scale_x, scale_y;
    std::int16_t width, height;
};

struct PlacementRecord {
    std::int16_t left, top;
    std::uint16_t patch;
};

// Strife drops four unused bytes from the header and from each patch.
struct Layout {
    std::size_t count_at, placement_size;
    [[nodiscard]] std::size_t header_size() const { return count_at + sizeof(std::int16_t); }
};
constexpr Layout doom_layout{20, 10};
constexpr Layout strife_layout{16, 6};

std::int16_t number_at(Bytes record, std::size_t at) {
    return Records<std::int16_t>(record.subspan(at))[0];
}

// What follows the lump's count, cut to that many items or to as many as there are.
Bytes counted_items(Bytes lump, std::size_t item_size) {
    if (lump.size() < sizeof(std::uint32_t)) return {};
    const Bytes items = lump.subspan(sizeof(std::uint32_t));
    return items.first(std::min<std::size_t>(Records<std::uint32_t>(lump)[0], items.size() / item_size) * item_size);
}

// Each runs from a texture's start to the lump's end, and is empty if its offset lies outside.
std::vector<Bytes> texture_records(Bytes lump) {
    const Records<std::uint32_t> offsets(counted_items(lump, sizeof(std::uint32_t)));
    std::vector<Bytes> records(offsets.size());
    for (std::size_t index = 0; index < records.size(); ++index) {
        records[index] = lump.subspan(std::min<std::size_t>(offsets[index], lump.size()));
    }
    return records;
}

bool fills(Bytes record, const Layout& layout) {
    if (record.size() < layout.header_size()) return false;
    const auto count = static_cast<std::uint16_t>(number_at(record, layout.count_at));
    return record.size() == layout.header_size() + count * layout.placement_size;
}

// The layout in which more records end just where the next begins. Doom's unused fields are no guide, because some
// editors leave garbage in them, and a vote keeps one damaged record from spoiling the others.
Layout layout_of(std::vector<Bytes> records) {
    std::ranges::sort(records, {}, &Bytes::size);
    std::ptrdiff_t strife_votes = 0;
    std::size_t after = 0;
    for (const Bytes to_end : records) {
        const Bytes record = to_end.first(to_end.size() - std::exchange(after, to_end.size()));
        strife_votes += (fills(record, strife_layout) ? 1 : 0) - (fills(record, doom_layout) ? 1 : 0);
    }
    return strife_votes > 0 ? strife_layout : doom_layout;
}

// Only ZDoom reads these fields. Scales are in eighths.
TextureMapping mapping_of(const TextureHeader& header) {
    constexpr std::uint16_t world_panning = 0x8000;
    const auto scale = [](std::uint8_t eighths) { return eighths == 0 ? 1 : eighths / 8.0; };
    return TextureMapping::scaled(scale(header.scale_x), scale(header.scale_y), (header.flags & world_panning) != 0);
}

bool is_whole_record(Bytes record, const Layout& layout) {
    if (record.size() < layout.header_size()) return false;
    const std::int16_t count = number_at(record, layout.count_at);
    return count >= 0 &&
           layout.header_size() + static_cast<std::size_t>(count) * layout.placement_size <= record.size();
}

std::optional<BinaryDefinition> read_definition(Bytes record, const Layout& layout) {
    if (!is_whole_record(record, layout)) return std::nullopt;
    const TextureHeader header = Records<TextureHeader>(record)[0];
    const std::int16_t count = number_at(record, layout.count_at);
    if (header.width <= 0 || header.height <= 0) return std::nullopt;
    const Bytes rest = record.subspan(layout.header_size());
    const std::size_t size = static_cast<std::size_t>(count) * layout.placement_size;
    return BinaryDefinition{.width = static_cast<std::uint32_t>(header.width),
                            .height = static_cast<std::uint32_t>(header.height),
                            .mapping = mapping_of(header),
                            .placements = rest.first(size),
                            .placement_size = layout.placement_size};
}

// TEXTURE1 and TEXTURE2 of every file, by falling priority: the last file's first, and of those TEXTURE1.
std::vector<LoadOrder::Entry> texture_lumps(const LoadOrder& files) {
    std::vector<LoadOrder::Entry> lumps;
    for (const LumpName name : {"TEXTURE1", "TEXTURE2"}) {
        const std::span<const LoadOrder::Entry> all = files.find_all(name);
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (at + 1 == all.size() || all[at + 1].file != all[at].file) lumps.push_back(all[at]);
        }
    }
    std::ranges::stable_sort(lumps, std::greater{}, &LoadOrder::Entry::file);
    return lumps;
}

// The last PNAMES that is loaded before `next_file`. If that is the next one to define textures, a file's own PNAMES
// does not renumber the IWAD's textures, but a PNAMES that comes alone does.
Bytes patch_names_before(const LoadOrder& files, std::size_t next_file) {
    const std::span<const LoadOrder::Entry> lumps = files.find_all("PNAMES");
    if (lumps.empty()) return {};
    const auto later = std::ranges::lower_bound(lumps, next_file, {}, &LoadOrder::Entry::file);
    return counted_items((later == lumps.begin() ? later : later - 1)->bytes(), sizeof(RawName));
}

TextureList scaled_textures(const LoadOrder::Entry& lump, Bytes patch_names) {
    const Bytes bytes = lump.bytes();
    const std::vector<Bytes> records = texture_records(bytes);
    const Layout layout = layout_of(records);
    TextureList list{
        .is_cut_short = bytes.size() < sizeof(std::uint32_t) || Records<std::uint32_t>(bytes)[0] > records.size(),
        .has_strife_layout = layout.count_at == strife_layout.count_at};
    for (const Bytes record : std::span(records).first(std::min(records.size(), max_textures_in_lump))) {
        if (!is_whole_record(record, layout)) {
            list.is_cut_short = true;
            continue;
        }
        std::optional<BinaryDefinition> definition = read_definition(record, layout);
        if (definition) {
            definition->is_null = record.data() == records.front().data() && lump.name() == "TEXTURE1";
            definition->file = lump.file;
            definition->lump = lump.name();
            definition->patch_names = patch_names;
        }
        list.textures.push_back({LumpName(Records<RawName>(record)[0]), definition});
    }
    return list;
}

void add_definitions(const TextureList& list, BinaryDefinitions& definitions, std::uint64_t& texels_left) {
    for (const auto& [name, definition] : list.textures) {
        if (!definition) continue;
        const std::uint64_t texels = std::uint64_t{definition->width} * definition->height;
        if (texels > std::min(max_texels_in_texture, texels_left)) continue;
        if (definitions.try_emplace(name.key(), *definition).second) texels_left -= texels;
    }
}

}  // namespace

PatchPlacement BinaryDefinition::placement(std::size_t index) const {
    const PlacementRecord record = Records<PlacementRecord>(placements.subspan(index * placement_size))[0];
    const Records<RawName> names(patch_names);
    PatchPlacement result{.left = record.left, .top = record.top};
    if (record.patch < names.size()) result.patch = LumpName(names[record.patch]);
    return result;
}

BinaryDefinitions read_binary_definitions(const LoadOrder& files, Compositing compositing) {
    BinaryDefinitions definitions;
    std::uint64_t texels_left = max_texels_in_all_textures;
    std::size_t file = std::numeric_limits<std::size_t>::max();
    Bytes patch_names;
    for (const LoadOrder::Entry& entry : texture_lumps(files)) {
        if (entry.file != file) {
            patch_names = patch_names_before(files, compositing == Compositing::zdoom ? entry.file + 1 : file);
            file = entry.file;
        }
        add_definitions(scaled_textures(entry, patch_names), definitions, texels_left);
    }
    return definitions;
}

TextureList read_texture_list(const LoadOrder::Entry& lump, const LoadOrder::Entry* patch_names) {
    TextureList list =
        scaled_textures(lump, patch_names != nullptr ? counted_items(patch_names->bytes(), sizeof(RawName)) : Bytes{});
    for (TextureList::Texture& texture : list.textures) {
        if (texture.definition) texture.definition->mapping = {};
    }
    return list;
}

BinaryDefinitions first_definitions(std::span<const TextureList> lists) {
    BinaryDefinitions definitions;
    std::uint64_t texels_left = max_texels_in_all_textures;
    for (const TextureList& list : lists) add_definitions(list, definitions, texels_left);
    return definitions;
}

std::vector<LumpName> listed_patches(Bytes lump) {
    const Records<RawName> records(counted_items(lump, sizeof(RawName)));
    std::vector<LumpName> names;
    for (std::size_t index = 0; index < records.size(); ++index) names.emplace_back(records[index]);
    return names;
}

std::vector<LumpName> defined_names(Bytes lump) {
    std::vector<LumpName> names;
    for (const Bytes record : texture_records(lump)) {
        if (record.size() >= sizeof(RawName)) names.emplace_back(Records<RawName>(record)[0]);
    }
    return names;
}

}  // namespace cleave::detail::inline art
