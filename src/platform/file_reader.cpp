#include "platform/file_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "base/text.hpp"
#include "platform/disk.hpp"
#include "platform/paths.hpp"

namespace cleave::detail::inline platform {

namespace {

std::string memory_key(const std::string& path) {
    const std::string key = std::filesystem::path(path).lexically_normal().generic_string();
    return key == "." ? "" : key;
}

}  // namespace

struct FileReader::Record {
    std::map<std::string, SharedBytes> in_memory;  // which never changes
    std::mutex mutex;
    std::set<FileId> files;
    std::vector<std::string> protected_paths;
    std::map<std::string, std::weak_ptr<const FileSnapshot>> snapshots;
    bool keeps_listings = false;
    std::map<std::string, std::shared_ptr<const Listing>> listings;
};

FileReader::FileReader(Loading loading, std::vector<MemoryFile> in_memory)
    : loading_(loading), record_(std::make_shared<Record>()) {
    for (MemoryFile& file : in_memory) record_->in_memory[memory_key(file.name)] = share(std::move(file.bytes));
}

FileReader FileReader::with_file(std::string path, ByteBuffer bytes) const {
    FileReader copy = *this;
    copy.own_file_.emplace(std::move(path), share(std::move(bytes)));
    return copy;
}

bool FileReader::is_in_memory(const std::string& path) const {
    if (own_file_ && own_file_->first == path) return true;
    return !record_->in_memory.empty() && record_->in_memory.contains(memory_key(path));
}

std::vector<std::string> FileReader::in_memory_below(const std::string& folder) const {
    std::string prefix = memory_key(folder);
    if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
    std::vector<std::string> paths;
    for (auto file = record_->in_memory.lower_bound(prefix);
         file != record_->in_memory.end() && file->first.starts_with(prefix); ++file)
        paths.push_back(file->first.substr(prefix.size()));
    return paths;
}

bool FileReader::is_folder(const std::string& path) const {
    return !is_in_memory(path) && (!in_memory_below(path).empty() || kind_at(path) == PathKind::folder);
}

std::string FileReader::folder_name(const std::string& folder) const {
    if (in_memory_below(folder).empty()) return real_path(folder).filename().string();
    const std::filesystem::path key = memory_key(folder);
    const std::string name = (key.has_filename() ? key : key.parent_path()).filename().string();
    return name == ".." ? "" : name;
}

std::vector<std::string> FileReader::names_in(const std::string& folder) const {
    std::vector<std::string> names = in_memory_below(folder);
    std::erase_if(names, [](const std::string& name) { return name.find('/') != std::string::npos; });
    for (FolderEntry& entry : list_folder(folder)) {
        if (entry.kind == PathKind::file) names.push_back(std::move(entry.name));
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

std::shared_ptr<const FileReader::Listing> FileReader::listing(const std::string& folder) const {
    const std::scoped_lock lock(record_->mutex);
    if (const auto kept = record_->listings.find(folder); kept != record_->listings.end()) return kept->second;
    auto made = std::make_shared<Listing>();
    for (const std::string& name : names_in(folder)) made->emplace(upper_case(name), name);
    if (record_->keeps_listings) record_->listings.emplace(folder, made);
    return made;
}

void FileReader::keep_listings() const {
    const std::scoped_lock lock(record_->mutex);
    record_->keeps_listings = true;
}

LazyBytes FileReader::remembered(const std::string& path) const {
    if (own_file_ && own_file_->first == path) return own_file_->second;
    if (is_in_memory(path)) return record_->in_memory.at(memory_key(path));
    const auto file = std::make_shared<const FileSnapshot>(path);
    const std::scoped_lock lock(record_->mutex);
    if (file->stamp()) record_->files.insert(file->stamp()->id);
    // A later look at the file must not stand in for the one that a rebuild is made from.
    if (auto& known = record_->snapshots[path]; known.expired()) known = file;
    return LazyBytes(file);
}

SharedBytes FileReader::read(const std::string& path) const {
    constexpr int most_tries = 3;
    for (int tries = 1;; ++tries) {
        try {
            return remembered(path).shared();
        } catch (const FileChanged& change) {
            if (tries == most_tries) throw change.error;
        }
    }
}

LazyBytes FileReader::open(const std::string& path) const {
    return loading_ == Loading::eager ? read(path) : remembered(path);
}

ByteBuffer FileReader::peek(const std::string& path, std::size_t size) const {
    if (is_in_memory(path)) {
        const Bytes head = remembered(path).slice(0, size).bytes();
        return {head.begin(), head.end()};
    }
    ByteBuffer head(size);
    head.resize(OpenFile(path).read(head, 0));
    return head;
}

bool FileReader::has_read(FileId file) const {
    const std::scoped_lock lock(record_->mutex);
    return record_->files.contains(file);
}

void FileReader::protect(std::string path) const {
    const std::scoped_lock lock(record_->mutex);
    record_->protected_paths.push_back(std::move(path));
}

bool FileReader::is_protected(FileId file) const {
    const std::scoped_lock lock(record_->mutex);
    return std::ranges::any_of(record_->protected_paths, [&](const std::string& path) {
        const std::optional<FileStamp> stamp = file_stamp(path);
        return stamp && stamp->id == file;
    });
}

std::shared_ptr<const FileSnapshot> FileReader::snapshot(const std::string& path) const {
    const std::scoped_lock lock(record_->mutex);
    const auto found = record_->snapshots.find(path);
    return found != record_->snapshots.end() ? found->second.lock() : nullptr;
}

}  // namespace cleave::detail::inline platform
