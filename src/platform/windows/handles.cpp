#include "platform/windows/handles.hpp"

#include <fmt/core.h>

#include <array>

#include "platform/disk.hpp"
#include "platform/windows/utf16.hpp"

namespace cleave::detail::inline platform {
namespace {

constexpr std::wstring_view long_prefix = LR"(\\?\)", long_share_prefix = LR"(\\?\UNC\)";

// After a prefix of four letters.
bool has_drive(std::wstring_view path) {
    return path.size() > 6 && path.substr(5, 2) == LR"(:\)";
}

std::uint64_t from_halves(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

// Only NTFS promises an index that is a file's own, and stays so once it is closed. Elsewhere its real path must serve.
FileId id_of(HANDLE file, const BY_HANDLE_FILE_INFORMATION& facts) {
    std::array<wchar_t, MAX_PATH + 1> system{};
    GetVolumeInformationByHandleW(file, nullptr, 0, nullptr, nullptr, nullptr, system.data(), MAX_PATH + 1);
    const std::optional<SystemPath> real =
        std::wstring_view(system.data()) == L"NTFS" ? std::nullopt : SystemPath::of_handle(file);
    return {facts.dwVolumeSerialNumber, real ? std::hash<std::string>{}(name_key(real->plain()))
                                             : from_halves(facts.nFileIndexHigh, facts.nFileIndexLow)};
}

// The standard library's gives its messages in the system's code page.
class WindowsErrors : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "windows"; }

    [[nodiscard]] std::string message(int number) const override {
        const auto cause = static_cast<DWORD>(number);
        if (cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND) return "No such file or directory";
        if (is_sharing_failure(cause))
            return "another program, such as an editor, has it open; close it there, and try again";
        // A backslash makes the quote after it part of the name.
        if (cause == ERROR_INVALID_NAME)
            return R"(a name is too long, or holds one of <>:"|?*. In quotes, end a folder in / and not in \)";
        std::wstring text(1024, L'\0');
        constexpr DWORD on_one_line =
            FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
        text.resize(FormatMessageW(on_one_line, nullptr, cause, 0, text.data(), 1024, nullptr));
        text.erase(text.find_last_not_of(L". \r\n") + 1);
        return text.empty() ? fmt::format("Windows' code {}", cause) : from_utf16(text);
    }
};

}  // namespace

SystemPath::SystemPath(const std::string& path) {
    // Windows takes what follows the prefix as it stands, so this must see to slashes, dots and the current folder.
    const std::wstring given = to_utf16(path);
    text_ =
        text_of_call([&](wchar_t* room, DWORD size) { return GetFullPathNameW(given.c_str(), size, room, nullptr); });
    if (text_.empty() || text_.starts_with(long_prefix) || (is_device() && !has_drive(text_))) return;
    if (is_device()) {
        text_.replace(0, long_prefix.size(), long_prefix);
    } else if (text_.starts_with(LR"(\\)")) {
        text_.replace(0, 2, long_share_prefix);
    } else {
        text_.insert(0, long_prefix);
    }
}

std::optional<SystemPath> SystemPath::of_handle(HANDLE file) {
    SystemPath path;
    path.text_ = text_of_call(
        [&](wchar_t* room, DWORD size) { return GetFinalPathNameByHandleW(file, room, size, FILE_NAME_NORMALIZED); });
    if (!path.text_.starts_with(long_prefix)) return std::nullopt;
    return path;
}

std::string SystemPath::plain() const {
    if (text_.starts_with(long_share_prefix)) return from_utf16(LR"(\\)" + text_.substr(long_share_prefix.size()));
    return from_utf16(has_drive(text_) ? text_.substr(long_prefix.size()) : text_);
}

SystemPath SystemPath::sibling(const std::string& name) const {
    SystemPath path;
    path.text_ = text_.substr(0, text_.rfind(L'\\') + 1) + to_utf16(name);
    return path;
}

SystemPath SystemPath::child(const std::string& name) const {
    SystemPath path;
    path.text_ = text_ + (text_.ends_with(L'\\') ? L"" : L"\\") + to_utf16(name);
    return path;
}

Handle open_handle(const SystemPath& path, DWORD access, DWORD disposition) {
    constexpr DWORD with_anyone = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const DWORD flags = access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
    const HANDLE file = CreateFileW(path.c_str(), access, with_anyone, nullptr, disposition, flags, nullptr);
    return {file == INVALID_HANDLE_VALUE ? nullptr : file, CloseHandle};
}

std::optional<FileStamp> stamp_of_handle(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts{};
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts) ||
        (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
        return std::nullopt;
    const FILETIME written = facts.ftLastWriteTime;
    return FileStamp{.id = id_of(file, facts),
                     .size = from_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
                     .modified = static_cast<std::int64_t>(from_halves(written.dwHighDateTime, written.dwLowDateTime))};
}

bool is_sharing_failure(DWORD cause) {
    return cause == ERROR_SHARING_VIOLATION || cause == ERROR_LOCK_VIOLATION || cause == ERROR_USER_MAPPED_FILE ||
           cause == ERROR_UNABLE_TO_REMOVE_REPLACED;
}

bool wait_if_held(DWORD cause, int& waits) {
    constexpr int most_waits = 20, milliseconds = 25;
    if (!is_sharing_failure(cause) || waits++ >= most_waits) return false;
    Sleep(milliseconds);
    return true;
}

Handle open_when_free(const SystemPath& path, DWORD access) {
    for (int waits = 0;;) {
        Handle file = open_handle(path, access);
        if (file || !wait_if_held(GetLastError(), waits)) return file;
    }
}

std::error_code windows_error(DWORD cause) {
    static const WindowsErrors errors;
    return {static_cast<int>(cause), errors};
}

Error file_error(const std::string& path, const std::string& action, DWORD cause) {
    std::string reason = kind_at(path) == PathKind::folder ? "Is a directory" : windows_error(cause).message();
    if (SystemPath(path).is_device()) reason += "; Windows takes this name for that of a device";
    return {"cannot-" + action, {.file = path}, fmt::format("cannot {}: {}", action, reason)};
}

}  // namespace cleave::detail::inline platform
