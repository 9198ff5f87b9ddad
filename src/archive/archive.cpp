#include "archive/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "archive/layout.hpp"
#include "platform/disk.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline archive {
namespace {

namespace fs = std::filesystem;

bool is_junk(std::string_view path) {
    for (std::size_t start = 0; start < path.size();) {
        const std::string_view part = path.substr(start, path.find('/', start) - start);
        if (part == "__MACOSX" || (part.starts_with('.') && part != "..")) return true;
        if (const std::string name = upper_case(part); name == "THUMBS.DB" || name == "DESKTOP.INI") return true;
        start += part.size() + 1;
    }
    return false;
}

template <class Entry>
std::vector<Member> members_of(const std::vector<Entry>& entries) {
    std::vector<Member> members;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::string path = with_forward_slashes(entries[index].name);
        if (!path.empty() && !path.ends_with('/') && !is_junk(path))
            members.push_back({path, member_path(path), index});
    }
    return members;
}

// An entry takes memory even if it is empty.
template <class Entry>
std::uint64_t unpacked_size(const std::vector<Entry>& entries) {
    constexpr std::uint64_t for_each_entry = 512;
    std::uint64_t size = 0;
    for (const Entry& entry : entries) size += for_each_entry + entry.size;
    return size;
}

// Whether following this link below `top` would come back to it, as one to a folder above does.
bool is_symlink_cycle(const fs::path& top, const fs::path& link) {
    const fs::path target = real_path(top / link);
    fs::path above = top;
    for (const fs::path& part : link) {
        if (is_within(real_path(above), target)) return true;
        above /= part;
    }
    return false;
}

std::vector<std::string> files_below(const std::string& folder, Diagnostics& warnings) {
    std::vector<std::string> paths, unlisted = {""};
    for (std::size_t seen = 0; !unlisted.empty();) {
        const std::string below = std::move(unlisted.back());
        unlisted.pop_back();
        std::error_code failure;
        const std::vector<FolderEntry> entries = list_folder((fs::path(folder) / below).string(), failure);
        if (failure) throw Error({.file = folder}, "cannot read the folder, or one inside it: " + failure.message());
        // Folders count too, since a few links can lead to them by any number of ways.
        seen += entries.size();
        if (seen > max_files_in_folder)
            throw Error({.file = folder}, fmt::format("holds more than the limit of {} files", max_files_in_folder));
        for (const FolderEntry& entry : entries) {
            if (is_junk(entry.name)) continue;
            const std::string path = below + entry.name;
            if (entry.kind == PathKind::file) {
                paths.push_back(path);
            } else if (entry.kind == PathKind::folder && !(entry.is_link && is_symlink_cycle(folder, path))) {
                unlisted.push_back(path + '/');
            } else if (entry.is_link) {
                warnings.push_back(
                    warning_at("left-out", {.file = path_from(folder, path)},
                               "left out, because this link is broken, or leads to a folder that holds it"));
            }
        }
    }
    std::ranges::sort(paths);
    std::ranges::sort(warnings);
    return paths;
}

std::vector<Member> members_of_folder(const std::string& folder, const FileReader& reader, Diagnostics& warnings) {
    std::vector<std::string> paths = reader.in_memory_below(folder);
    if (paths.empty()) paths = files_below(folder, warnings);
    // Someone who names a project's maps/ folder means its files to name the maps.
    const std::string prefix = upper_case(reader.folder_name(folder)) == "MAPS" ? "MAPS/" : "";
    std::vector<Member> members;
    for (const std::string& path : paths) {
        if (!is_junk(path)) members.push_back({path, prefix + member_path(path)});
    }
    return members;
}

bool has_map_lumps(const Wad& wad) {
    return std::ranges::any_of(wad.lumps,
                               [](const Lump& lump) { return lump.name == "LINEDEFS" || lump.name == "TEXTMAP"; });
}

}  // namespace

// What the archives inside one may still take, so that nesting does not multiply the limits.
struct Archive::Budget {
    std::uint64_t bytes = max_inflated_size(0);
    std::size_t archives = max_inner_archives;

    void add_file(std::uint64_t size) { bytes += max_inflated_size(size) - max_inflated_size(0); }
};

Archive::Archive(std::string path, FileReader reader, Purpose purpose)
    : path_(std::move(path)), reader_(std::move(reader)) {
    Budget budget;
    if (reader_.is_folder(path_)) {
        members_ = members_of_folder(path_, reader_, warnings_);
    } else {
        const LazyBytes file = reader_.open(path_);
        budget.add_file(file.size());
        open_file(file, budget);
    }
    index_members(purpose, budget);
    if (container_ != Container::folder) return;
    // Pictures, pages and packed copies may be what an earlier run put there.
    for (const Member& member : members_) {
        if (member.is_map_wad() || !kind_of_name(member.path)) reader_.protect(path_of(member));
    }
}

Archive::Archive(const Archive& outer, const Member& member, Budget& budget)
    : path_(outer.path_of(member)), reader_(outer.reader_), nesting_(outer.nesting_ + 1) {
    if (nesting_ > max_archive_nesting)
        throw Error({.file = path_}, fmt::format("is more than the limit of {} archives deep", max_archive_nesting));
    if (budget.archives == 0)
        throw Error({.file = path_}, fmt::format("is past the limit of {} archives in one", max_inner_archives));
    --budget.archives;
    const bool is_on_disk = outer.container_ == Container::folder;
    const LazyBytes file = is_on_disk ? reader_.open(path_) : LazyBytes(outer.read(member));
    if (is_on_disk) budget.add_file(file.size());
    open_file(file, budget);
    if (container_ == Container::wad) throw Error({.file = path_}, "is a WAD, so its name must end in .wad");
    index_members(Purpose::resources, budget);
}

