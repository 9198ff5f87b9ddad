// Which of a scene's objects each face of the level belongs to.
#pragma once

#include <unordered_map>
#include <vector>

#include "cleave/options.hpp"
#include "mesh/faces/face.hpp"

namespace cleave::detail::inline mesh {

// Its nodes are the first of the scene: one that has the level's name, and that one's children.
class FaceNodes {
public:
    static constexpr SceneNodeId root{};

    FaceNodes(const Level& level, const MeshOptions& options);

    // Nothing if the face is left out.
    std::optional<SceneNodeId> node_for(const Face& face);

    // With no primitives yet.
    [[nodiscard]] std::vector<SceneNode> finish() && { return std::move(nodes_); }

private:
    [[nodiscard]] bool blocks_player(const Face& face) const;
    [[nodiscard]] std::string name_for(const Face& face) const;

    const Level* level_;
    const MeshOptions* options_;
    std::vector<SceneNode> nodes_;
    std::unordered_map<std::string, SceneNodeId> by_name_;
};

}  // namespace cleave::detail::inline mesh
