#include "viewer/scene/culling.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "game/measures.hpp"
#include "render/camera.hpp"

namespace cleave::detail::inline viewer {
namespace {

// About 2,000 per right angle, so no further apart than a window's pixels.
constexpr int ray_count = 8192;
constexpr float rays_in_quarter = ray_count / 4.0F;

// A pseudo-angle: it rises with the true one, from 0 in the east to `ray_count`, and needs no trigonometry.
float ray_towards(float x, float y) {
    const float turn = x / std::max(std::abs(x) + std::abs(y), 1e-20F);
    return (y >= 0 ? 1 - turn : 3 + turn) * rays_in_quarter;
}

// The rays from `first` to `last`, which may wrap round past the east, as ranges of indices.
std::array<std::pair<std::size_t, std::size_t>, 2> ray_ranges(int first, int last) {
    const auto index = [](int ray) { return static_cast<std::size_t>(std::clamp(ray, 0, ray_count)); };
    return {{{index(first), index(std::max(first, last + 1))},
             {index(first - ray_count), index(std::max(first, last + 1) - ray_count)}}};
}

double plane_offset(const GpuLevel& gpu_level, const WorldState& world_state, PlaneOf plane) {
    return plane.height(world_state.heights) - plane.height(gpu_level.start);
}

bool is_inside(const GpuLevel& gpu_level, const View& eye, const WorldState& world_state) {
    if (!(std::abs(eye.x) < max_coordinate && std::abs(eye.y) < max_coordinate)) return false;
    const FixedPoint at{to_fixed(eye.x), to_fixed(eye.y)};
    const MeshSectors& resolved = gpu_level.model.resolved;
    const OptionalId<SectorId> sector = resolved.seen_in[gpu_level.model.regions.at(at)];
    if (!sector) return false;
    const ResolvedSector& resolved_sector = resolved.sectors[*sector];
    const ResolvedSector* water = resolved.under_water_of(*sector);
    const SurfacePlane& floor = water != nullptr ? water->floor : resolved_sector.floor;
    const double top =
        resolved.tops[*sector].at(at) +
        (resolved_sector.has_sky ? 0 : plane_offset(gpu_level, world_state, resolved_sector.ceiling.source));
    return eye.z > floor.plane.at(at) + plane_offset(gpu_level, world_state, floor.source) && eye.z < top;
}

bool is_closed(const GpuLevel& gpu_level, const Face& step, const WorldState& world_state) {
    const MeshSectors& resolved = gpu_level.model.resolved;
    double open_bottom = -HUGE_VAL, open_top = HUGE_VAL;
    for (const SectorId sector : {step.sector, *step.other}) {
        const ResolvedSector& resolved_sector = resolved.sectors[sector];
        if (!resolved_sector.floor.plane.is_level() || !resolved_sector.ceiling.plane.is_level()) return false;
        open_bottom = std::max(open_bottom, resolved_sector.floor.plane.height +
                                                plane_offset(gpu_level, world_state, resolved_sector.floor.source));
        open_top = std::min(open_top, resolved_sector.ceiling.plane.height +
                                          plane_offset(gpu_level, world_state, resolved_sector.ceiling.source));
    }
    return open_top <= open_bottom &&
           !(resolved.sectors[step.sector].has_sky && resolved.sectors[*step.other].has_sky) &&
           resolved.under_water_of(step.sector) == nullptr && resolved.under_water_of(*step.other) == nullptr;
}

BoundingBox polyobject_box(const GpuLevel& gpu_level, const Batch& batch, const WorldState& world_state) {
    const std::uint32_t polyobject = gpu_level.surfaces[batch.surface].polyobject.value_or(0);
    BoundingBox box;
    for (const float x : {batch.box.west, batch.box.east}) {
        for (const float y : {batch.box.south, batch.box.north}) {
            const Vec2 at = moved_point(gpu_level.polyobjects[polyobject], world_state.polyobjects[polyobject], x, y);
            box.extend(to_float(at.x), to_float(at.y));
        }
    }
    return box;
}

}  // namespace

Vec2 moved_point(const PolyobjectPose& start, const PolyobjectPose& now, double x, double y) {
    return now.place({to_fixed(x - start.at.x + start.anchor.x), to_fixed(y - start.at.y + start.anchor.y)});
}

OcclusionBuffer::OcclusionBuffer() : depths_(ray_count) {
    for (int ray = 0; ray < ray_count; ++ray) {
        const float quarters = static_cast<float>(ray) / rays_in_quarter;
        const float x = quarters <= 2 ? 1 - quarters : quarters - 3;
        const float y = (quarters <= 2 ? 1.0F : -1.0F) * (1 - std::abs(x));
        ray_x_.push_back(x / std::hypot(x, y));
        ray_y_.push_back(y / std::hypot(x, y));
    }
}

void OcclusionBuffer::reset(const View& eye, double half_field) {
    x_ = to_float(eye.x);
    y_ = to_float(eye.y);
    const bool sees_all_round = half_field >= std::numbers::pi / 2;
    std::ranges::fill(depths_, sees_all_round ? HUGE_VALF : 0);
    if (sees_all_round) return;
    const auto edge = [&](double turn) {
        const double angle = radians(eye.degrees) + turn;
        return static_cast<int>(ray_towards(to_float(std::cos(angle)), to_float(std::sin(angle))));
    };
    const int first = edge(-half_field), last = edge(half_field);
    for (const auto& [from, to] : ray_ranges(first, last + 1 + (last < first ? ray_count : 0)))
        std::ranges::fill(std::span(depths_).subspan(from, to - from), HUGE_VALF);
}

bool OcclusionBuffer::is_front_facing(const Batch& wall) const {
    return (wall.right_x - x_) * (wall.left_y - wall.right_y) > (wall.right_y - y_) * (wall.left_x - wall.right_x);
}

void OcclusionBuffer::add_occluder(const Batch& wall) {
    const float x = wall.right_x - x_, y = wall.right_y - y_;
    const float dx = wall.left_x - wall.right_x, dy = wall.left_y - wall.right_y;
    const float area = x * dy - y * dx;
    // A wall that is nearly edge-on hides nothing, and one at the eye is clipped by the near plane.
    constexpr float clearance = 4;
    if (area < clearance * (std::abs(dx) + std::abs(dy))) return;
    const float first = ray_towards(x, y);
    float last = ray_towards(wall.left_x - x_, wall.left_y - y_);
    if (last < first - rays_in_quarter) last += ray_count;
    for (const auto& [from, to] : ray_ranges(static_cast<int>(std::ceil(first)), static_cast<int>(last))) {
        for (std::size_t ray = from; ray < to; ++ray)
            depths_[ray] = std::min(depths_[ray], area / std::abs(ray_x_[ray] * dy - ray_y_[ray] * dx));
    }
}

bool OcclusionBuffer::is_visible(const BoundingBox& box) const {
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
        if (std::ranges::any_of(std::span(depths_).subspan(from, to - from),
                                [&](float depth) { return depth > distance; }))
            return true;
    }
    return false;
}

