// Transforms from a node's space to the scene's.
#pragma once

#include "mesh/scene.hpp"

namespace cleave::detail::inline mesh {

constexpr Vector3 cross(const Vector3& a, const Vector3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

constexpr Vector3 rotated(Vector3 vector, const Quaternion& by) {
    const Vector3 axis = {by[0], by[1], by[2]};
    const Vector3 once = cross(axis, vector);
    const Vector3 twice = cross(axis, once);
    for (std::size_t index = 0; index < 3; ++index) vector[index] += 2 * (by[3] * once[index] + twice[index]);
    return vector;
}

inline const SceneNode* parent_of(const Scene& scene, const SceneNode& node) {
    return node.parent ? &scene.nodes[number(*node.parent)] : nullptr;
}

inline Vector3 in_scene(const Scene& scene, const SceneNode& node, Vector3 point) {
    for (const SceneNode* at = &node; at != nullptr; at = parent_of(scene, *at)) {
        for (std::size_t axis = 0; axis < 3; ++axis) point[axis] *= at->scale[axis];
        point = rotated(point, at->rotation);
        for (std::size_t axis = 0; axis < 3; ++axis) point[axis] += at->translation[axis];
    }
    return point;
}

inline Vector3 direction_in_scene(const Scene& scene, const SceneNode& node, Vector3 direction) {
    for (const SceneNode* at = &node; at != nullptr; at = parent_of(scene, *at))
        direction = rotated(direction, at->rotation);
    return direction;
}

}  // namespace cleave::detail::inline mesh
