// A triangle with two equal corners is dropped. One whose corners are in a line (a "cap") is dropped after the
// triangles across its longest edge have been split at its middle corner.
#include "mesh/degenerate_triangles.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <queue>
#include <set>
#include <utility>

#include "geom/vec3.hpp"
#include "mesh/units.hpp"

namespace cleave::detail::inline mesh {
namespace {

using TriangleCorners = std::array<Vector3, 3>;

Vec3 displacement(const Vector3& from, const Vector3& to) {
    return {double{to[0]} - from[0], double{to[1]} - from[1], double{to[2]} - from[2]};
}

TriangleCorners corners_at(const Primitive& primitive, std::size_t first_index) {
    const auto corner = [&](std::size_t nth) {
        return primitive.vertices[primitive.indices[first_index + nth]].position;
    };
    return {corner(0), corner(1), corner(2)};
}

double squared_twice_area(const TriangleCorners& corners) {
    const Vec3 normal = cross(displacement(corners[0], corners[1]), displacement(corners[0], corners[2]));
    return dot(normal, normal);
}

// Identifies degenerate triangles. `map_unit` is the length of one map unit in the model.
struct DegenerateTest {
    double map_unit = 1;

    // The threshold is under half of the smallest area that floats can hold at the edge of a map, where their step is
    // 1/512 unit.
    [[nodiscard]] bool has_no_area(double squared_twice_area) const {
        const double min_area = 0x1p-19 * map_unit * map_unit;
        return squared_twice_area < min_area * min_area;
    }

    // True if it has no area, or a corner lies within 1/256 unit of the opposite edge and well away from its ends.
    [[nodiscard]] bool operator()(const TriangleCorners& corners) const {
        const double area = squared_twice_area(corners), near = map_unit * map_unit / (256 * 256);
        const Vec3 u = displacement(corners[0], corners[1]), v = displacement(corners[0], corners[2]);
        const double first = dot(u, u), second = dot(v, v);
        // This settles nearly all, for the third edge is no longer than the other two together.
        if (area >= 2 * (first + second) * near) return has_no_area(area);
        const Vec3 w = displacement(corners[1], corners[2]);
        const auto [shortest, longest] = std::minmax({first, second, dot(w, w)});
        return has_no_area(area) || (shortest > 4 * near && area < longest * near);
    }
};

// Keeps the vertices that are used, in the order of their first use.
void drop_unused_vertices(Primitive& primitive) {
    const std::vector<MeshVertex> old = std::exchange(primitive.vertices, {});
    std::vector<std::optional<std::uint32_t>> moved(old.size());
    for (std::uint32_t& index : primitive.indices) {
        if (!moved[index]) {
            moved[index] = static_cast<std::uint32_t>(primitive.vertices.size());
            primitive.vertices.push_back(old[index]);
        }
        index = *moved[index];
    }
}

class DegenerateRemover {
public:
    // `corners` are those of all the degenerate triangles. Only a triangle that has two of them can change.
    DegenerateRemover(DegenerateTest test, std::set<Vector3> corners)
        : is_degenerate_(test), corners_(std::move(corners)) {}

    // Takes the triangles that can change out of the primitive.
    void extract_from(Primitive& primitive) {
        const auto is_degenerate_corner = [&](const Vector3& corner) { return corners_.contains(corner); };
        std::vector<std::uint32_t> kept;
        for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
            const std::array indices = {primitive.indices[at], primitive.indices[at + 1], primitive.indices[at + 2]};
            if (std::ranges::count_if(corners_at(primitive, at), is_degenerate_corner) >= 2) {
                add({&primitive, indices});
            } else {
                kept.insert(kept.end(), indices.begin(), indices.end());
            }
        }
        if (kept.size() < primitive.indices.size()) changed_.push_back(&primitive);
        primitive.indices = std::move(kept);
    }

    // The longest edge goes first, so that a split makes only shorter ones. Triangles that are not quite collinear, as
    // along a very fine curve, could still split each other for ever. So the steps are limited, and of what remains,
    // those with no area are dropped. Returns whether another round is worth its time.
    bool run() && {
        constexpr std::size_t most_each = 256, usual_each = 2, spare_steps = 20'000;
        const std::size_t few = most_each * queue_.size(), many = spare_steps + usual_each * queue_.size();
        for (std::size_t steps = std::min(few, many); steps > 0 && !queue_.empty(); --steps) {
            const std::size_t index = queue_.top().second;
            queue_.pop();
            if (!triangles_[index].is_removed) remove(index);
        }
        for (const Triangle& triangle : triangles_) {
            if (triangle.is_removed || is_degenerate_.has_no_area(squared_twice_area(triangle.corners()))) continue;
            std::ranges::copy(triangle.indices, std::back_inserter(triangle.primitive->indices));
        }
        for (Primitive* primitive : changed_) drop_unused_vertices(*primitive);
        return queue_.empty() || few <= many;
    }

private:
    // By its ends, the lesser first, since faces that meet share no vertex unless they look alike.
    using EdgeEnds = std::pair<Vector3, Vector3>;