void Culler::visit(const GpuLevel& gpu_level, SubsectorId subsector, std::uint32_t rank, const WorldState& world_state,
                   bool walls_occlude) {
    for (const std::uint32_t index : gpu_level.batches_by_subsector[subsector]) {
        const Batch& batch = gpu_level.batches[index];
        if (batch.shape != Batch::Shape::other && !occlusion_.is_front_facing(batch)) continue;
        visible_.push_back({index, rank});
        if (walls_occlude &&
            (batch.shape == Batch::Shape::solid_wall ||
             (batch.shape == Batch::Shape::step &&
              is_closed(gpu_level, *gpu_level.face_of(gpu_level.surfaces[batch.surface]), world_state))))
            occlusion_.add_occluder(batch);
    }
}

std::span<const Culler::VisibleBatch> Culler::cull(const GpuLevel& gpu_level, const View& eye, double half_field,
                                                   const WorldState& world_state) {
    visible_.clear();
    if (gpu_level.batches.empty()) return {};
    occlusion_.reset(eye, half_field);
    const bool walls_occlude = is_inside(gpu_level, eye, world_state);
    stack_.assign(1, {gpu_level.nodes.empty() ? Child::of(SubsectorId{}) : Child{gpu_level.nodes.size() - 1}, nullptr});
    std::uint32_t rank = 0;
    while (!stack_.empty()) {
        const auto [child, box] = stack_.back();
        stack_.pop_back();
        if (box != nullptr && !occlusion_.is_visible(*box)) continue;
        if (child.is_subsector()) {
            visit(gpu_level, child.subsector(), rank++, world_state, walls_occlude);
            continue;
        }
        const CullNode& cull_node = gpu_level.nodes[child.node()];
        const std::size_t near = cull_node.point_on_side(to_float(eye.x), to_float(eye.y));
        for (const std::size_t side : {1 - near, near})
            stack_.emplace_back(cull_node.children[side], &cull_node.boxes[side]);
    }
    // A batch may extend beyond its subsector, so only now are all its possible occluders known.
    std::erase_if(visible_,
                  [&](VisibleBatch visible) { return !occlusion_.is_visible(gpu_level.batches[visible.batch].box); });
    const std::ptrdiff_t fixed_count = std::ssize(visible_);
    for (const std::uint32_t index : gpu_level.polyobject_batches) {
        if (occlusion_.is_visible(polyobject_box(gpu_level, gpu_level.batches[index], world_state)))
            visible_.push_back({index, 0});
    }
    std::rotate(visible_.begin(), visible_.begin() + fixed_count, visible_.end());
    return visible_;
}

}  // namespace cleave::detail::inline viewer
