#include "view.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <vector>

#include "base/error.hpp"
#include "view_options.hpp"

namespace cleave::detail::cli {
namespace {

// Empty if it cannot be told.
std::filesystem::path own_folder(const char* called_as) {
    std::error_code unknown;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
    return (unknown ? std::filesystem::canonical(called_as, unknown) : program).parent_path();
}

[[noreturn]] void become_viewer(std::span<char*> arguments) {
    std::string name = "cleave-view";
    std::vector<char*> passed = {name.data()};
    passed.insert(passed.end(), arguments.begin() + 2, arguments.end());
    passed.push_back(nullptr);
    const std::filesystem::path folder = own_folder(arguments.front());
    errno = ENOENT;
    if (!folder.empty()) ::execv((folder / name).c_str(), passed.data());
    if (errno == ENOENT) ::execvp(name.c_str(), passed.data());
    const int cause = errno;
    if (cause != ENOENT) throw Error(fmt::format("cannot run {}: {}", name, std::generic_category().message(cause)));
    throw Error(
        "the viewer is a program of its own, cleave-view, which is neither beside cleave nor on the PATH. "
        "It is built along with cleave once SDL2 is installed (libsdl2-dev on Debian)");
}

}  // namespace

Command view_command(std::span<char*> arguments) {
    return make_view_command([arguments](const ViewOptions&) -> int { become_viewer(arguments); });
}

}  // namespace cleave::detail::cli
