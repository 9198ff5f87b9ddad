#include "print/stl.hpp"

#include <cmath>

namespace cleave::detail::inline print {
namespace {

using Facet = std::array<std::uint8_t, 50>;  // a normal, three corners and two bytes of zero

Solid::Point normal(const Solid::Point& a, const Solid::Point& b, const Solid::Point& c) {
    const auto across = [&](std::size_t i, std::size_t j) {
        return double{b[i] - a[i]} * (c[j] - a[j]) - double{b[j] - a[j]} * (c[i] - a[i]);
    };
    const double x = across(1, 2);
    const double y = across(2, 0);
    const double z = across(0, 1);
    const double length = std::sqrt(x * x + y * y + z * z);
    return {static_cast<float>(x / length), static_cast<float>(y / length), static_cast<float>(z / length)};
}

}  // namespace

ByteBuffer stl_bytes(const Solid& solid) {
    ByteBuffer file;
    append_bytes(file, as_bytes("Made by cleave, in millimetres"));  // "solid" here would mean a text file
    file.resize(80, ' ');
    append(file, static_cast<std::uint32_t>(solid.triangles.size()));
    append_each(file, solid.triangles, [&](const std::array<std::uint32_t, 3>& corners) {
        const Solid::Point& a = solid.vertices[corners[0]];
        const Solid::Point& b = solid.vertices[corners[1]];
        const Solid::Point& c = solid.vertices[corners[2]];
        const std::array points = {normal(a, b, c), a, b, c};
        Facet facet{};
        std::memcpy(facet.data(), points.data(), sizeof(points));
        return facet;
    });
    return file;
}

}  // namespace cleave::detail::inline print
