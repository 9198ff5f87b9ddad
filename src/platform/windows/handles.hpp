// What the calls to Windows have in common.
#pragma once

#include <windows.h>

#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include "base/error.hpp"
#include "platform/open_file.hpp"

namespace cleave::detail::inline platform {

// From a call that returns the length of its text, or the room that it needs if that is more, or 0 if it fails.
template <class Call>
std::wstring text_of_call(Call call) {
    for (std::wstring text(MAX_PATH, L'\0');;) {
        const DWORD size = call(text.data(), static_cast<DWORD>(text.size()));
        const bool fits = size < text.size();
        text.resize(fits ? size : size + 1);
        if (fits) return text;
    }
}

// A path as every call must get it: whole, and after \\?\, which lifts the limit of 260 letters whatever the registry
// and the program's manifest say. A device, such as NUL, comes after \\.\ instead.
class SystemPath {
public:
    SystemPath() = default;
    explicit SystemPath(const std::string& path);
    // Of an open file, behind any links. Nothing if its driver cannot tell.
    static std::optional<SystemPath> of_handle(HANDLE file);

    [[nodiscard]] const wchar_t* c_str() const { return text_.c_str(); }
    [[nodiscard]] bool is_device() const { return text_.starts_with(LR"(\\.\)"); }
    // As a person would write it.
    [[nodiscard]] std::string plain() const;
    [[nodiscard]] SystemPath sibling(const std::string& name) const;
    [[nodiscard]] SystemPath child(const std::string& name) const;

private:
    std::wstring text_;
};

// Null if the file could not be opened.
using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

// Shared with anyone. With no access it may be a folder, and keeps no other program from opening it.
Handle open_handle(const SystemPath& path, DWORD access = 0, DWORD disposition = OPEN_EXISTING);

std::optional<FileStamp> stamp_of_handle(HANDLE file);

bool is_sharing_failure(DWORD cause);

// An editor holds a file for a moment as it saves, and so does a virus scanner after it. This pauses and returns true
// if that is the cause, until the pauses that `waits` counts make half a second.
bool wait_if_held(DWORD cause, int& waits);

// open_handle, with such waits.
Handle open_when_free(const SystemPath& path, DWORD access);

// Its message is UTF-8.
std::error_code windows_error(DWORD cause);

// `action` is "read" or "write".
Error file_error(const std::string& path, const std::string& action, DWORD cause);

[[noreturn]] inline void fail_to(const char* action, const std::string& path) {
    const DWORD cause = GetLastError();
    throw file_error(path, action, cause);
}

}  // namespace cleave::detail::inline platform
