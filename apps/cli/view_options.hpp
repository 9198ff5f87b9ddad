// The flags of `cleave view`, which cleave-view reads.
#pragma once

#include <string>

#include "render_options.hpp"

namespace cleave::detail::cli {

struct ViewOptions {
    RenderOptions render;  // the input, the art and the shot
    std::string screenshot;
    bool is_filtered = false, flies = false, is_fullscreen = false;
};

Command make_view_command(const std::function<int(const ViewOptions&)>& run);

}  // namespace cleave::detail::cli