void Archive::index_members(Purpose purpose, Budget& budget) {
    std::ranges::stable_sort(members_, {}, &Member::path);
    cache_ = std::vector<CachedMember>(members_.size());
    if (purpose == Purpose::listing) return;
    const auto look_into = [&](const Member& member) {
        if (!member.path.ends_with(".WAD")) open_inner(member, budget);
        return holds_maps(member);
    };
    const Layout layout = lay_out_members(members_, {.own_name = upper_case(fs::path(path_).stem().string()),
                                                     .needs_maps = purpose == Purpose::input,
                                                     .is_folder = container_ == Container::folder,
                                                     .holds_maps = look_into});
    for (const std::size_t index : layout.loaded) {
        const Member& member = *loaded_.emplace_back(&members_[index]);
        if (member.role != Member::Role::archive) continue;
        open_inner(member, budget);
        if (const ArchivePtr& opened = cached(member).inner)
            warnings_.insert(warnings_.end(), opened->warnings_.begin(), opened->warnings_.end());
    }
    if (layout.passed_over.empty()) return;
    warnings_.push_back(
        diagnostic_at(Diagnostic::Kind::note, "not-loaded", {.file = path_},
                      "taken for variants or backups, and not loaded: " + first_few(layout.passed_over)));
}

void Archive::open_inner(const Member& member, Budget& budget) {
    CachedMember& known = cached(member);
    if (known.inner || known.failure) return;
    try {
        known.inner.reset(new Archive(*this, member, budget));
    } catch (const Error& failure) {
        known.failure = failure;
    }
}

bool Archive::holds_maps() const {
    // A pack of resources often has a map behind its menu.
    const auto is_level = [](const Member& member) { return member.is_map_wad() && member.stem() != "TITLEMAP"; };
    return std::ranges::any_of(members_, is_level) || std::ranges::any_of(loaded_, [&](const Member* member) {
               return !is_patch_name(member->path) && holds_maps(*member);
           });
}

bool Archive::holds_maps(const Member& member) const {
    try {
        return member.path.ends_with(".WAD") ? has_map_lumps(wad_in(member)) : inner(member)->holds_maps();
    } catch (const Error&) {
        return true;  // so that it is loaded, and the user is told what is wrong with it
    }
}

Archive::Archive(Wad made, FileReader reader)
    : path_(made.path),
      reader_(std::move(reader)),
      container_(Container::wad),
      is_converted_(true),
      wad_(std::move(made)) {}

void Archive::open_file(const LazyBytes& file, Budget& budget) {
    const FileKind kind = kind_of_content(file.slice(0, file_head_size).transient().bytes);
    if (kind == FileKind::rar || kind == FileKind::gzip) {
        throw Error({.file = path_},
                    fmt::format("is {}, which cleave does not read: unpack it, or pack it as a ZIP", title(kind)));
    }
    std::uint64_t size = 0;
    if (kind == FileKind::zip) {
        container_ = Container::zip;
        zip_ = parse_zip(file, path_);
        members_ = members_of(zip_.entries);
        size = unpacked_size(zip_.entries);
    } else if (kind == FileKind::seven_zip) {
        container_ = Container::seven_zip;
        members_ = members_of(seven_zip_.emplace(file, path_).entries());
        size = unpacked_size(seven_zip_->entries());
    } else {
        container_ = Container::wad;
        const bool is_patch = kind == FileKind::other && is_patch_name(path_);
        wad_ = is_patch ? Wad{.path = path_, .lumps = {{"DEHACKED", file}}} : parse_wad(file, path_);
    }
    if (nesting_ == 0) return;
    if (size > budget.bytes) throw Error({.file = path_}, "unpacks past the limit for the archives inside another");
    budget.bytes -= size;
}

std::string Archive::path_of(const Member& member) const {
    return folder_prefix(path_) + member.stored_path;
}

SharedBytes Archive::read(const Member& member) const {
    if (container_ == Container::folder) return reader_.read(path_of(member));
    const Origin at{.file = path_of(member)};
    return seven_zip_ ? seven_zip_->unpack(member.entry, at) : unpack(zip_.entries[member.entry], at);
}

Archive::CachedMember& Archive::cached(const Member& member) const {
    return cache_[static_cast<std::size_t>(&member - members_.data())];
}

const SharedBytes& Archive::contents(const Member& member) const {
    CachedMember& known = cached(member);
    std::call_once(known.read, [&] {
        try {
            known.bytes = read(member);
        } catch (const Error& failure) {
            known.failure = failure;
        }
    });
    if (known.failure) throw Error(*known.failure);
    return known.bytes;
}

const ArchivePtr& Archive::inner(const Member& member) const {
    const CachedMember& known = cached(member);
    if (!known.inner) throw Error(*known.failure);
    return known.inner;
}

Wad Archive::wad_in(const Member& member) const {
    return parse_wad(contents(member), path_of(member));
}

ArchivePtr open_archive(const std::string& path, const FileReader& reader, Purpose purpose) {
    return std::make_shared<const Archive>(path, reader, purpose);
}

}  // namespace cleave::detail::inline archive
