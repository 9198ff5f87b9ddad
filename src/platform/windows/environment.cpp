#include "platform/environment.hpp"

#include "platform/windows/handles.hpp"
#include "platform/windows/utf16.hpp"

namespace cleave::detail::inline platform {

std::string environment_variable(const char* name) {
    const std::wstring wide = to_utf16(name);
    return from_utf16(
        text_of_call([&](wchar_t* room, DWORD size) { return GetEnvironmentVariableW(wide.c_str(), room, size); }));
}

std::string registry_text(RegistryRoot root, const std::string& key, const std::string& value) {
    HKEY opened = nullptr;
    if (RegOpenKeyExW(root == RegistryRoot::user ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE, to_utf16(key).c_str(), 0,
                      KEY_QUERY_VALUE | KEY_WOW64_32KEY, &opened) != ERROR_SUCCESS)
        return "";
    constexpr DWORD longest_path = 1 << 15;
    std::wstring text(longest_path, L'\0');
    DWORD size = longest_path * sizeof(wchar_t);
    const LSTATUS status =
        RegGetValueW(opened, nullptr, to_utf16(value).c_str(), RRF_RT_REG_SZ, nullptr, text.data(), &size);
    RegCloseKey(opened);
    return status == ERROR_SUCCESS ? from_utf16(text.c_str()) : "";
}

}  // namespace cleave::detail::inline platform
