#include "viewer/scene/culling.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "game/measures.hpp"
#include "render/camera.hpp"

namespace cleave::detail::inline viewer {
namespace {

// Some 2,000 to a right angle: no further apart than the pixels of a window.
constexpr int ray_count = 8192;
constexpr float rays_in_quarter = ray_count / 4.0F;

// Rises with the angle, from 0 in the east to `ray_count`, and needs no trigonometry.
float ray_towards(float x, float y) {
    const float turn = x / std::max(std::abs(x) + std::abs(y), 1e-20F);
    return (y >= 0 ? 1 - turn : 3 + turn) * rays_in_quarter;
}

// The rays from `first` to `last`, which may run on past the east, as ranges of indices.
std::array<std::pair<std::size_t, std::size_t>, 2> ray_ranges(int first, int last) {
    const auto index = [](int ray) { return static_cast<std::size_t>(std::clamp(ray, 0, ray_count)); };
    return {{{index(first), index(std::max(first, last + 1))},
             {index(first - ray_count), index(std::max(first, last + 1) - ray_count)}}};
}

double lifted(const Scenery& scenery, const Moment& moment, PlaneOf plane) {
    return plane.height(moment.heights) - plane.height(scenery.start);
}

bool is_inside(const Scenery& scenery, const View& eye, const Moment& moment) {
    if (!(std::abs(eye.x) < max_coordinate && std::abs(eye.y) < max_coordinate)) return false;
    const FixedPoint at{to_fixed(eye.x), to_fixed(eye.y)};
    const Rooms& rooms = scenery.model.rooms;
    const OptionalId<SectorId> sector = rooms.seen_in[scenery.model.regions.at(at)];
    if (!sector) return false;
    const Room& room = rooms.of_sector[*sector];
    const Room* water = rooms.water_of(*sector);
    const SurfacePlane& floor = water != nullptr ? water->floor : room.floor;
    const double lid = room.lid.at(at) + (room.has_sky ? 0 : lifted(scenery, moment, room.ceiling.source));
    return eye.z > floor.plane.at(at) + lifted(scenery, moment, floor.source) && eye.z < lid;
}

bool is_shut(const Scenery& scenery, const Face& step, const Moment& moment) {
    const Rooms& rooms = scenery.model.rooms;
    double sill = -HUGE_VAL, head = HUGE_VAL;
    for (const SectorId sector : {step.sector, *step.other}) {
        const Room& room = rooms.of_sector[sector];
        if (!room.floor.plane.is_level() || !room.ceiling.plane.is_level()) return false;
        sill = std::max(sill, room.floor.plane.height + lifted(scenery, moment, room.floor.source));
        head = std::min(head, room.ceiling.plane.height + lifted(scenery, moment, room.ceiling.source));
    }
    return head <= sill && !(rooms.of_sector[step.sector].has_sky && rooms.of_sector[*step.other].has_sky) &&
           rooms.water_of(step.sector) == nullptr && rooms.water_of(*step.other) == nullptr;
}

PlanBox roaming_box(const Scenery& scenery, const Clump& clump, const Moment& moment) {
    const std::uint32_t polyobject = scenery.facets[clump.facet].polyobject.value_or(0);
    PlanBox box;
    for (const float x : {clump.box.west, clump.box.east}) {
        for (const float y : {clump.box.south, clump.box.north}) {
            const Vec2 at = moved_point(scenery.polyobjects[polyobject], moment.polyobjects[polyobject], x, y);
            box.take(stored(at.x), stored(at.y));
        }
    }
    return box;
}

}  // namespace

Vec2 moved_point(const PolyobjectPose& start, const PolyobjectPose& now, double x, double y) {
    return now.place({to_fixed(x - start.at.x + start.anchor.x), to_fixed(y - start.at.y + start.anchor.y)});
}

Horizon::Horizon() : reach_(ray_count) {
    for (int ray = 0; ray < ray_count; ++ray) {
        const float quarters = static_cast<float>(ray) / rays_in_quarter;
        const float x = quarters <= 2 ? 1 - quarters : quarters - 3;
        const float y = (quarters <= 2 ? 1.0F : -1.0F) * (1 - std::abs(x));
        ray_x_.push_back(x / std::hypot(x, y));
        ray_y_.push_back(y / std::hypot(x, y));
    }
}

void Horizon::open(const View& eye, double half_field) {
    x_ = stored(eye.x);
    y_ = stored(eye.y);
    const bool sees_all_round = half_field >= std::numbers::pi / 2;
    std::ranges::fill(reach_, sees_all_round ? HUGE_VALF : 0);
    if (sees_all_round) return;
    const auto edge = [&](double turn) {
        const double angle = radians(eye.degrees) + turn;
        return static_cast<int>(ray_towards(stored(std::cos(angle)), stored(std::sin(angle))));
    };
    const int first = edge(-half_field), last = edge(half_field);
    for (const auto& [from, to] : ray_ranges(first, last + 1 + (last < first ? ray_count : 0)))
        std::ranges::fill(std::span(reach_).subspan(from, to - from), HUGE_VALF);
}

bool Horizon::faces(const Clump& wall) const {
    return (wall.right_x - x_) * (wall.left_y - wall.right_y) > (wall.right_y - y_) * (wall.left_x - wall.right_x);
}

void Horizon::close(const Clump& wall) {
    const float x = wall.right_x - x_, y = wall.right_y - y_;
    const float dx = wall.left_x - wall.right_x, dy = wall.left_y - wall.right_y;
    const float area = x * dy - y * dx;
    // A wall that is as good as edge on hides nothing, and one at the eye is cut away by the near plane.
    constexpr float clearance = 4;
    if (area < clearance * (std::abs(dx) + std::abs(dy))) return;
    const float first = ray_towards(x, y);
    float last = ray_towards(wall.left_x - x_, wall.left_y - y_);
    if (last < first - rays_in_quarter) last += ray_count;
    for (const auto& [from, to] : ray_ranges(static_cast<int>(std::ceil(first)), static_cast<int>(last))) {
        for (std::size_t ray = from; ray < to; ++ray)
            reach_[ray] = std::min(reach_[ray], area / std::abs(ray_x_[ray] * dy - ray_y_[ray] * dx));
    }
}

bool Horizon::may_show(const PlanBox& box) const {
    if (box.west > box.east) return false;
    // The margin keeps a wall from hiding itself, and what lies between two rays.
    constexpr float margin = 2, share = 0.99F;
    const float west = box.west - x_ - margin, east = box.east - x_ + margin;
    const float south = box.south - y_ - margin, north = box.north - y_ + margin;
    const float x = std::clamp(0.0F, west, east), y = std::clamp(0.0F, south, north);
    if (x == 0 && y == 0) return true;
    // The two corners that bound it as the eye sees it, anticlockwise.
    const auto pick = [](float sign, float positive, float negative, float level) {
        if (sign == 0) return level;
        return sign > 0 ? positive : negative;
    };
    const float first = ray_towards(pick(y, east, west, x), pick(x, south, north, y));
    float last = ray_towards(pick(y, west, east, x), pick(x, north, south, y));
    if (last < first - rays_in_quarter) last += ray_count;
    const float distance = share * std::sqrt(x * x + y * y);
    for (const auto& [from, to] : ray_ranges(static_cast<int>(first), static_cast<int>(last) + 1)) {
        if (std::ranges::any_of(std::span(reach_).subspan(from, to - from),
                                [&](float reach) { return reach > distance; }))
            return true;
    }
    return false;
}

void Culler::visit(const Scenery& scenery, SubsectorId leaf, std::uint32_t rank, const Moment& moment,
                   bool walls_hide) {
    for (const std::uint32_t index : scenery.hung[leaf]) {
        const Clump& clump = scenery.clumps[index];
        if (clump.shape != Clump::Shape::other && !horizon_.faces(clump)) continue;
        seen_.push_back({index, rank});
        if (walls_hide && (clump.shape == Clump::Shape::solid_wall ||
                           (clump.shape == Clump::Shape::step &&
                            is_shut(scenery, *scenery.face_of(scenery.facets[clump.facet]), moment))))
            horizon_.close(clump);
    }
}

std::span<const Culler::Seen> Culler::cull(const Scenery& scenery, const View& eye, double half_field,
                                           const Moment& moment) {
    seen_.clear();
    if (scenery.clumps.empty()) return {};
    horizon_.open(eye, half_field);
    const bool walls_hide = is_inside(scenery, eye, moment);
    waiting_.assign(1, {scenery.boughs.empty() ? Child::of(SubsectorId{}) : Child{scenery.boughs.size() - 1}, nullptr});
    std::uint32_t rank = 0;
    while (!waiting_.empty()) {
        const auto [child, box] = waiting_.back();
        waiting_.pop_back();
        if (box != nullptr && !horizon_.may_show(*box)) continue;
        if (child.is_subsector()) {
            visit(scenery, child.subsector(), rank++, moment, walls_hide);
            continue;
        }
        const Bough& bough = scenery.boughs[child.node()];
        const std::size_t near = bough.point_on_side(stored(eye.x), stored(eye.y));
        for (const std::size_t hand : {1 - near, near}) waiting_.emplace_back(bough.children[hand], &bough.boxes[hand]);
    }
    // Only now is every wall known that may hide a clump, for a clump may reach beyond its leaf.
    std::erase_if(seen_, [&](Seen seen) { return !horizon_.may_show(scenery.clumps[seen.clump].box); });
    const std::ptrdiff_t hung = std::ssize(seen_);
    for (const std::uint32_t index : scenery.roaming) {
        if (horizon_.may_show(roaming_box(scenery, scenery.clumps[index], moment))) seen_.push_back({index, 0});
    }
    std::rotate(seen_.begin(), seen_.begin() + hung, seen_.end());
    return seen_;
}

}  // namespace cleave::detail::inline viewer
