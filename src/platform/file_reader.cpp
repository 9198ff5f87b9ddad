#include "platform/file_reader.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

namespace cleave::detail::inline platform {

struct FileReader::Record {
    std::mutex mutex;
    std::set<FileId> files;
    std::vector<std::string> protected_paths;
    std::map<std::string, std::weak_ptr<const FileSnapshot>> snapshots;
};

FileReader::FileReader(Loading loading) : loading_(loading), record_(std::make_shared<Record>()) {}

LazyBytes FileReader::remembered(const std::string& path) const {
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
            if (tries == most_tries) throw Error(change.what());
        }
    }
}

LazyBytes FileReader::open(const std::string& path) const {
    return loading_ == Loading::eager ? read(path) : remembered(path);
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
