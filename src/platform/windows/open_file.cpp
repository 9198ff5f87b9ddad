#include "platform/open_file.hpp"

#include "platform/windows/handles.hpp"

namespace cleave::detail::inline platform {
namespace {

std::uint64_t from_halves(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

std::optional<FileStamp> stamp_of_handle(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts{};
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) return std::nullopt;
    const FILETIME written = facts.ftLastWriteTime;
    return FileStamp{.id = {facts.dwVolumeSerialNumber, from_halves(facts.nFileIndexHigh, facts.nFileIndexLow)},
                     .size = from_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
                     .modified = static_cast<std::int64_t>(from_halves(written.dwHighDateTime, written.dwLowDateTime))};
}

}  // namespace

std::optional<FileStamp> file_stamp(const std::string& path) {
    const Handle file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    return file ? stamp_of_handle(file.get()) : std::nullopt;
}

OpenFile::OpenFile(std::string path) : path_(std::move(path)) {
    Handle file = open_handle(path_, GENERIC_READ, OPEN_EXISTING);
    if (!file) fail(path_, "read");
    if (!stamp_of_handle(file.get())) throw Error({.file = path_}, "is a device, not a file");
    handle_ = reinterpret_cast<std::intptr_t>(file.release());
}

OpenFile::~OpenFile() {
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

std::optional<FileStamp> OpenFile::stamp() const {
    return stamp_of_handle(reinterpret_cast<HANDLE>(handle_));
}

std::size_t OpenFile::read(std::span<std::uint8_t> room, std::uint64_t offset) const {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD got = 0;
    if (!ReadFile(reinterpret_cast<HANDLE>(handle_), room.data(), static_cast<DWORD>(room.size()), &got, &place) &&
        GetLastError() != ERROR_HANDLE_EOF) {
        fail(path_, "read");
    }
    return got;
}

}  // namespace cleave::detail::inline platform