    struct Triangle {
        Primitive* primitive = nullptr;
        std::array<std::uint32_t, 3> indices{};
        bool is_removed = false;

        [[nodiscard]] const Vector3& corner(std::size_t nth) const {
            return primitive->vertices[indices.at(nth % 3)].position;
        }
        [[nodiscard]] TriangleCorners corners() const { return {corner(0), corner(1), corner(2)}; }
        [[nodiscard]] EdgeEnds edge(std::size_t nth) const { return std::minmax(corner(nth), corner(nth + 1)); }
        [[nodiscard]] double squared_length(std::size_t nth) const {
            const Vec3 along = displacement(corner(nth), corner(nth + 1));
            return dot(along, along);
        }
        [[nodiscard]] std::size_t longest_edge() const {
            return std::ranges::max({0U, 1U, 2U}, {}, [&](std::size_t nth) { return squared_length(nth); });
        }
    };

    // One that has two corners at one place leaves no gap.
    void add(const Triangle& triangle) {
        const TriangleCorners corners = triangle.corners();
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) return;
        for (std::size_t nth = 0; nth < 3; ++nth) along_edge_[triangle.edge(nth)].push_back(triangles_.size());
        const std::size_t longest = triangle.longest_edge();
        // Otherwise a triangle across that edge may not have been extracted.
        const bool is_known =
            corners_.contains(triangle.corner(longest)) && corners_.contains(triangle.corner(longest + 1));
        if (is_known && is_degenerate_(corners)) queue_.emplace(triangle.squared_length(longest), triangles_.size());
        triangles_.push_back(triangle);
    }

    void remove(std::size_t index) {
        triangles_[index].is_removed = true;
        const std::size_t longest = triangles_[index].longest_edge();
        const EdgeEnds edge = triangles_[index].edge(longest);
        const Vector3 middle = triangles_[index].corner(longest + 2);
        for (const std::size_t other : std::exchange(along_edge_[edge], {})) {
            if (!std::exchange(triangles_[other].is_removed, true)) cut(triangles_[other], edge, middle);
        }
    }

    void cut(Triangle triangle, const EdgeEnds& edge, const Vector3& at) {
        while (triangle.edge(0) != edge) std::ranges::rotate(triangle.indices, triangle.indices.begin() + 1);
        const auto [from, to, apex] = triangle.indices;
        std::vector<MeshVertex>& vertices = triangle.primitive->vertices;
        const Vec3 along = displacement(vertices[from].position, vertices[to].position);
        const double fraction = dot(displacement(vertices[from].position, at), along) / dot(along, along);
        const auto between = [&](std::size_t axis) {
            return to_float(std::lerp(double{vertices[from].uv.at(axis)}, double{vertices[to].uv.at(axis)}, fraction));
        };
        const auto made = static_cast<std::uint32_t>(vertices.size());
        vertices.push_back({at, {between(0), between(1)}, vertices[from].colour});
        add({triangle.primitive, {from, made, apex}});
        add({triangle.primitive, {made, to, apex}});
    }

    DegenerateTest is_degenerate_;
    std::set<Vector3> corners_;
    std::vector<Primitive*> changed_;
    std::vector<Triangle> triangles_;
    std::map<EdgeEnds, std::vector<std::size_t>> along_edge_;
    std::priority_queue<std::pair<double, std::size_t>> queue_;  // the degenerate ones, by their longest edges
};

std::set<Vector3> degenerate_corners(std::span<const SceneNode> nodes, DegenerateTest is_degenerate) {
    std::set<Vector3> corners;
    for (const SceneNode& node : nodes) {
        for (const Primitive& primitive : node.primitives) {
            for (std::size_t at = 0; at < primitive.indices.size(); at += 3) {
                const TriangleCorners own = corners_at(primitive, at);
                if (is_degenerate(own)) corners.insert(own.begin(), own.end());
            }
        }
    }
    return corners;
}

}  // namespace

void remove_degenerate_triangles(std::span<SceneNode> nodes, double map_unit) {
    constexpr int max_rounds = 4;  // a cut may leave a new sliver
    for (int round = 0; round < max_rounds; ++round) {
        std::set<Vector3> corners = degenerate_corners(nodes, {map_unit});
        if (corners.empty()) return;
        DegenerateRemover remover({map_unit}, std::move(corners));
        for (SceneNode& node : nodes) {
            for (Primitive& primitive : node.primitives) remover.extract_from(primitive);
        }
        const bool goes_on = std::move(remover).run();
        for (SceneNode& node : nodes)
            std::erase_if(node.primitives, [](const Primitive& primitive) { return primitive.indices.empty(); });
        if (!goes_on) return;
    }
}

}  // namespace cleave::detail::inline mesh
