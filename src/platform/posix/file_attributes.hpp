#pragma once

#include <string>

namespace cleave::detail::inline platform {

// Gives an open file the owner, group, permissions, ACL and other extended attributes of the one at `path`, as far as
// the user may. Returns whether it has that owner and group.
bool copy_file_attributes(const std::string& path, int file);

}  // namespace cleave::detail::inline platform
