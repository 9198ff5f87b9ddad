// Windows cannot put one program in another's place, so this one starts the viewer and waits.
#include "cli/view.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "platform/windows/handles.hpp"
#include "platform/windows/utf16.hpp"

namespace cleave::cli {
namespace {

// As CommandLineToArgvW will read it: backslashes count double only before a quote.
std::wstring in_quotes(std::wstring_view word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

// The viewer gets Ctrl+C too, and its end is this program's.
BOOL WINAPI leave_to_viewer(DWORD /*event*/) {
    return TRUE;
}

// Whoever ends this program means to end the viewer.
void end_with_this_program(HANDLE process) {
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, process);
}

}  // namespace

void become_viewer(std::span<char*> arguments) {
    const std::wstring own =
        detail::text_of_call([](wchar_t* room, DWORD size) { return GetModuleFileNameW(nullptr, room, size); });
    const std::wstring viewer = own.substr(0, own.rfind(L'\\') + 1) + L"cleave-view.exe";
    std::wstring line = in_quotes(viewer);
    for (const char* word : arguments.subspan(2)) line += L' ' + in_quotes(detail::to_utf16(word));

    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(viewer.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &started)) {
        const DWORD cause = GetLastError();
        throw std::runtime_error(
            cause == ERROR_FILE_NOT_FOUND
                ? "the viewer is a program of its own, cleave-view.exe, which is not beside cleave.exe"
                : "cannot run cleave-view.exe: " + detail::windows_error(cause).message());
    }
    SetConsoleCtrlHandler(leave_to_viewer, TRUE);
    end_with_this_program(started.hProcess);
    DWORD status = 0;
    WaitForSingleObject(started.hProcess, INFINITE);
    GetExitCodeProcess(started.hProcess, &status);
    std::exit(static_cast<int>(status));
}

}  // namespace cleave::cli
