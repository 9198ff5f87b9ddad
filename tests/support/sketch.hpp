#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geom/vec2.hpp"
#include "level/level.hpp"

namespace cleave::detail::test {

struct Look {
    double floor = 0, ceiling = 128;
    std::string floor_flat = "FLOOR", ceiling_flat = "CEILING";
    int light = 160;
};

// Clockwise, so that the inside is on the right.
std::vector<Vec2> box(double left, double bottom, double right, double top);

// Draws a level as an editor would: equal points are one vertex, and an edge drawn both ways is one two-sided line.
// Outlines may be given in either direction. Every needed wall has the texture WALL.
//
//     Sketch sketch;
//     const SectorId hall = sketch.room(box(0, 0, 256, 256));
//     sketch.island(hall, box(64, 64, 128, 128), {.floor = 24});
class Sketch {
public:
    Level level{.origin = {.file = "sketch.wad", .map = "MAP01"}};

    SectorId room(std::vector<Vec2> outline, const Look& look = {});
    SectorId island(SectorId around, const std::vector<Vec2>& outline, const Look& look = {});
    void pillar(SectorId around, std::vector<Vec2> outline);

    SectorId sector(const Look& look = {});
    // Always a new line, even over another: for broken and trick maps.
    LineId line(Vec2 from, Vec2 to, std::optional<SectorId> front, std::optional<SectorId> back = {});
    ThingId thing(Vec2 at, int type = 1);
    TextureId texture(const std::string& name);

    // The first line drawn between the two points, and its side on the right when walking that way.
    Line& line_between(Vec2 from, Vec2 to);
    Side& side_along(Vec2 from, Vec2 to);

private:
    VertexId vertex(Vec2 at);
    SideId side(SectorId sector, bool two_sided);
    void trace(const std::vector<Vec2>& outline, SectorId on_right);

    std::map<std::pair<Fixed, Fixed>, VertexId> vertices_;
    std::map<std::pair<VertexId, VertexId>, LineId> lines_;
};

inline FixedPoint point(double x, double y) {
    return {to_fixed(x), to_fixed(y)};
}

}  // namespace cleave::detail::test
