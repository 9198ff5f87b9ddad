#include "mesh/export/glb.hpp"

#include <limits>

#include "base/error.hpp"
#include "mesh/export/gltf_document.hpp"

namespace cleave::detail::inline mesh {
namespace {

// All that comes before the binary data.
ByteBuffer head_of(const GltfDocument& document, const Origin& at) {
    constexpr std::size_t file_header_size = 12;
    constexpr std::size_t chunk_header_size = 8;
    constexpr std::uint32_t version = 2;
    const std::size_t size = file_header_size + chunk_header_size + document.json.size() +
                             (document.buffer_size > 0 ? chunk_header_size + document.buffer_size : 0);
    if (size > std::numeric_limits<std::uint32_t>::max()) throw Error(at, "a GLB cannot hold more than 4 GiB");
    ByteBuffer head;
    append(head, std::array{'g', 'l', 'T', 'F'});
    append(head, version);
    append(head, static_cast<std::uint32_t>(size));
    append(head, static_cast<std::uint32_t>(document.json.size()));
    append(head, std::array{'J', 'S', 'O', 'N'});
    append_bytes(head, as_bytes(document.json));
    if (document.buffer_size > 0) {
        append(head, static_cast<std::uint32_t>(document.buffer_size));
        append(head, std::array{'B', 'I', 'N', '\0'});
    }
    return head;
}

}  // namespace

ByteBuffer glb_bytes(const Scene& scene) {
    const GltfDocument document = gltf_document(scene);
    ByteBuffer bytes = head_of(document, {.map = scene.name});
    bytes.reserve(bytes.size() + document.buffer_size);
    for (const Bytes part : document.buffer) append_bytes(bytes, part);
    return bytes;
}

std::size_t write_glb(const Scene& scene, const Destination& destination) {
    GltfDocument document = gltf_document(scene);
    const ByteBuffer head = head_of(document, {.file = destination.path, .map = scene.name});
    document.buffer.emplace(document.buffer.begin(), head);
    write_output(destination, FileKind::other, document.buffer);
    return head.size() + document.buffer_size;
}

}  // namespace cleave::detail::inline mesh
