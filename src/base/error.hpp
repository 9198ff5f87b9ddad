#pragma once

#include <stdexcept>
#include <string>

namespace cleave::detail::inline base {

// Where a piece of input came from. Empty parts are left out of messages.
struct Origin {
    std::string file, map, lump;

    [[nodiscard]] Origin in_lump(std::string name) const { return {file, map, std::move(name)}; }
};

// For example "castle.wad: MAP07: LINEDEFS: line 12 names vertex 900 of 512".
std::string located(const Origin& at, const std::string& problem);

// Anything that the user can mend: bad input, a wish that cannot be met, a file that cannot be written.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& problem) : std::runtime_error(problem) {}
    Error(const Origin& at, const std::string& problem) : std::runtime_error(located(at, problem)) {}
};

}  // namespace cleave::detail::inline base
