#include "platform/open_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.hpp"
#include "platform/pages.hpp"

namespace cleave::detail::inline platform {
namespace {

[[noreturn]] void fail_reading(const std::string& path) {
    throw Error("cannot-read", {.file = path}, "cannot read: " + std::generic_category().message(errno));
}

std::optional<FileStamp> stamp_in(const struct stat& status) {
    if (!S_ISREG(status.st_mode)) return std::nullopt;
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec;
#else
    const timespec modified = status.st_mtim;
#endif
    const auto nanoseconds = static_cast<std::uint64_t>(modified.tv_sec) * 1'000'000'000U;
    return FileStamp{.id = {static_cast<std::uint64_t>(status.st_dev), status.st_ino},
                     .size = static_cast<std::uint64_t>(status.st_size),
                     .modified = static_cast<std::int64_t>(nanoseconds + static_cast<std::uint64_t>(modified.tv_nsec))};
}

}  // namespace

std::optional<FileStamp> file_stamp(const std::string& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? stamp_in(status) : std::nullopt;
}

OpenFile::OpenFile(std::string path) : path_(std::move(path)), handle_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (handle_ < 0) fail_reading(path_);
    struct stat status {};
    ::fstat(static_cast<int>(handle_), &status);
    is_pipe_ = !S_ISREG(status.st_mode);
    if (!S_ISCHR(status.st_mode)) return;
    ::close(static_cast<int>(handle_));
    throw Error({.file = path_}, "is a device, not a file");
}

OpenFile::~OpenFile() {
    ::close(static_cast<int>(handle_));
}

std::optional<FileStamp> OpenFile::stamp() const {
    struct stat status {};
    if (::fstat(static_cast<int>(handle_), &status) != 0) fail_reading(path_);
    return stamp_in(status);
}

std::size_t OpenFile::read(std::span<std::uint8_t> room, std::uint64_t offset) const {
    const auto file = static_cast<int>(handle_);
    populate_pages(room);
    std::size_t filled = 0;
    while (filled < room.size()) {
        const std::span<std::uint8_t> rest = room.subspan(filled);
        const ssize_t got = is_pipe_ ? ::read(file, rest.data(), rest.size())
                                     : ::pread(file, rest.data(), rest.size(), static_cast<off_t>(offset + filled));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) fail_reading(path_);
        if (got > 0) filled += static_cast<std::size_t>(got);
    }
    return filled;
}

}  // namespace cleave::detail::inline platform
