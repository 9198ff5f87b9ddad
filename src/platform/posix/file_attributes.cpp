#include "platform/posix/file_attributes.hpp"

#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include <cstring>
#include <vector>

namespace cleave::detail::inline platform {
namespace {

void copy_extended_attributes([[maybe_unused]] const std::string& path, [[maybe_unused]] int file) {
#ifdef __linux__
    // The new file has its folder's default ACL, which the old one may have been rid of.
    ::fremovexattr(file, "system.posix_acl_access");
    if (::listxattr(path.c_str(), nullptr, 0) <= 0) return;
    std::vector<char> names(XATTR_LIST_MAX), value(XATTR_SIZE_MAX);
    const ssize_t length = ::listxattr(path.c_str(), names.data(), names.size());
    for (const char* name = names.data(); name - names.data() < length; name += std::strlen(name) + 1) {
        const ssize_t size = ::getxattr(path.c_str(), name, value.data(), value.size());
        if (size >= 0) ::fsetxattr(file, name, value.data(), static_cast<std::size_t>(size), 0);
    }
#endif
}

}  // namespace

bool copy_file_attributes(const std::string& path, int file) {
    struct stat old {};
    if (::stat(path.c_str(), &old) != 0) return true;
    // A user who may not give a file away may still choose among their own groups.
    [[maybe_unused]] const bool has_group = ::fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
    copy_extended_attributes(path, file);
    ::fchmod(file, old.st_mode & 0777);
    return ::fchown(file, old.st_uid, old.st_gid) == 0;
}

}  // namespace cleave::detail::inline platform
