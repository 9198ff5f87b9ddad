#include "platform/signals.hpp"

#include <windows.h>

namespace cleave::detail::inline platform {
namespace {

void (*note_interrupt)(int number) = nullptr;

// For Ctrl+C, Ctrl+Break and the closing of the console, on a thread of its own. After the last, Windows would end the
// process as soon as this returned.
BOOL WINAPI on_console_event(DWORD /*event*/) {
    note_interrupt(1);
    Sleep(INFINITE);
    return TRUE;
}

}  // namespace

void catch_interrupts(void (*note)(int number)) {
    note_interrupt = note;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void end_by_interrupt(int /*number*/) {
    TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
}

}  // namespace cleave::detail::inline platform
