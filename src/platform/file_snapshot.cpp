#include "platform/file_snapshot.hpp"

#include <algorithm>
#include <cstring>

#include "platform/disk.hpp"

namespace cleave::detail::inline platform {
namespace {

// On Windows each read opens the file anew, so there are fewer and larger ones.
constexpr std::size_t snapshot_chunk = on_windows ? 256 << 10 : 16 << 10;
constexpr std::size_t least_transient = on_windows ? snapshot_chunk / 2 : 1;

std::size_t chunks_in(std::size_t size) {
    return (size + snapshot_chunk - 1) / snapshot_chunk;
}

void refuse_if_too_large(const std::string& path, std::uint64_t size) {
    if (size > max_file_size) throw Error({.file = path}, "is larger than the limit of 2 GiB");
}

}  // namespace

FileSnapshot::FileSnapshot(std::string path)
    : path_(std::move(path)), file_(std::make_shared<OpenFile>(path_)), stamp_(file_->stamp()) {
    if (!stamp_) {
        read_pipe();
        return;
    }
    refuse_if_too_large(path_, stamp_->size);
    size_ = static_cast<std::size_t>(stamp_->size);
    is_loaded_ = std::vector<std::atomic<bool>>(chunks_in(size_));
    if (size_ == 0) file_.reset();
}

void FileSnapshot::read_pipe() {
    ByteBuffer buffer;
    for (std::size_t got = snapshot_chunk; got == snapshot_chunk; size_ += got) {
        refuse_if_too_large(path_, size_);
        buffer.resize(size_ + snapshot_chunk);
        got = file_->read(std::span(buffer).subspan(size_), size_);
    }
    file_.reset();
    memory_ = std::make_unique_for_overwrite<std::uint8_t[]>(size_);
    std::copy_n(buffer.begin(), size_, memory_.get());
}

Bytes FileSnapshot::bytes(std::size_t offset, std::size_t size) const {
    if (size == 0) return {};
    const std::size_t end = std::min(chunks_in(offset + size), is_loaded_.size());
    for (std::size_t chunk = offset / snapshot_chunk; chunk < end; ++chunk) {
        if (!is_loaded_[chunk].load(std::memory_order_acquire)) load(chunk, end);
    }
    return {&memory_[offset], size};
}

SharedBytes FileSnapshot::transient_bytes(std::size_t offset, std::size_t size) const {
    std::shared_ptr<const OpenFile> file;
    // A small file is loaded, so that it can be closed.
    if (size >= least_transient && is_loaded_.size() > 1) {
        const std::scoped_lock lock(mutex_);
        for (std::size_t chunk = offset / snapshot_chunk; chunk < chunks_in(offset + size) && !file; ++chunk) {
            if (!is_loaded_[chunk]) file = file_;
        }
    }
    if (!file) return {bytes(offset, size), nullptr};
    const std::shared_ptr<std::uint8_t[]> copy = std::make_unique_for_overwrite<std::uint8_t[]>(size);
    read(*file, {copy.get(), size}, offset);
    return {{copy.get(), size}, copy};
}

void FileSnapshot::read(const OpenFile& file, std::span<std::uint8_t> room, std::size_t offset) const {
    if (file.read(room, offset) != room.size() || file.stamp() != stamp_) throw FileChanged(path_);
}

// Stops at the first chunk that is there already.
void FileSnapshot::load(std::size_t first_chunk, std::size_t end_chunk) const {
    const std::scoped_lock lock(mutex_);
    std::size_t end = first_chunk;
    while (end < end_chunk && !is_loaded_[end]) ++end;
    if (end == first_chunk) return;

    if (!memory_) memory_ = std::make_unique_for_overwrite<std::uint8_t[]>(size_);
    const std::size_t start = first_chunk * snapshot_chunk;
    read(*file_, {&memory_[start], std::min(end * snapshot_chunk, size_) - start}, start);
    for (std::size_t chunk = first_chunk; chunk < end; ++chunk)
        is_loaded_[chunk].store(true, std::memory_order_release);
    loaded_count_ += end - first_chunk;
    if (loaded_count_ == is_loaded_.size()) file_.reset();
}

// The stamp alone will not do: some file systems keep times to two seconds, and some programs set them back.
bool FileSnapshot::is_still_at(const std::string& path) const {
    if (!stamp_ || file_stamp(path) != stamp_) return false;
    const Bytes whole = bytes(0, size_);
    const OpenFile file(path);
    ByteBuffer part(8 * snapshot_chunk);
    for (std::size_t at = 0; at < size_; at += part.size()) {
        const std::size_t size = std::min(part.size(), size_ - at);
        if (file.read(part, at) != size || std::memcmp(part.data(), &whole[at], size) != 0) return false;
    }
    return file.stamp() == stamp_;
}

SharedBytes LazyBytes::transient() const {
    if (file_ == nullptr) return shared();
    SharedBytes read = file_->transient_bytes(offset_, size_);
    if (!read.owner) read.owner = loaded_.owner;
    return read;
}

LazyBytes LazyBytes::slice(std::uint64_t offset, std::uint64_t size) const {
    const auto start = static_cast<std::size_t>(std::min<std::uint64_t>(offset, size_));
    LazyBytes part = *this;
    part.offset_ += start;
    part.size_ = static_cast<std::size_t>(std::min<std::uint64_t>(size, size_ - start));
    return part;
}

}  // namespace cleave::detail::inline platform
