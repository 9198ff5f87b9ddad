// The flags of `cleave mesh` that say what a model holds and how it is arranged.
#pragma once

#include "command_line.hpp"
#include "mesh/scene_options.hpp"

namespace cleave::detail::cli {

struct SceneFlags {
    SceneOptions plain{.things = ThingStyle::sprites};  // those that need no translating
    bool omits_camera = false, power_of_two = false;
    unsigned max_side = 0, max_aspect = 0;
    std::vector<std::string> texture_lists;

    [[nodiscard]] SceneOptions options() const;
};

void declare_scene(Flags& flags, SceneFlags& scene);

}  // namespace cleave::detail::cli
