#include "base/error.hpp"

namespace cleave::detail::inline base {

std::string located(const Origin& at, const std::string& problem) {
    std::string message;
    for (const std::string* part : {&at.file, &at.map, &at.lump}) {
        if (!part->empty()) message.append(*part).append(": ");
    }
    return message + problem;
}

}  // namespace cleave::detail::inline base
