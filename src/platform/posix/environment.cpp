#include "platform/environment.hpp"

#include <cstdlib>

namespace cleave::detail::inline platform {

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string registry_text(RegistryRoot /*root*/, const std::string& /*key*/, const std::string& /*value*/) {
    return "";
}

}  // namespace cleave::detail::inline platform
