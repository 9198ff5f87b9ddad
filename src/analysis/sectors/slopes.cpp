#include "analysis/sectors/slopes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/sectors/sector_index.hpp"
#include "game/specials/special_names.hpp"
#include "geom/trigonometry.hpp"
#include "geom/vec2.hpp"
#include "geom/vec3.hpp"
#include "level/specials.hpp"

namespace cleave::detail::inline analysis {
namespace {

// Each is for the floor, and the next number for the ceiling.
constexpr std::int32_t line_slope_thing = 9500;
constexpr std::int32_t tilt_thing = 9502;
constexpr std::int32_t copy_thing = 9510;
constexpr std::int32_t vavoom_thing = 1500;
constexpr std::int32_t vertex_thing = 1504;

Vec3 point_at(FixedPoint at, double height) {
    return {to_units(at.x), to_units(at.y), height};
}

std::optional<Plane> with_normal(Vec3 normal, Vec3 on) {
    constexpr double steepest = 1e5;
    constexpr double farthest = 1e10;
    if (normal.z == 0) return std::nullopt;
    const double rise_x = -normal.x / normal.z;
    const double rise_y = -normal.y / normal.z;
    const double height = on.z - rise_x * on.x - rise_y * on.y;
    if (std::abs(rise_x) < steepest && std::abs(rise_y) < steepest && std::abs(height) < farthest) {
        return Plane{height, rise_x, rise_y};
    }
    return std::nullopt;
}

std::optional<Plane> through(Vec3 a, Vec3 b, Vec3 c) {
    return with_normal(cross(b - a, c - a), a);
}

// Slopes all the floors, or all the ceilings: neither depends on the other.
class SlopeBuilder {
public:
    SlopeBuilder(const Level& level, const SectorIndex& index, const SectorAt& sector_at, SectorPlanes& planes,
                 bool ceilings)
        : level_(level), index_(index), sector_at_(sector_at), planes_(planes), which_(ceilings ? 1 : 0) {}

    // In the engine's order, in which the later wins.
    void run() {
        if (!level_.sector_properties.list.empty()) read_equations();
        align_to_lines();
        for (const Thing& thing : level_.things) {
            if (is(thing, line_slope_thing)) slope_from_lines(thing);
            if (is(thing, tilt_thing)) tilt(thing);
            if (is(thing, vavoom_thing)) slope_from_own_line(thing);
        }
        slope_triangles();
        for (const Thing& thing : level_.things) {
            if (is(thing, copy_thing)) copy_tagged(sector_at_(thing.at), thing.args[0]);
        }
        if (level_.specials == SpecialStyle::hexen) copy_across_lines();
    }

private:
    [[nodiscard]] bool is(const Thing& thing, std::int32_t floor_type) const {
        return thing.type == floor_type + static_cast<std::int32_t>(which_);
    }
    [[nodiscard]] const char* plane_name() const { return which_ == 0 ? "floor" : "ceiling"; }
    [[nodiscard]] double plain_height(SectorId id) const {
        return which_ == 0 ? level_.sectors[id].floor : level_.sectors[id].ceiling;
    }
    Plane& plane(SectorId id) { return which_ == 0 ? planes_[id].floor : planes_[id].ceiling; }
    void set(SectorId id, const std::optional<Plane>& slope) { plane(id) = slope.value_or(plane(id)); }
    Vec3 on_plane(SectorId id, FixedPoint at, double above = 0) { return point_at(at, plane(id).at(at) + above); }

    // Positive on the line's left.
    [[nodiscard]] double offset_from(const Line& line, FixedPoint at) const {
        const Vec2 from = to_units(level_.vertices[line.from]);
        return cross(to_units(level_.vertices[line.to]) - from, to_units(at) - from);
    }

    void read_equations() {
        const auto key = [&](char letter) { return fmt::format("{}plane_{}", plane_name(), letter); };
        const std::array keys = {key('a'), key('b'), key('c'), key('d')};
        for (const SectorId id : level_.sectors.ids()) {
            const auto term = [&](std::size_t at) { return level_.sector_properties.real(id, keys[at]); };
            const std::optional<double> c = term(2);
            if (!c || *c == 0) continue;
            const std::optional<double> a = term(0);
            const std::optional<double> b = term(1);
            const std::optional<double> d = term(3);
            // The engine scales the normal to length 1, and leaves d as it is.
            if (a && b && d) set(id, with_normal({*a, *b, *c}, {0, 0, -*d * trig::hypot(*a, *b, *c) / *c}));
        }
    }

    void align_to_lines() {
        for (const Line& line : level_.lines) {
            const auto [special, args] = drawn_special(level_, line);
            if (special != zdoom::Plane_Align) continue;
            const std::optional<SectorId> front = level_.sector(line, Facing::front);
            const std::optional<SectorId> back = level_.sector(line, Facing::back);
            if (!front || !back) continue;
            std::int32_t side = args[which_] & 3;
            if (which_ == 1 && side == 0) side = args[0] >> 2 & 3;
            if (side == 1) align(line, *front, *back);
            if (side == 2) align(line, *back, *front);
        }
    }

    void align(const Line& pivot, SectorId sloped, SectorId other) {
        FixedPoint farthest = level_.vertices[pivot.from];
        double distance = 0;
        for (const LineId id : index_.lines_of(sloped)) {
            for (const VertexId end : {level_.lines[id].from, level_.lines[id].to}) {
                const double away = std::abs(offset_from(pivot, level_.vertices[end]));
                if (away > distance) std::tie(distance, farthest) = std::pair(away, level_.vertices[end]);
            }
        }
        set(sloped, through(point_at(level_.vertices[pivot.from], plain_height(other)),
                            point_at(level_.vertices[pivot.to], plain_height(other)),
                            point_at(farthest, plain_height(sloped))));
    }

