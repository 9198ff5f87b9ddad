// A map's errors and renderer tricks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cleave/art.hpp"

namespace cleave::inline v1 {

// The engine whose limits and specials a map must keep to.
enum class Target { any, vanilla, limit_removing, boom, zdoom };

struct CheckOptions {
    Target target = Target::any;
    bool pedantic = false;  // also matters of taste, such as unused textures
    bool views = false;     // also search every view for halls of mirrors and overflows, which is slow
};

struct Finding {
    enum class Kind { error, warning, trick };

    Kind kind = Kind::error;
    std::string code{};         // such as "stuck-thing"; a code keeps its meaning, and more may come
    std::string message{};      // for a person
    std::optional<Point> at{};  // none if it is about the whole map
    std::vector<Index> vertices{}, lines{}, sides{}, sectors{}, things{};
};

// Errors first. A map from a tile set is checked as its own game would play it, and the art and options do not count.
std::vector<Finding> check(const Map& map, const Art& art, const CheckOptions& options = {},
                           const Control& control = {});

}  // namespace cleave::inline v1
