// The console belongs to the shell, and is left as it was however the program ends. Text goes to it as UTF-16, which
// needs no change of its code page, and its mode changes only for the length of one write.
#include "cli/terminal.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <mutex>
#include <string>

#include "platform/windows/utf16.hpp"

namespace cleave::cli {
namespace {

std::mutex mode_mutex;   // held while the console's mode is not its own
bool is_ending = false;  // after which it stays its own

HANDLE file_of(std::FILE* stream) {
    return _fileno(stream) < 0 ? nullptr : reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

// Null if the stream goes elsewhere. isatty would take NUL for a console.
HANDLE console_of(std::FILE* stream) {
    HANDLE handle = file_of(stream);
    // The viewer joins its console after the streams are made.
    if (GetFileType(handle) == FILE_TYPE_UNKNOWN)
        handle = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) ? handle : nullptr;
}

void write_to_console(HANDLE console, std::string_view text) {
    const std::wstring units = detail::to_utf16(text);
    DWORD written = 0;
    WriteConsoleW(console, units.data(), static_cast<DWORD>(units.size()), &written, nullptr);
}

// False, with nothing written, before Windows 10.
bool write_with_escapes(HANDLE console, std::string_view text) {
    const std::scoped_lock lock(mode_mutex);
    if (is_ending) return true;
    DWORD mode = 0;
    if (!GetConsoleMode(console, &mode) ||
        !SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        return false;
    write_to_console(console, text);
    SetConsoleMode(console, mode);
    return true;
}

// Lets a write finish before the next handler ends the program.
BOOL WINAPI before_interrupt(DWORD /*event*/) {
    const std::scoped_lock lock(mode_mutex);
    is_ending = true;
    return FALSE;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
    return console_of(stream) != nullptr;
}

bool obeys_escapes(std::FILE* stream) {
    const HANDLE console = console_of(stream);
    return console != nullptr && write_with_escapes(console, "");
}

bool is_connected(std::FILE* stream) {
    return is_terminal(stream) || GetFileType(file_of(stream)) != FILE_TYPE_UNKNOWN;
}

void write_text(std::FILE* stream, std::string_view text) {
    if (const HANDLE console = console_of(stream)) {
        if (text.find('\x1B') == std::string_view::npos || !write_with_escapes(console, text))
            write_to_console(console, text);
    } else if (is_connected(stream)) {
        std::fwrite(text.data(), 1, text.size(), stream);
        if (stream == stderr) std::fflush(stream);  // which Windows buffers, unless it is a console
    }
}

void prepare_streams() {
    if (file_of(stdout) != nullptr) _setmode(_fileno(stdout), _O_BINARY);
    // The last handler to be set is the first to be called.
    SetConsoleCtrlHandler(before_interrupt, TRUE);
}

void join_terminal() {
    AttachConsole(ATTACH_PARENT_PROCESS);
}

bool has_own_terminal() {
    DWORD only = 0, mode = 0;
    return GetConsoleWindow() != nullptr && GetConsoleProcessList(&only, 1) == 1 && is_terminal(stderr) &&
           GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

}  // namespace cleave::cli
