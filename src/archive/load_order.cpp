#include "archive/load_order.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "archive/lump_count.hpp"
#include "base/ids.hpp"

namespace cleave::detail::inline archive {
namespace {

struct Marker {
    LumpName name;
    Namespace space;
    bool starts;
};

// The spellings mix freely: FF_START is often closed by F_END.
constexpr std::array<Marker, 12> markers = {{
    {"F_START", Namespace::flats, true},
    {"FF_START", Namespace::flats, true},
    {"F_END", Namespace::flats, false},
    {"FF_END", Namespace::flats, false},
    {"S_START", Namespace::sprites, true},
    {"SS_START", Namespace::sprites, true},
    {"S_END", Namespace::sprites, false},
    {"SS_END", Namespace::sprites, false},
    {"TX_START", Namespace::textures, true},
    {"TX_END", Namespace::textures, false},
    {"HI_START", Namespace::hires, true},
    {"HI_END", Namespace::hires, false},
}};

std::optional<Namespace> namespace_of(const Member& member) {
    const std::string_view folder = member.top_folder();
    if (folder.empty()) return Namespace::global;
    if (folder == "FLATS") return Namespace::flats;
    if (folder == "SPRITES") return Namespace::sprites;
    if (folder == "TEXTURES") return Namespace::textures;
    if (folder == "HIRES") return Namespace::hires;
    if (folder == "PATCHES" || folder == "GRAPHICS") return Namespace::patches;
    return std::nullopt;
}

const Marker* marker_named(LumpName name) {
    for (const Marker& marker : markers) {
        if (marker.name == name) return &marker;
    }
    return nullptr;
}

// Whether a lump may belong to a range that lacks one of its two markers.
bool could_be_in(Namespace space, const Lump& lump) {
    constexpr std::size_t flat_size = 4096;
    return space != Namespace::flats || lump.size() == flat_size;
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

// Those of `members` that are for this game, with each folder of filter/ after the last.
std::vector<const Member*> in_filter_order(std::vector<const Member*> members, const Filters& filters) {
    std::erase_if(members, [&](const Member* member) { return !member->filter_rank(filters); });
    std::ranges::stable_sort(members, {}, [&](const Member* member) { return member->filter_rank(filters); });
    return members;
}

}  // namespace

struct LoadOrder::Files {
    std::vector<std::shared_ptr<const void>> in_order;  // what the entries point into
    std::mutex mutex;
    std::set<Diagnostic> failures;

    void note(const Error& failure) {
        const std::scoped_lock lock(mutex);
        failures.insert(failure.as_warning());
    }
};

LumpName LoadOrder::Entry::name() const {
    if (lump != nullptr) return lump->name;
    // Some sprites have a backslash in their names, which no file can.
    std::string stem(member->stem());
    std::ranges::replace(stem, '^', '\\');
    return LumpName(stem);
}

Bytes LoadOrder::Entry::bytes() const {
    if (lump != nullptr) return lump->bytes();
    try {
        return archive->contents(*member).bytes;
    } catch (const Error& failure) {
        owner->note(failure);
        return {};
    }
}

LoadOrder::LoadOrder() : files_(std::make_shared<Files>()) {}

LoadOrder LoadOrder::of(const std::vector<ArchivePtr>& archives, const Filters& filters) {
    LoadOrder order;
    for (const ArchivePtr& archive : archives) {
        if (archive->container() == Container::wad) {
            order.add_wad({archive, &archive->wad()});
        } else {
            std::size_t lumps = 0;
            order.add_archive(archive, filters, lumps);
        }
    }
    return order;
}

void LoadOrder::add_members(const ArchivePtr& archive, const Filters& filters) {
    const std::size_t file = files_->in_order.size();
    files_->in_order.push_back(archive);
    sources_.push_back({.archive = archive.get()});
    std::vector<const Member*> members;
    for (const Member& member : archive->members()) members.push_back(&member);
    for (const Member* each : in_filter_order(std::move(members), filters)) {
        const Member& member = *each;
        const Entry entry{.file = file, .archive = archive.get(), .member = &member, .owner = files_.get()};
        by_path_[member.path] = entry;
        const std::optional<Namespace> space = namespace_of(member);
        if (space && member.role == Member::Role::file) entries_[number(*space)][entry.name().key()].push_back(entry);
    }
}

void LoadOrder::add_archive(const ArchivePtr& archive, const Filters& filters, std::size_t& lumps) {
    add_members(archive, filters);
    for (const Member* member : in_filter_order(archive->loaded(), filters)) {
        try {
            if (member->role == Member::Role::archive) {
                add_archive(archive->inner(*member), filters, lumps);
            } else {
                const auto wad = std::make_shared<const Wad>(
                    member->is_loaded_wad()
                        ? archive->wad_in(*member)
                        : Wad{.path = archive->path_of(*member), .lumps = {{"DEHACKED", archive->contents(*member)}}});
                lumps += wad->lumps.size();
                add_wad(wad);
            }
        } catch (const Error& failure) {
            files_->note(failure);
        }
        check_lump_count(lumps, {.file = archive->path()});
    }
}

void LoadOrder::add_wad(std::shared_ptr<const Wad> wad) {
    const std::span<const Lump> lumps = wad->lumps;
    const std::size_t file = files_->in_order.size();
    sources_.push_back({.wad = wad.get()});
    files_->in_order.push_back(std::move(wad));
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
    if (lump.size() > 0) entries_[number(space)][lump.name.key()].push_back({.file = file, .lump = &lump});
}

const LoadOrder::Entry* LoadOrder::find(LumpName name, Namespace space) const {
    const std::span<const Entry> entries = find_all(name, space);
    return entries.empty() ? nullptr : &entries.back();
}

std::span<const LoadOrder::Entry> LoadOrder::find_all(LumpName name, Namespace space) const {
    const auto& by_name = entries_[number(space)];
    const auto found = by_name.find(name.key());
    if (found == by_name.end()) return {};
    return found->second;
}

std::vector<const LoadOrder::Entry*> LoadOrder::all_in(Namespace space) const {
    std::vector<const Entry*> all;
    for (const auto& [name, entries] : entries_[number(space)]) all.push_back(&entries.back());
    return all;
}

const LoadOrder::Entry* LoadOrder::find_path(std::string_view path) const {
    // A script may double its backslashes.
    std::string plain = member_path(path);
    const auto is_doubled = [](char before, char letter) { return before == '/' && letter == '/'; };
    plain.erase(std::unique(plain.begin(), plain.end(), is_doubled), plain.end());
    const auto found = by_path_.find(plain);
    return found == by_path_.end() ? nullptr : &found->second;
}

const LoadOrder::Entry* LoadOrder::find_included(std::string_view name) const {
    const Entry* entry = find_path(name);
    return entry == nullptr && name.size() <= sizeof(RawName) ? find(LumpName(name)) : entry;
}

Diagnostics LoadOrder::failures() const {
    const std::scoped_lock lock(files_->mutex);
    return {files_->failures.begin(), files_->failures.end()};
}

}  // namespace cleave::detail::inline archive