    void slope_from_lines(const Thing& thing) {
        const std::optional<SectorId> home = sector_at_(thing.at);
        if (!home) return;
        const Vec3 point = on_plane(*home, thing.at, thing.height);
        for (const LineId id : index_.lines_with_id(thing.args[0])) {
            const Line& line = level_.lines[id];
            const auto sloped = level_.sector(line, offset_from(line, thing.at) > 0 ? Facing::back : Facing::front);
            if (!sloped) continue;
            set(*sloped, through(on_plane(*sloped, level_.vertices[line.from]),
                                 on_plane(*sloped, level_.vertices[line.to]), point));
        }
    }

    void tilt(const Thing& thing) {
        const std::optional<SectorId> home = sector_at_(thing.at);
        if (!home) return;

        // Counted from the upright, so that 90 is exactly level.
        const double lean = radians(90 - std::clamp(thing.args[0], 1, 179));
        const double heading = radians(thing.angle);
        // For a ceiling the engine negates the whole normal, which leaves the plane as it is.
        const Vec3 normal{trig::sin(lean) * trig::cos(heading), trig::sin(lean) * trig::sin(heading), trig::cos(lean)};
        set(*home, with_normal(normal, on_plane(*home, thing.at, thing.height)));
    }

    void slope_from_own_line(const Thing& thing) {
        const std::optional<SectorId> home = sector_at_(thing.at);
        if (!home) return;
        for (const LineId id : index_.lines_of(*home)) {
            const Line& line = level_.lines[id];
            if (line.args[0] != thing.id) continue;
            set(*home,
                through(point_at(level_.vertices[line.from], plain_height(*home)),
                        point_at(level_.vertices[line.to], plain_height(*home)), point_at(thing.at, thing.height)));
            return;
        }
    }

    using PointKey = std::pair<Fixed, Fixed>;

    [[nodiscard]] std::map<PointKey, double> vertex_heights() const {
        std::map<PointKey, double> heights;
        for (const Thing& thing : level_.things) {
            if (is(thing, vertex_thing)) heights[{thing.at.x, thing.at.y}] = thing.height;
        }
        if (!level_.vertex_properties.list.empty()) {
            const std::string key = fmt::format("z{}", plane_name());
            for (const VertexId id : level_.vertices.ids()) {
                const Vertex at = level_.vertices[id];
                if (const auto height = level_.vertex_properties.real(id, key)) heights[{at.x, at.y}] = *height;
            }
        }
        return heights;
    }

    void slope_triangles() {
        const std::map<PointKey, double> heights = vertex_heights();
        if (heights.empty()) return;
        for (const SectorId id : level_.sectors.ids()) {
            const std::span<const LineId> lines = index_.lines_of(id);
            if (lines.size() != 3) continue;
            const Vertex a = level_.vertices[level_.lines[lines[0]].from];
            const Vertex b = level_.vertices[level_.lines[lines[0]].to];
            Vertex c = level_.vertices[level_.lines[lines[1]].from];
            if (c == a || c == b) c = level_.vertices[level_.lines[lines[1]].to];
            const auto is_set = [&](Vertex at) { return heights.contains({at.x, at.y}); };
            const auto corner = [&](Vertex at) {
                return point_at(at, is_set(at) ? heights.at({at.x, at.y}) : plain_height(id));
            };
            if (is_set(a) || is_set(b) || is_set(c)) set(id, through(corner(a), corner(b), corner(c)));
        }
    }

    void copy_tagged(std::optional<SectorId> to, std::int32_t tag) {
        if (to && !index_.tagged(tag).empty()) plane(*to) = plane(index_.tagged(tag).front());
    }

    void copy_across_lines() {
        for (const Line& line : level_.lines) {
            if (line.special != zdoom::Plane_Copy) continue;
            const std::optional<SectorId> front = level_.sector(line, Facing::front);
            const std::optional<SectorId> back = level_.sector(line, Facing::back);
            copy_tagged(front, line.args[which_]);
            copy_tagged(back, line.args[2 + which_]);
            if (!front || !back) continue;
            const std::int32_t share = line.args[4] >> (2 * which_) & 3;
            if (share == 1) plane(*back) = plane(*front);
            if (share == 2) plane(*front) = plane(*back);
        }
    }

    const Level& level_;
    const SectorIndex& index_;
    const SectorAt& sector_at_;
    SectorPlanes& planes_;
    std::size_t which_;  // 0 for floors, 1 for ceilings
};

bool may_have_slopes(const Level& level) {
    const auto is_vertex_thing = [](const Thing& thing) {
        return thing.type == vertex_thing || thing.type == vertex_thing + 1;
    };
    const auto aligns = [&](const Line& line) {
        return line.special != 0 && drawn_special(level, line).number == zdoom::Plane_Align;
    };
    return level.format != MapFormat::doom || std::ranges::any_of(level.things, is_vertex_thing) ||
           std::ranges::any_of(level.lines, aligns);
}

}  // namespace

SectorPlanes flat_planes(const Level& level) {
    SectorPlanes planes;
    planes.rows.reserve(level.sectors.size());
    for (const Sector& sector : level.sectors) planes.add({{sector.floor}, {sector.ceiling}});
    return planes;
}

SectorPlanes find_planes(const Level& level, const SectorAt& sector_at) {
    SectorPlanes planes = flat_planes(level);
    if (!may_have_slopes(level)) return planes;
    const SectorIndex index(level);
    for (const bool ceilings : {false, true}) SlopeBuilder(level, index, sector_at, planes, ceilings).run();
    return planes;
}

}  // namespace cleave::detail::inline analysis
