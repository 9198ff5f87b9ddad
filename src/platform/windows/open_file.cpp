// A file that is open, however it is shared, keeps most editors from saving it. So it is opened anew for each read, and
// its reader learns from the stamp whether it is still the same.
#include "platform/open_file.hpp"

#include "platform/file_snapshot.hpp"
#include "platform/windows/handles.hpp"

namespace cleave::detail::inline platform {
namespace {

// What stands for a handle here. It is whole, so the current folder may change.
const SystemPath& place_of(std::intptr_t handle) {
    return *reinterpret_cast<const SystemPath*>(handle);
}

std::optional<FileStamp> stamp_at(const SystemPath& path) {
    if (path.is_device()) return std::nullopt;
    const Handle file = open_handle(path);
    return file ? stamp_of_handle(file.get()) : std::nullopt;
}

// Not with an Error, for by now a stage may be reading one texture, and would go on without it.
[[noreturn]] void fail_to_go_on(const std::string& path) {
    const DWORD cause = GetLastError();
    FileChanged change(path);
    if (cause != ERROR_FILE_NOT_FOUND) change.error = file_error(path, "read", cause);
    throw change;
}

}  // namespace

std::optional<FileStamp> file_stamp(const std::string& path) {
    return stamp_at(SystemPath(path));
}

OpenFile::OpenFile(std::string path) : path_(std::move(path)) {
    auto place = std::make_unique<SystemPath>(path_);
    if (place->is_device()) throw Error({.file = path_}, "is a device, not a file");
    const Handle file = open_when_free(*place, GENERIC_READ);
    if (!file) fail_to("read", path_);
    if (!stamp_of_handle(file.get())) throw Error({.file = path_}, "is a device, not a file");
    handle_ = reinterpret_cast<std::intptr_t>(place.release());
}

OpenFile::~OpenFile() {
    delete &place_of(handle_);
}

std::optional<FileStamp> OpenFile::stamp() const {
    const std::optional<FileStamp> stamp = stamp_at(place_of(handle_));
    if (!stamp) throw FileChanged(path_);
    return stamp;
}

std::size_t OpenFile::read(std::span<std::uint8_t> room, std::uint64_t offset) const {
    const Handle file = open_when_free(place_of(handle_), GENERIC_READ);
    if (!file) fail_to_go_on(path_);
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD got = 0;
    if (!ReadFile(file.get(), room.data(), static_cast<DWORD>(room.size()), &got, &place) &&
        GetLastError() != ERROR_HANDLE_EOF)
        fail_to_go_on(path_);
    return got;
}

}  // namespace cleave::detail::inline platform
