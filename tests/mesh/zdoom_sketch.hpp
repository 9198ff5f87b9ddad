// Draws what Boom and ZDoom add to a level.
#pragma once

#include <cmath>
#include <set>
#include <string>

#include "mesh/scene_queries.hpp"

namespace cleave::detail::test {

template <class Id>
void set_keys(Properties<Id>& properties, Id id, std::initializer_list<std::pair<std::string, double>> keys) {
    for (const auto& [key, value] : keys) properties.list.add(number(id), {key, std::to_string(value)});
}

inline Sketch zdoom_sketch() {
    Sketch sketch;
    sketch.level.format = MapFormat::udmf;
    sketch.level.specials = SpecialStyle::hexen;
    return sketch;
}

// `plane` is "floor" or "ceiling", and `height` is where y is 0.
inline void slope_northward(Sketch& sketch, SectorId sector, const std::string& plane, double height, double rise) {
    const double sign = plane == "floor" ? 1 : -1;
    set_keys(sketch.level.sector_properties, sector,
             {{plane + "plane_a", 0},
              {plane + "plane_b", -sign * rise},
              {plane + "plane_c", sign},
              {plane + "plane_d", -sign * height / std::hypot(rise, 1)}});
}

// A closet away from the rest, whose west wall has the special and the texture SIDE.
inline Line& control(Sketch& sketch, const Look& style, std::int32_t special, SpecialArgs args) {
    const double x = 1000 + 128. * sketch.level.sectors.size();
    sketch.room(box(x, 0, x + 64, 64), style);
    sketch.side_along({x, 0}, {x, 64}).middle = sketch.texture("SIDE");
    Line& line = sketch.line_between({x, 0}, {x, 64});
    line.special = special;
    if (sketch.level.specials == SpecialStyle::hexen) line.args = args;
    if (sketch.level.specials == SpecialStyle::doom) line.tag = args[0];
    return line;
}

// Of a material's vertices, leaving out the closets': each height with the light levels there.
inline std::set<std::pair<float, long>> lights_of(const Scene& scene, const std::string& material) {
    std::set<std::pair<float, long>> found;
    for (const MeshVertex& vertex : vertices_of(scene, material)) {
        const long light = std::lround(255 * std::pow(vertex.colour[0] / 65535., 1 / 2.2));
        if (vertex.position[0] < 1000) found.emplace(vertex.position[1], light);
    }
    return found;
}
using Lights = std::set<std::pair<float, long>>;

}  // namespace cleave::detail::test
