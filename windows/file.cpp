// base/file.hpp for Windows. It cannot replace a file that is mapped, so every input is read as a copy.
#include "base/file.hpp"

#include <fmt/core.h>
#include <windows.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "base/draft_file.hpp"
#include "base/file_common.hpp"

namespace cleave {
namespace {

namespace fs = std::filesystem;

// Null if the file could not be opened.
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

[[noreturn]] void fail(const std::string& path, const char* action, DWORD cause = GetLastError()) {
    std::error_code absent;
    const std::string reason =
        fs::is_directory(path, absent) ? "Is a directory" : std::system_category().message(static_cast<int>(cause));
    throw Error({.file = path}, fmt::format("cannot {}: {}", action, reason));
}

Handle open_handle(const fs::path& path, DWORD access, DWORD disposition) {
    constexpr DWORD with_anyone = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE file =
        CreateFileW(path.c_str(), access, with_anyone, nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
    return {file == INVALID_HANDLE_VALUE ? nullptr : file, CloseHandle};
}

bool write_all(const Handle& file, std::span<const Bytes> parts) {
    // A WAD has thousands of small parts, and each call costs more than copying one.
    constexpr std::size_t step = 1 << 20;
    ByteBuffer gathered;
    const auto flush = [&] {
        DWORD written = 0;
        const auto size = static_cast<DWORD>(gathered.size());
        const bool is_done =
            size == 0 || (WriteFile(file.get(), gathered.data(), size, &written, nullptr) && written == size);
        gathered.clear();
        return is_done;
    };
    for (const Bytes part : parts) {
        for (std::size_t at = 0; at < part.size(); at += step) {
            const Bytes piece = part.subspan(at, std::min(step, part.size() - at));
            gathered.insert(gathered.end(), piece.begin(), piece.end());
            if (gathered.size() >= step && !flush()) return false;
        }
    }
    return flush();
}

// A link is followed, so that it is the file behind it that is replaced.
fs::path final_target(const std::string& path, const Handle& old) {
    constexpr DWORD longest_path = 1 << 15;
    std::wstring name(longest_path, L'\0');
    name.resize(old ? GetFinalPathNameByHandleW(old.get(), name.data(), longest_path, FILE_NAME_NORMALIZED) : 0);
    return name.empty() ? fs::path(path) : fs::path(name);
}

}  // namespace

SharedBytes read_file(const std::string& path) {
    const Handle file = open_handle(path, GENERIC_READ, OPEN_EXISTING);
    if (!file) fail(path, "read");
    if (GetFileType(file.get()) != FILE_TYPE_DISK) throw Error({.file = path}, "is a device, not a file");
    LARGE_INTEGER size{};
    if (!GetFileSizeEx(file.get(), &size)) fail(path, "read");
    refuse_if_too_large(path, static_cast<std::uint64_t>(size.QuadPart));
    ByteBuffer buffer(size.LowPart);
    DWORD got = 0;
    if (!buffer.empty() && !ReadFile(file.get(), buffer.data(), size.LowPart, &got, nullptr)) fail(path, "read");
    buffer.resize(got);
    return share(std::move(buffer));
}

void write_file(const std::string& path, std::span<const Bytes> parts) {
    Handle file = open_handle(path, GENERIC_WRITE, OPEN_EXISTING);
    if (!file && GetLastError() != ERROR_FILE_NOT_FOUND) fail(path, "write");
    if (file && GetFileType(file.get()) != FILE_TYPE_DISK) {
        // A device or a pipe must be written into, not replaced.
        if (!write_all(file, parts)) fail(path, "write");
        return;
    }
    const fs::path target = final_target(path, file);
    file.reset();

    fs::path temporary = target;
    for (int attempt = 0; !file; ++attempt) {
        temporary.replace_filename(fmt::format(".cleave-{}-{}.tmp", GetCurrentProcessId(), attempt));
        file = open_handle(temporary, GENERIC_WRITE, CREATE_NEW);
        if (!file && GetLastError() != ERROR_FILE_EXISTS) fail(path, "write");
    }
    if (write_all(file, parts) && CloseHandle(file.release()) &&
        MoveFileExW(temporary.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING)) {
        return;
    }
    const DWORD cause = GetLastError();
    file.reset();
    DeleteFileW(temporary.c_str());
    fail(path, "write", cause);
}

// Windows has no files without names, so there is never a draft to call the rest on.
std::unique_ptr<DraftFile> DraftFile::open(const std::string& /*path*/) {
    return nullptr;
}
DraftFile::~DraftFile() = default;
void DraftFile::append(std::span<const Bytes> /*parts*/) {}
void DraftFile::publish(Bytes /*header*/) {}

}  // namespace cleave
