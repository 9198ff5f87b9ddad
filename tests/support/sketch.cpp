#include "support/sketch.hpp"

#include <algorithm>

namespace cleave::detail::test {
namespace {

bool is_clockwise(const std::vector<Vec2>& outline) {
    double twice_area = 0;
    Vec2 last = outline.back();
    for (const Vec2 spot : outline) {
        twice_area += last.x * spot.y - spot.x * last.y;
        last = spot;
    }
    return twice_area < 0;
}

}  // namespace

std::vector<Vec2> box(double left, double bottom, double right, double top) {
    return {{left, bottom}, {left, top}, {right, top}, {right, bottom}};
}

SectorId Sketch::room(std::vector<Vec2> outline, const Look& look) {
    if (!is_clockwise(outline)) std::reverse(outline.begin(), outline.end());
    const SectorId inside = sector(look);
    trace(outline, inside);
    return inside;
}

SectorId Sketch::island(SectorId around, const std::vector<Vec2>& outline, const Look& look) {
    pillar(around, outline);
    return room(outline, look);
}

void Sketch::pillar(SectorId around, std::vector<Vec2> outline) {
    if (is_clockwise(outline)) std::reverse(outline.begin(), outline.end());
    trace(outline, around);
}

SectorId Sketch::sector(const Look& look) {
    return level.sectors.add({.floor = look.floor,
                              .ceiling = look.ceiling,
                              .floor_flat = texture(look.floor_flat),
                              .ceiling_flat = texture(look.ceiling_flat),
                              .light = look.light});
}

LineId Sketch::line(Vec2 from, Vec2 to, std::optional<SectorId> front, std::optional<SectorId> back) {
    const bool two_sided = front && back;
    Line drawn{
        .from = vertex(from), .to = vertex(to), .flags = number(two_sided ? LineFlag::two_sided : LineFlag::blocks)};
    if (front) drawn.front = side(*front, two_sided);
    if (back) drawn.back = side(*back, two_sided);
    const LineId id = level.lines.add(drawn);
    lines_.try_emplace({drawn.from, drawn.to}, id);
    return id;
}

ThingId Sketch::thing(Vec2 at, int type) {
    return level.things.add({.at = {to_fixed(at.x), to_fixed(at.y)}, .type = type});
}

TextureId Sketch::texture(const std::string& name) {
    for (const TextureId id : level.textures.ids()) {
        if (level.textures[id] == name) return id;
    }
    return level.textures.add(name);
}

Line& Sketch::line_between(Vec2 from, Vec2 to) {
    const auto forward = lines_.find({vertex(from), vertex(to)});
    return level.lines[forward != lines_.end() ? forward->second : lines_.at({vertex(to), vertex(from)})];
}

Side& Sketch::side_along(Vec2 from, Vec2 to) {
    const Line& found = line_between(from, to);
    return level.sides[found.side(found.from == vertex(from) ? Facing::front : Facing::back).value()];
}

VertexId Sketch::vertex(Vec2 at) {
    const Vertex point{to_fixed(at.x), to_fixed(at.y)};
    const auto [known, is_new] = vertices_.try_emplace({point.x, point.y});
    if (is_new) known->second = level.vertices.add(point);
    return known->second;
}

SideId Sketch::side(SectorId sector, bool two_sided) {
    const TextureId wall = texture("WALL");
    return level.sides.add(two_sided ? Side{.upper = wall, .lower = wall, .sector = sector}
                                     : Side{.middle = wall, .sector = sector});
}

void Sketch::trace(const std::vector<Vec2>& outline, SectorId on_right) {
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vec2 from = outline[corner];
        const Vec2 to = outline[(corner + 1) % outline.size()];
        const auto reverse = lines_.find({vertex(to), vertex(from)});
        if (reverse == lines_.end()) {
            line(from, to, on_right);
            continue;
        }
        Line& shared = level.lines[reverse->second];
        shared.flags = number(LineFlag::two_sided);
        shared.back = side(on_right, true);
        Side& front = level.sides[shared.front.value()];
        front = {.upper = front.middle, .lower = front.middle, .sector = front.sector};
    }
}

}  // namespace cleave::detail::test
