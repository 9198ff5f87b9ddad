// One program for each render pass, with FILTERED, SKY and HOLES defined as it needs.
// FOCAL_LENGTH, SKY_COLUMNS_PER_TURN and the macros of TexelStore are defined for all.
#pragma once

namespace cleave::detail::inline viewer {

constexpr const char* level_vertex_shader = R"(
layout(location = 0) in vec4 position;  // and how far to the viewer's right of it
layout(location = 1) in vec2 repeats;
layout(location = 2) in int first_texel;
layout(location = 3) in vec2 texels;
layout(location = 4) in vec4 colour;
layout(location = 5) in vec2 lighting;  // the COLORMAP row at infinite distance, and whether it is a flat

uniform mat4 projection;
uniform vec3 eye;
uniform vec2 ahead;

flat out vec4 tint;
flat out vec2 size;
flat out int first;
#ifdef SKY
out vec3 ray;
flat out vec2 spread;
#else
out vec2 uv;
flat out vec3 light;
#endif

void main() {
    vec3 relative = position.xyz - eye + vec3(ahead.y, -ahead.x, 0.0) * position.w;
    gl_Position = projection * vec4(relative, 1.0);
    tint = colour;
    size = texels;
    first = first_texel;
#ifdef SKY
    ray = relative;
    spread = repeats;
#else
    uv = repeats;
    // The engine lights planes in bands 16 deep, and a wall by no more than 23 rows.
    light = lighting.y > 0.0 ? vec3(lighting.x, 1.0 / 16.0, 80.0) : vec3(lighting.x, 16.0, 23.0);
#endif
}
)";

constexpr const char* level_fragment_shader = R"(
flat in vec4 tint;
flat in vec2 size;
flat in int first;
out vec4 pixel;

#ifdef FILTERED
uniform sampler2D filtered;
#else
uniform INDEX_STORE texel_store;
uniform COLOUR_STORE colormaps;

int texel_at(vec2 at) {
    vec2 texel = min(floor(fract(at) * size), size - 1.0);
    return int(FETCH(texel_store, first + int(texel.x * size.y + texel.y)).r);
}
#endif

#ifdef SKY
in vec3 ray;
flat in vec2 spread;
uniform vec2 ahead;
uniform vec2 sky;  // the row at the horizon, and how round the sky is

// The engine's sky has level rows on the screen. As the eye tilts they bend into a cylinder, which holds still as it
// turns. Above the top row the texture is mirrored, and fades into one colour.
void main() {
    float depth = mix(dot(ray.xy, ahead), length(ray.xy), sky.y);
    float row = sky.x - FOCAL_LENGTH * ray.z / max(depth, 0.001);
    vec2 at = vec2(atan(ray.y, ray.x) * (SKY_COLUMNS_PER_TURN / 6.2831853), abs(row)) * spread;
#ifdef FILTERED
    vec3 colour = textureLod(filtered, vec2(at.x, max(at.y, 0.5 / size.y)), 0.0).rgb;
#else
    vec3 colour = FETCH(colormaps, texel_at(at) & 255).rgb;
#endif
    float below = (row * spread.y - 1.0) * 2.0 - 1.0;
    pixel = vec4(mix(colour, tint.rgb, clamp(max(row / -48.0, below), 0.0, 1.0)), 1.0);
}
#else
in vec2 uv;
flat in vec3 light;  // the COLORMAP row at infinite distance, bands per unit of depth, and the most rows of brightening

void main() {
#ifdef FILTERED
    vec4 colour = texture(filtered, uv);
#ifdef HOLES
    if (colour.a < 0.5) discard;
#endif
    float row = clamp(light.x - min(1280.0 * gl_FragCoord.w, light.z), 0.0, 31.0);
    pixel = vec4(colour.rgb * (1.0 - row / 32.0), 1.0) * tint;
#else
    int texel = texel_at(uv);
#ifdef HOLES
    if (texel > 255) discard;
#endif
    float brightening = floor(min(1280.01 * light.y / (floor(light.y / gl_FragCoord.w) + 1.0), light.z));
    int row = int(clamp(light.x - brightening, 0.0, 31.0));
    pixel = vec4(FETCH(colormaps, row << 8 | texel & 255).rgb, 1.0) * tint;
#endif
}
#endif
)";

}  // namespace cleave::detail::inline viewer
