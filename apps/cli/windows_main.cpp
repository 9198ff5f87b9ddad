// Inside the programs all text is UTF-8. The linker's --wrap=main starts them here to make it so.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <span>
#include <string>
#include <vector>

namespace {

std::string from_utf16(std::wstring_view text) {
    constexpr std::size_t most_bytes_a_unit = 3;
    std::string bytes(most_bytes_a_unit * text.size(), '\0');
    const int size = WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                         static_cast<int>(bytes.size()), nullptr, nullptr);
    bytes.resize(static_cast<std::size_t>(size));
    return bytes;
}

}  // namespace

extern "C" int __real_main(int argc, char** argv);

// The arguments that Windows hands to `main` have lost whatever the system's code page lacks.
extern "C" int __wrap_main() {
    _setmode(_fileno(stdout), _O_BINARY);
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (const wchar_t* word : std::span(wide, static_cast<std::size_t>(count))) words.push_back(from_utf16(word));
    LocalFree(wide);
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const UINT shell_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = __real_main(count, arguments.data());
    std::fflush(nullptr);
    SetConsoleOutputCP(shell_code_page);
    return status;
}
