#include "platform/disk.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline platform {

namespace fs = std::filesystem;

PathKind kind_at(const std::string& path) {
    std::error_code unknown;
    switch (fs::status(path, unknown).type()) {
        case fs::file_type::not_found:
            return PathKind::absent;
        case fs::file_type::none:
            return PathKind::unknown;
        case fs::file_type::regular:
            return PathKind::file;
        case fs::file_type::directory:
            return PathKind::folder;
        default:
            return PathKind::other;
    }
}

bool is_link(const std::string& path) {
    std::error_code absent;
    return fs::is_symlink(path, absent);
}

std::vector<FolderEntry> list_folder(const std::string& folder, std::error_code& failure) {
    std::vector<FolderEntry> entries;
    std::error_code dangling;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        // An entry knows this much without asking the disk again.
        const PathKind kind = entry->is_regular_file(dangling) ? PathKind::file : kind_at(entry->path());
        entries.push_back({entry->path().filename(), kind, entry->is_symlink(dangling)});
    }
    return entries;
}

std::error_code create_folders(const std::string& path) {
    std::error_code failure;
    fs::create_directories(path, failure);
    return failure;
}

std::error_code remove_path(const std::string& path) {
    std::error_code failure;
    fs::remove(path, failure);
    return failure;
}

bool is_held(const std::string& /*path*/) {
    return false;
}

std::string name_key(const std::string& name) {
    return name;
}

fs::path real_path(const fs::path& path) {
    std::error_code failure;
    fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, failure), failure);
    // That stops at a link to nothing, through which a file can still be made.
    constexpr int most_links = 40;
    std::error_code absent;
    for (int links = 0; !failure && fs::is_symlink(real, absent); ++links) {
        real = fs::weakly_canonical(real.parent_path() / fs::read_symlink(real, absent), failure);
        if (links == most_links) failure = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    if (failure) throw Error({.file = path.string()}, "cannot write: " + failure.message());
    return real.has_filename() ? real : real.parent_path();
}

bool is_same_file(const std::string& one, const std::string& other) {
    std::error_code absent;
    // By name too, for the one may be absent just now, as it is while some editors save.
    return one == other || fs::equivalent(one, other, absent) ||
           (!fs::exists(one, absent) && real_path(one) == real_path(other));
}

}  // namespace cleave::detail::inline platform
