#include "cli/view.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <vector>

namespace cleave::cli {
namespace {

// Empty if it is unknown.
std::filesystem::path own_folder(const char* called_as) {
    std::error_code unknown;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
    return (unknown ? std::filesystem::canonical(called_as, unknown) : program).parent_path();
}

}  // namespace

void become_viewer(std::span<char*> arguments) {
    std::string name = "cleave-view";
    std::vector<char*> passed = {name.data()};
    passed.insert(passed.end(), arguments.begin() + 2, arguments.end());
    passed.push_back(nullptr);
    const std::filesystem::path folder = own_folder(arguments.front());
    errno = ENOENT;
    if (!folder.empty()) ::execv((folder / name).string().c_str(), passed.data());
    if (errno == ENOENT) ::execvp(name.c_str(), passed.data());
    const int cause = errno;
    if (cause != ENOENT)
        throw std::runtime_error(fmt::format("cannot run {}: {}", name, std::generic_category().message(cause)));
    throw std::runtime_error(
        "the viewer is a program of its own, cleave-view, which is neither beside cleave nor on the PATH. "
        "It is built along with cleave once SDL2 is installed (libsdl2-dev on Debian)");
}

}  // namespace cleave::cli
