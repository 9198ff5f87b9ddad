// The user's settings of the system, in UTF-8. Each is empty if it is not set.
#pragma once

#include <cstdint>
#include <string>

namespace cleave::detail::inline platform {

std::string environment_variable(const char* name);

enum class RegistryRoot : std::uint8_t { user, machine };

// From Windows' registry, as a 32-bit program sees it, since installers are such.
std::string registry_text(RegistryRoot root, const std::string& key, const std::string& value);

}  // namespace cleave::detail::inline platform
