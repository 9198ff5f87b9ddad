// The kinds of file that a model can be. Each goes by its extension.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "commands/run/run.hpp"
#include "mesh/export/glb.hpp"
#include "mesh/export/gltf.hpp"
#include "mesh/export/obj.hpp"
#include "print/stl.hpp"
#include "print/three_mf.hpp"

namespace cleave::detail::inline commands {

struct ModelFormat {
    std::string_view extension;
    std::size_t (*write)(const Scene&, const Destination&) = nullptr;  // null for a solid
    std::string_view companions;

    [[nodiscard]] bool is_solid() const { return write == nullptr; }
};

// In the order of MeshCommand::Format.
inline constexpr auto model_formats = std::to_array<ModelFormat>({{".glb", write_glb},
                                                                  {".gltf", write_gltf, " with its .bin and textures"},
                                                                  {".obj", write_obj, " with its .mtl and textures"},
                                                                  {".stl"},
                                                                  {".3mf"}});

// Null if the name has none of them.
inline const ModelFormat* model_format_of(std::string_view name) {
    const auto found = std::ranges::find_if(
        model_formats, [&](const ModelFormat& format) { return has_extension(name, format.extension); });
    return found != model_formats.end() ? &*found : nullptr;
}

// `name` ends in .stl or .3mf.
inline ByteBuffer solid_file(const Solid& solid, std::string_view name, const std::string& title) {
    return has_extension(name, ".stl") ? stl_bytes(solid) : three_mf_bytes(solid, title);
}

}  // namespace cleave::detail::inline commands
