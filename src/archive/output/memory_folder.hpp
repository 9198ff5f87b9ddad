#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "cleave/options.hpp"

namespace cleave::detail::inline archive {

// Takes the place of the disk for a run's output. Any thread may use it.
class MemoryFolder {
public:
    void put(const std::string& path, ByteBuffer bytes) {
        const std::scoped_lock lock(mutex_);
        files_[path] = std::move(bytes);
    }

    // Sorted by name.
    [[nodiscard]] std::vector<MemoryFile> files() const {
        const std::scoped_lock lock(mutex_);
        std::vector<MemoryFile> files;
        files.reserve(files_.size());
        for (const auto& [path, bytes] : files_) files.push_back({path, bytes});
        return files;
    }

    // The same without a copy, leaving it empty.
    [[nodiscard]] std::vector<MemoryFile> take() {
        const std::scoped_lock lock(mutex_);
        std::vector<MemoryFile> files;
        files.reserve(files_.size());
        for (auto& [path, bytes] : files_) files.push_back({path, std::move(bytes)});
        files_.clear();
        return files;
    }

private:
    mutable std::mutex mutex_;
    std::map<std::string, ByteBuffer> files_;
};

}  // namespace cleave::detail::inline archive
