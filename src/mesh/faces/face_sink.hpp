#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "mesh/build_scene.hpp"
#include "mesh/face_list.hpp"
#include "mesh/faces/face_nodes.hpp"

namespace cleave::detail::inline mesh {

// Collects triangles into one primitive for each object and material, and welds equal vertices.
class FaceSink {
public:
    FaceSink(const Level& level, const MeshOptions& options);
    // Appends each face to the list instead.
    FaceSink(const Level& level, const MeshOptions& options, FaceList& list);

    // Starts a face. If it returns false, the face is left out and must be given no vertices or triangles.
    [[nodiscard]] bool begin(const Face& face);
    // The index is valid until the next face begins.
    std::uint32_t vertex(const Corner& corner);
    // Anticlockwise from the front.
    void triangle(std::array<std::uint32_t, 3> vertices);
    // The same for many, by their corners' places among the vertices that were added from `first` on.
    void triangles(std::span<const std::uint32_t> corners, std::uint32_t first, bool is_reversed);

    // Only for a list. It can replace the faces of that wall part, which must be added next.
    void add_dynamic_wall(const Face& face, const std::array<Corner, 2>& ends, double scale_y,
                          const MovingWall& bounds);

    // The first nodes of a scene.
    [[nodiscard]] std::vector<SceneNode> finish() &&;

private:
    enum class BatchId : std::uint32_t {};
    struct Batch {
        SceneNodeId node{};
        Primitive primitive;
    };

    BatchId batch_for(SceneNodeId node, MaterialId material);

    MeshScale scale_;
    bool is_full_bright_;
    FaceNodes nodes_;
    FaceList* list_ = nullptr;
    MaterialRef material_;  // of the face that was begun last
    Light light_;
    std::array<std::uint16_t, 4> colour_ = linear_colour(light_);
    BatchId batch_{};
    Table<BatchId, Batch> batches_;
    std::unordered_map<std::uint64_t, BatchId> batch_ids_;  // by node and material
    std::vector<OptionalId<BatchId>> last_batches_;         // of each material
};

}  // namespace cleave::detail::inline mesh
