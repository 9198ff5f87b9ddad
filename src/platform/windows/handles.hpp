// What reading and writing files on Windows have in common.
#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <system_error>

#include "base/error.hpp"

namespace cleave::detail::inline platform {

// Null if the file could not be opened.
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

inline Handle open_handle(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    constexpr DWORD with_anyone = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE file =
        CreateFileW(path.c_str(), access, with_anyone, nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
    return {file == INVALID_HANDLE_VALUE ? nullptr : file, CloseHandle};
}

[[noreturn]] inline void fail(const std::string& path, const std::string& action, DWORD cause = GetLastError()) {
    std::error_code absent;
    const std::string reason = std::filesystem::is_directory(path, absent)
                                   ? "Is a directory"
                                   : std::system_category().message(static_cast<int>(cause));
    throw Error("cannot-" + action, {.file = path}, "cannot " + action + ": " + reason);
}

}  // namespace cleave::detail::inline platform
