#include "base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/draft_file.hpp"
#include "base/file_common.hpp"
#include "base/file_copies.hpp"

namespace cleave {
namespace {

bool may_map_files = true;

[[noreturn]] void fail(const std::string& path, const char* action) {
    throw Error({.file = path}, fmt::format("cannot {}: {}", action, std::generic_category().message(errno)));
}

class Descriptor {
public:
    explicit Descriptor(int handle) : handle_(handle) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (handle_ >= 0) ::close(handle_);
    }
    [[nodiscard]] int get() const { return handle_; }
    // Network file systems report a full disk only here.
    bool close() { return ::close(std::exchange(handle_, -1)) == 0; }

private:
    int handle_;
};

SharedBytes read_stream(const Descriptor& file, const std::string& path, std::size_t expected) {
    constexpr std::size_t step = 1 << 16;
    ByteBuffer buffer;
    buffer.reserve(expected + step);
    while (true) {
        const std::size_t held = buffer.size();
        refuse_if_too_large(path, held);
        buffer.resize(held + step);
        const ssize_t got = ::read(file.get(), &buffer[held], step);
        if (got < 0 && errno != EINTR) fail(path, "read");
        buffer.resize(held + static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
        if (got == 0) return share(std::move(buffer));
    }
}

// Once a write meets a page of a mapped file that has not been read yet, Linux goes on a page at a time, at a third
// of the speed.
void map_ahead([[maybe_unused]] std::span<const iovec> parts) {
#ifdef MADV_POPULATE_READ
    constexpr std::size_t least_size = 64 << 10;
    const auto page = static_cast<std::size_t>(::getpagesize());
    const auto address = [](const iovec& part) { return reinterpret_cast<std::uintptr_t>(part.iov_base); };
    for (auto first = parts.begin(); first != parts.end();) {
        // A run of parts with no more than padding between them.
        auto last = std::adjacent_find(first, parts.end(), [&](const iovec& one, const iovec& next) {
            return address(next) - (address(one) + one.iov_len) >= page;
        });
        if (last == parts.end()) --last;
        const std::size_t into_page = address(*first) % page;
        const std::size_t size = into_page + address(*last) + last->iov_len - address(*first);
        if (size >= least_size)
            ::madvise(static_cast<std::uint8_t*>(first->iov_base) - into_page, size, MADV_POPULATE_READ);
        first = last + 1;
    }
#endif
}

bool write_all(int file, std::span<const Bytes> parts) {
    std::vector<iovec> pending;
    for (const Bytes part : parts) {
        if (!part.empty()) pending.push_back({const_cast<std::uint8_t*>(part.data()), part.size()});
    }
    map_ahead(pending);
    for (std::size_t next = 0; next < pending.size();) {
        const auto count = static_cast<int>(std::min<std::size_t>(pending.size() - next, IOV_MAX));
        const ssize_t written = ::writev(file, &pending[next], count);
        if (written < 0 && errno != EINTR) return false;
        for (auto rest = static_cast<std::size_t>(std::max<ssize_t>(written, 0)); rest > 0;) {
            iovec& part = pending[next];
            const std::size_t step = std::min(rest, part.iov_len);
            part = {static_cast<std::uint8_t*>(part.iov_base) + step, part.iov_len - step};
            rest -= step;
            if (part.iov_len == 0) ++next;
        }
    }
    return true;
}

// A link is followed, so that it is the file behind it that is replaced.
std::filesystem::path final_target(const std::string& path) {
    constexpr int most_links = 40;
    std::filesystem::path target = path;
    for (int link = 0; link < most_links; ++link) {
        std::error_code no_link;
        const std::filesystem::path behind = std::filesystem::read_symlink(target, no_link);
        if (no_link) return target;
        target = target.parent_path() / behind;
    }
    errno = ELOOP;
    fail(path, "write");
}

// Calls `create` with one temporary name after another until one is free, and returns what it does.
template <class Create>
int create_beside(const std::filesystem::path& target, std::string& temporary, Create create) {
    for (int attempt = 0;; ++attempt) {
        temporary = target.parent_path() / fmt::format(".cleave-{}-{}.tmp", ::getpid(), attempt);
        const int result = create(temporary.c_str());
        if (result >= 0 || errno != EEXIST) return result;
    }
}

[[noreturn]] void abandon(const std::string& temporary, const std::string& path) {
    const int cause = errno;
    ::unlink(temporary.c_str());
    errno = cause;
    fail(path, "write");
}

std::string path_of_handle(int handle) {
    return fmt::format("/proc/self/fd/{}", handle);
}

}  // namespace

void read_files_as_copies() {
    may_map_files = false;
}

SharedBytes read_file(const std::string& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (file.get() < 0 || ::fstat(file.get(), &status) != 0) fail(path, "read");
    if (S_ISCHR(status.st_mode)) throw Error({.file = path}, "is a device, not a file");
    const auto size = static_cast<std::size_t>(status.st_size);
    refuse_if_too_large(path, size);
    const bool maps = may_map_files && S_ISREG(status.st_mode);
    void* start = maps ? ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0) : MAP_FAILED;
    if (start == MAP_FAILED) return read_stream(file, path, size);
    return {{static_cast<const std::uint8_t*>(start), size}, {start, [size](void* map) { ::munmap(map, size); }}};
}

