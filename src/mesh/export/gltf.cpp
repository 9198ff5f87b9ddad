#include "mesh/export/gltf.hpp"

#include "mesh/export/gltf_document.hpp"
#include "mesh/export/model_files.hpp"

namespace cleave::detail::inline mesh {

std::size_t write_gltf(const Scene& scene, const Destination& destination) {
    ModelFiles files(destination);
    const GltfLinks links{files.beside("bin"), [&](const Texture& texture) { return files.picture(texture); }};
    const GltfDocument document = gltf_document(scene, links);
    if (document.buffer_size > 0) files.add(links.buffer, document.buffer);
    return files.write(as_bytes(document.json));
}

}  // namespace cleave::detail::inline mesh
