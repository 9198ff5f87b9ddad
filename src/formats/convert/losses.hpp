#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cleave::detail::inline formats {

// One kind of change that a conversion had to make.
struct Loss {
    std::string what;     // "rounded fractions"
    std::string noun;     // "vertex"
    std::string example;  // "vertex 12 (x 0.5)"
    std::uint32_t count = 0;
    std::vector<std::uint32_t> items;  // their numbers
};

// "rounded fractions: 3 vertices, such as vertex 12 (x 0.5)".
std::string describe(const Loss& loss);

struct Losses {
    std::vector<Loss> kinds;  // in the order of their first case

    // An item counts once for each kind, however many of its fields are added in a row.
    void add(std::string_view what, std::string_view noun, std::uint32_t item, std::string_view detail);
};

}  // namespace cleave::detail::inline formats
