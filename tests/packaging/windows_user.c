// Does for windows_behaviour.py what an editor, a shell or Explorer would.
#include <windows.h>

#include <shlobj.h>
#include <stdio.h>
#include <string.h>

static int run(char* line, DWORD flags) {
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION started;
    DWORD status = 0;
    if (!CreateProcessA(NULL, line, NULL, NULL, FALSE, flags, NULL, NULL, &start, &started)) return 100;
    WaitForSingleObject(started.hProcess, INFINITE);
    GetExitCodeProcess(started.hProcess, &status);
    return status == CONTROL_C_EXIT ? 130 : (int)status;
}

// Until its input ends.
static int hold(const char* path, const char* sharing) {
    const DWORD share = (strchr(sharing, 'r') ? FILE_SHARE_READ : 0) | (strchr(sharing, 'w') ? FILE_SHARE_WRITE : 0);
    // cleave may be in the midst of one read.
    for (int tries = 0;
         CreateFileA(path, GENERIC_READ | GENERIC_WRITE, share, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE;
         ++tries) {
        if (tries == 10) return 100;
        Sleep(20);
    }
    puts("held");
    fflush(stdout);
    getchar();
    return 0;
}

// Until its input ends. Wine would otherwise close its desktop between two programs, perhaps as the second starts.
static int keep_desktop(void) {
    puts(GetDesktopWindow() ? "ready" : "no desktop");
    fflush(stdout);
    getchar();
    return 0;
}

static BOOL WINAPI go_on(DWORD event) {
    return event == CTRL_C_EVENT;
}

// Fails if the command leaves the console otherwise than it found it.
static int shell(char* line) {
    const HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    const UINT code_page = GetConsoleOutputCP();
    DWORD before = 0, after = 0;
    SetConsoleCtrlHandler(go_on, TRUE);
    if (!GetConsoleMode(console, &before)) return 100;
    const int status = run(line, 0);
    GetConsoleMode(console, &after);
    return before == after && code_page == GetConsoleOutputCP() ? status : 101;
}

static HWND wait_for_window(const char* class_name) {
    HWND window = NULL;
    for (int tries = 0; tries < 3000 && !((window = FindWindowA(class_name, NULL)) && IsWindowVisible(window)); ++tries)
        Sleep(20);
    return window;
}

static int dismiss_box(void) {
    const HWND box = wait_for_window("#32770");
    for (HWND part = GetWindow(box, GW_CHILD); part; part = GetWindow(part, GW_HWNDNEXT)) {
        char text[1024] = "";
        SendMessageA(part, WM_GETTEXT, sizeof text, (LPARAM)text);
        puts(text);
        if (strcmp(text, "OK") == 0) PostMessageA(box, WM_COMMAND, (WPARAM)GetDlgCtrlID(part), (LPARAM)part);
    }
    return box ? 0 : 100;
}

// Wine does not carry a drop's list of files from one process to another, so it is put there.
static int drop(const char* path) {
    struct {
        DROPFILES head;
        char names[MAX_PATH + 2];
    } files = {.head = {.pFiles = sizeof(DROPFILES)}};
    GetFullPathNameA(path, MAX_PATH, files.names, NULL);
    const HWND window = wait_for_window("SDL_app");
    DWORD id = 0;
    GetWindowThreadProcessId(window, &id);
    const HANDLE viewer = OpenProcess(PROCESS_VM_OPERATION | PROCESS_VM_WRITE, FALSE, id);
    void* const there = VirtualAllocEx(viewer, NULL, sizeof files, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    if (!WriteProcessMemory(viewer, there, &files, sizeof files, NULL)) return 100;
    return PostMessageA(window, WM_DROPFILES, (WPARAM)there, 0) ? 0 : 100;
}

int main(int argc, char** argv) {
    const char* const verb = argc > 1 ? argv[1] : "";
    if (argc == 4 && strcmp(verb, "hold") == 0) return hold(argv[2], argv[3]);
    if (argc == 3 && strcmp(verb, "shell") == 0) return shell(argv[2]);
    if (argc == 3 && strcmp(verb, "drop") == 0) return drop(argv[2]);
    if (argc == 3 && strcmp(verb, "explorer") == 0) {
        FreeConsole();
        return run(argv[2], DETACHED_PROCESS);
    }
    if (strcmp(verb, "log-in") == 0) return keep_desktop();
    if (strcmp(verb, "dismiss") == 0) return dismiss_box();
    if (strcmp(verb, "close") == 0) return PostMessageA(wait_for_window("SDL_app"), WM_CLOSE, 0, 0) ? 0 : 100;
    return 100;
}
