#include "laser/output/preview.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <utility>

#include "geom/arrangement.hpp"
#include "laser/measure.hpp"

namespace cleave::detail::inline laser {
namespace {

using Colour = std::array<std::uint16_t, 4>;

constexpr Colour burnt = {0x1C00, 0x0E00, 0x0600, 0xFFFF};
constexpr Colour stained = {0x2000, 0x6800, 0x1400, 0xFFFF};
constexpr Vector3 up = {0, 1, 0}, down = {0, -1, 0};
constexpr double line_width = 0.2, line_lift = 0.03;  // millimetres

// Lower layers are darker, to imitate ambient occlusion, which few viewers draw.
Colour plywood(std::size_t layer, std::size_t layers) {
    const double light = 0xFFFF * (0.45 + 0.55 * static_cast<double>(layer + 1) / static_cast<double>(layers));
    const auto channel = [&](double fraction) { return static_cast<std::uint16_t>(light * fraction); };
    return {channel(0.78), channel(0.56), channel(0.31), 0xFFFF};
}

Vector3 in_metres(FixedPoint point, double height) {
    return {static_cast<float>(to_units(point.x) / 1000), static_cast<float>(height / 1000),
            static_cast<float>(to_units(-point.y) / 1000)};
}

void add_face(Primitive& mesh, std::initializer_list<Vector3> corners, Vector3 normal, Colour colour) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vector3& corner : corners) {
        mesh.vertices.push_back({.position = corner, .colour = colour});
        mesh.normals.push_back(normal);
    }
    for (std::uint32_t last = first + 2; last < mesh.vertices.size(); ++last) {
        mesh.indices.insert(mesh.indices.end(), {first, last - 1, last});
    }
}

void add_prism(Primitive& mesh, const Polygon& shape, double bottom, double top, Colour colour) {
    for (const auto& [a, b, c] : triangulate(shape)) {
        add_face(mesh, {in_metres(a, top), in_metres(b, top), in_metres(c, top)}, up, colour);
        add_face(mesh, {in_metres(c, bottom), in_metres(b, bottom), in_metres(a, bottom)}, down, colour);
    }
    for (const Ring& ring : shape_of(shape)) {
        FixedPoint last = ring.back();
        for (const FixedPoint to : ring) {
            const FixedPoint from = std::exchange(last, to);
            if (from == to) continue;
            const Vec2 along = (to_units(to) - to_units(from)).normalized();
            add_face(mesh, {in_metres(from, bottom), in_metres(to, bottom), in_metres(to, top), in_metres(from, top)},
                     {static_cast<float>(along.y), 0, static_cast<float>(along.x)}, burnt);
        }
    }
}

void add_line(Primitive& mesh, const Stroke& stroke, double height) {
    for (std::size_t end = 1; end < stroke.size(); ++end) {
        if (stroke[end - 1] == stroke[end]) continue;
        const Vec2 from = to_units(stroke[end - 1]);
        const Vec2 to = to_units(stroke[end]);
        const Ring bar = thick_segment(from, to, (to - from).normalized(), line_width);
        const auto corner = [&](std::size_t index) { return in_metres(bar[index], height); };
        add_face(mesh, {corner(0), corner(1), corner(2), corner(3)}, up, burnt);
    }
}

}  // namespace

Scene preview_scene(const Stack& stack, ThreadPool& pool) {
    Scene scene{.name = stack.name};
    const MaterialId wood = scene.materials.add({.name = "wood", .is_lit = true});
    const MaterialId engraving = scene.materials.add({.name = "engraving", .is_lit = true});
    scene.nodes.resize(stack.layers.size());
    pool.for_each(stack.layers.size(), [&](std::size_t index) {
        const Layer& layer = stack.layers[index];
        const double bottom = stack.thickness * static_cast<double>(index);
        const double top = stack.thickness * static_cast<double>(index + 1);
        const Colour colour = layer.is_damaging ? stained : plywood(index, stack.layers.size());
        SceneNode& node = scene.nodes[index];
        node.name = fmt::format("layer-{:02}", index + 1);
        node.primitives = {{.material = wood}, {.material = engraving}};
        for (const Part& part : layer.parts) {
            add_prism(node.primitives[0], part.shape, bottom, top, colour);
            for (const Stroke& stroke : part.engrave) add_line(node.primitives[1], stroke, top + line_lift);
        }
    });
    return scene;
}

}  // namespace cleave::detail::inline laser
