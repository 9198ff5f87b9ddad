#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "art_options.hpp"
#include "common_options.hpp"
#include "render/renderer.hpp"

namespace cleave::detail::cli {

struct RenderOptions {
    enum class Things : std::uint8_t { all, no_monsters, none };

    CommonOptions common;
    ArtOptions art;
    std::string output;
    std::string at, size = "1280x800", field = "90", pitch = "0", eye, unclaimed;
    Things things = Things::all;
    Paint paint = Paint::textures;
    unsigned skill = 3, steps = 0, timed_frames = 0;
    bool stored_nodes = false, stretch = false;
};

void declare_render(Flags& flags, RenderOptions& options);
// Those of its flags that the viewer has too.
void declare_shot(Flags& flags, RenderOptions& options);

// What the flags that are text mean.
struct Shot {
    View view;  // without its z
    ScreenSize size;
    std::optional<double> eye_height;
    std::optional<Rgba> unclaimed;
    StageOptions stage;
};

// Throws an Error that names the flag at fault.
Shot parse_shot(const RenderOptions& options);

void warn_of_idle_shot_flags(const RenderOptions& options);

// From --at, or else from the start. It warns if that is nowhere in the level.
View view_of(const Stage& stage, const RenderOptions& options, const Shot& shot);

// Prints a warning for each feature of the level that the picture and the counts leave out.
void warn_of_undrawn(const Stage& stage);

}  // namespace cleave::detail::cli
