// Inside the programs all text is UTF-8. The linker's --wrap sends the call of `main` here to make it so.
#include <windows.h>

#include <span>
#include <string>
#include <vector>

#include "platform/windows/utf16.hpp"

extern "C" int __real_main(int argc, char** argv);

// The arguments that Windows hands to `main` have lost whatever the system's code page lacks.
extern "C" int __wrap_main() {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (const wchar_t* word : std::span(wide, static_cast<std::size_t>(count)))
        words.push_back(cleave::detail::from_utf16(word));
    LocalFree(wide);
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    return __real_main(count, arguments.data());
}
