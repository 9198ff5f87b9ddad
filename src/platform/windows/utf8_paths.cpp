// Makes std::filesystem read narrow text as UTF-8. The linker's --wrap sends the standard library's call here.
#include <windows.h>

#include <locale>

// This is std::codecvt<wchar_t, char>::do_in. Before GCC 12.3 a std::filesystem::path is read through it, as Latin-1,
// though it is written as UTF-8 (GCC bug 95048). The caller makes room for all of the text.
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, int& /*state*/, const char* from, const char* from_end, const char*& from_next, wchar_t* to,
    wchar_t* to_end, wchar_t*& to_next) {
    to_next = to + MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                       static_cast<int>(to_end - to));
    from_next = to_next == to ? from : from_end;
    return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}