void write_file(const std::string& path, std::span<const Bytes> parts) {
    if (const std::unique_ptr<DraftFile> draft = DraftFile::open(path)) {
        draft->append(parts);
        draft->publish({});
        return;
    }
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // A device or a pipe must be written into, not replaced.
        const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (stream.get() < 0 || !write_all(stream.get(), parts)) fail(path, "write");
        return;
    }
    if (exists && ::access(path.c_str(), W_OK) != 0) fail(path, "write");

    const std::filesystem::path target = final_target(path);
    std::string temporary;
    Descriptor file(create_beside(target, temporary, [](const char* name) {
        return ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }));
    if (file.get() < 0) fail(path, "write");
    if (exists) ::fchmod(file.get(), old.st_mode & 0777);
    if (write_all(file.get(), parts) && file.close() && ::rename(temporary.c_str(), target.c_str()) == 0) return;
    abandon(temporary, path);
}

std::unique_ptr<DraftFile> DraftFile::open([[maybe_unused]] const std::string& path) {
#ifdef O_TMPFILE
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists ? !S_ISREG(old.st_mode) || ::access(path.c_str(), W_OK) != 0 : errno != ENOENT) return nullptr;
    const int handle = ::open((final_target(path).parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    if (handle < 0) return nullptr;
    std::unique_ptr<DraftFile> draft(new DraftFile(path, handle));
    draft->replaces_ = exists;
    if (exists) ::fchmod(handle, old.st_mode & 0777);
    if (::access(path_of_handle(handle).c_str(), F_OK) == 0) return draft;
#endif
    return nullptr;
}

DraftFile::~DraftFile() {
    if (handle_ >= 0) ::close(handle_);
}

void DraftFile::append(std::span<const Bytes> parts) {
    if (!write_all(handle_, parts)) fail(path_, "write");
    for (const Bytes part : parts) size_ += part.size();
#ifdef SYNC_FILE_RANGE_WRITE
    // A file system sends a file to the disk before it lets it replace another. Begun now, that is not left to the end.
    constexpr std::uint64_t step = 2 << 20;
    if (const std::uint64_t ready = size_ / step * step; replaces_ && ready > sent_to_disk_) {
        ::sync_file_range(handle_, static_cast<off_t>(sent_to_disk_), static_cast<off_t>(ready - sent_to_disk_),
                          SYNC_FILE_RANGE_WRITE);
        sent_to_disk_ = ready;
    }
#endif
}

void DraftFile::publish(Bytes header) {
    Descriptor file(std::exchange(handle_, -1));
    const std::filesystem::path target = final_target(path_);
    const auto link = [&](const char* name) {
        return ::linkat(AT_FDCWD, path_of_handle(file.get()).c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    };
    std::string temporary;
    if (::lseek(file.get(), 0, SEEK_SET) != 0 || !write_all(file.get(), {&header, 1}) ||
        create_beside(target, temporary, link) != 0) {
        fail(path_, "write");
    }
    if (!file.close() || ::rename(temporary.c_str(), target.c_str()) != 0) abandon(temporary, path_);
}

}  // namespace cleave
