#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "platform/file.hpp"
#include "platform/open_file.hpp"

namespace cleave::detail::inline platform {

// Not an Error, so that no stage takes it for a fault in one map or one texture and goes on.
struct FileChanged : std::runtime_error {
    explicit FileChanged(const std::string& path)
        : FileChanged(Error("changed-file", {.file = path}, "changed while it was being read; try again")) {}

    Error error;

private:
    explicit FileChanged(Error cause) : std::runtime_error(cause.what()), error(std::move(cause)) {}
};

// A file as it was when it was opened. Its parts are copied into memory when they are first needed, so most of a large
// IWAD costs nothing. A mapping would do that too, but it changes under its reader, and kills it if the file shrinks.
// It may be read from any thread.
class FileSnapshot {
public:
    explicit FileSnapshot(std::string path);

    [[nodiscard]] std::size_t size() const { return size_; }
    // Nothing for a pipe.
    [[nodiscard]] const std::optional<FileStamp>& stamp() const { return stamp_; }

    // Throws FileChanged if a part has not been copied yet, and the file is no longer as it was.
    [[nodiscard]] Bytes bytes(std::size_t offset, std::size_t size) const;
    // The same, in a copy of their own. If they are loaded already they point into this, and have no owner.
    [[nodiscard]] SharedBytes transient_bytes(std::size_t offset, std::size_t size) const;
    // Whether `path` is this very file, with the same bytes.
    [[nodiscard]] bool is_still_at(const std::string& path) const;

private:
    void read_pipe();
    void read(const OpenFile& file, std::span<std::uint8_t> room, std::size_t offset) const;
    void load(std::size_t first_chunk, std::size_t end_chunk) const;

    std::string path_;
    mutable std::shared_ptr<const OpenFile> file_;  // until all of it is loaded
    std::optional<FileStamp> stamp_;
    std::size_t size_ = 0;
    mutable std::unique_ptr<std::uint8_t[]> memory_;    // once any is loaded
    mutable std::vector<std::atomic<bool>> is_loaded_;  // for each chunk
    mutable std::size_t loaded_count_ = 0;
    mutable std::mutex mutex_;
};

// Bytes that may still be in their file.
class LazyBytes {
public:
    LazyBytes() = default;
    LazyBytes(SharedBytes loaded) : loaded_(std::move(loaded)), size_(loaded_.bytes.size()) {}
    explicit LazyBytes(const std::shared_ptr<const FileSnapshot>& file)
        : loaded_{{}, file}, file_(file.get()), size_(file->size()) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Bytes bytes() const {
        return file_ != nullptr ? file_->bytes(offset_, size_) : loaded_.bytes.subspan(offset_, size_);
    }
    [[nodiscard]] SharedBytes shared() const { return {bytes(), loaded_.owner}; }
    // For bytes that are read once: unless they are in memory already, they are freed with the result. Reusing
    // memory is also quicker than touching more.
    [[nodiscard]] SharedBytes transient() const;

    // Where they start. While the owner lives, bytes that have the same address and size are the same.
    [[nodiscard]] std::pair<const void*, std::size_t> address() const {
        if (file_ != nullptr) return {file_, offset_};
        return {loaded_.bytes.subspan(offset_).data(), 0};
    }
    [[nodiscard]] const std::shared_ptr<const void>& owner() const { return loaded_.owner; }

    // As much of that range as there is.
    [[nodiscard]] LazyBytes slice(std::uint64_t offset, std::uint64_t size) const;

private:
    SharedBytes loaded_;
    const FileSnapshot* file_ = nullptr;
    std::size_t offset_ = 0, size_ = 0;
};

}  // namespace cleave::detail::inline platform
