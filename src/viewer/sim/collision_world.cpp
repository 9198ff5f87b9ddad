#include "viewer/sim/collision_world.hpp"

#include <algorithm>

#include "analysis/sectors/wall_texture_size.hpp"
#include "level/map_info_of.hpp"
#include "nodes/locate.hpp"

namespace cleave::detail::inline viewer {
namespace {

Table<TextureId, std::optional<WallTextureSize>> sizes_of_masked_textures(const Level& level, const Art& art) {
    Table<TextureId, std::optional<WallTextureSize>> sizes;
    sizes.rows.resize(level.textures.size());
    for (const Line& line : level.lines) {
        if (!line.front || !line.back) continue;
        for (const SideId side : {*line.front, *line.back}) {
            const TextureId texture = level.sides[side].middle;
            if (texture == TextureId::none || sizes[texture]) continue;
            const std::string& name = level.textures[texture];
            sizes[texture] = art.has_picture(name) ? wall_texture_size(*art.wall(name))
                                                   : WallTextureSize{.height = height_as_wall(art, name)};
        }
    }
    return sizes;
}

FixedPoint on_the_map(Vec2 point) {
    return {to_fixed(std::clamp(point.x, -max_coordinate, max_coordinate)),
            to_fixed(std::clamp(point.y, -max_coordinate, max_coordinate))};
}

}  // namespace

Vec2 PlacedLine::nearest_to(Vec2 point) const {
    const Vec2 along = to - from;
    return from + along * nearest_fraction(along, point - from);
}

CollisionWorld::CollisionWorld(const World& world, const Tree& tree, const Art& art)
    : world_(&world),
      level_(&world.level()),
      tree_(&tree),
      blockmap_(build_blockmap(*level_, false)),
      rules_(map_rules_of(*level_)),
      masked_sizes_(sizes_of_masked_textures(*level_, art)),
      in_polyobject_(level_->lines.size()) {
    for (const Polyobject& polyobject : world.polyobjects()) {
        double radius = 0;
        for (const LineId id : polyobject.lines) {
            in_polyobject_[number(id)] = true;
            for (const VertexId end : {level_->lines[id].from, level_->lines[id].to})
                radius = std::max(radius, (to_units(level_->vertices[end]) - to_units(polyobject.anchor)).length());
        }
        polyobject_radii_.push_back(radius);
    }
}

std::optional<SectorId> CollisionWorld::sector_at(Vec2 point) const {
    return nodes::sector_at(*level_, *tree_, on_the_map(point));
}

bool CollisionWorld::is_void(Vec2 point) const {
    const auto is_behind_a_wall = [&](Vec2 probe) {
        if (!sector_at(probe)) return true;
        return std::ranges::any_of(tree_->segs_of(subsector_at(*tree_, on_the_map(probe))), [&](const Seg& seg) {
            if (!seg.line) return false;
            const Line& line = level_->lines[*seg.line];
            const PlacedLine placed{*seg.line, to_units(level_->vertices[line.from]),
                                    to_units(level_->vertices[line.to])};
            return !level_->sector(line, placed.facing(probe));
        });
    };
    // A point in line with a wall may be in a doorway or in the void. Only the points beside it can tell.
    constexpr Vec2 aside{0.031, 0.017};
    return is_behind_a_wall(point + aside) && is_behind_a_wall(point - aside);
}

std::vector<PlacedLine> CollisionWorld::lines_near(Vec2 point, double reach) const {
    constexpr double rounding = 2;  // the blockmap drops the fractions of vertices
    const auto blocks = [&](double middle, std::size_t count) {
        const auto block = [&](double at) {
            return static_cast<std::size_t>(std::clamp(at / Blockmap::block_size, 0.0, static_cast<double>(count - 1)));
        };
        return std::pair(block(middle - reach - rounding), block(middle + reach + rounding));
    };
    const auto [west, east] = blocks(point.x - blockmap_.left, blockmap_.columns);
    const auto [south, north] = blocks(point.y - blockmap_.bottom, blockmap_.rows);
    std::vector<LineId> ids;
    for (std::size_t row = south; row <= north; ++row) {
        for (std::size_t column = west; column <= east; ++column) {
            const std::span<const LineId> here = blockmap_.lines_in(row * blockmap_.columns + column);
            ids.insert(ids.end(), here.begin(), here.end());
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());

    std::vector<PlacedLine> lines;
    lines.reserve(ids.size());
    for (const LineId id : ids) {
        const Line& line = level_->lines[id];
        if (!in_polyobject_[number(id)])
            lines.push_back({id, to_units(level_->vertices[line.from]), to_units(level_->vertices[line.to])});
    }
    for (std::size_t index = 0; index < polyobject_radii_.size(); ++index) {
        const PolyobjectPose& pose = world_->now().polyobjects[index];
        if ((pose.at - point).length() > polyobject_radii_[index] + reach * std::numbers::sqrt2) continue;
        for (const LineId id : world_->polyobjects()[index].lines) {
            const Vertex from = level_->vertices[level_->lines[id].from];
            const Vertex to = level_->vertices[level_->lines[id].to];
            if (from != to) lines.push_back({id, pose.place(from), pose.place(to), true});
        }
    }
    return lines;
}

std::vector<LineCrossing> CollisionWorld::crossings(Vec2 origin, Vec2 dir, double start, double end) const {
    std::vector<LineCrossing> found;
    for (const PlacedLine& line : lines_near(origin + dir * ((start + end) / 2), (end - start) / 2)) {
        // A vertex on the ray counts as left of it, so that the ray cannot slip between two lines.
        const double from_aside = dot(line.from - origin, dir.right());
        const double to_aside = dot(line.to - origin, dir.right());
        if ((from_aside > 0) == (to_aside > 0)) continue;
        const Vec2 point = line.from + (line.to - line.from) * (from_aside / (from_aside - to_aside));
        const double distance = dot(point - origin, dir);
        if (distance >= start && distance < end)
            found.push_back({line, distance, to_aside > 0 ? Facing::front : Facing::back});
    }
    std::ranges::stable_sort(found, {}, &LineCrossing::distance);
    return found;
}

Plane CollisionWorld::plane(PlaneOf which) const {
    const Sector& sector = level_->sectors[which.sector];
    Plane moved = world_->sectors().planes[which.sector].of(which.plane);
    moved.height -= which.plane == SectorPlane::floor ? sector.floor : sector.ceiling;
    moved.height += which.height(world_->now().heights);
    return moved;
}

HeightSpan CollisionWorld::masked_span(LineId id, Facing facing) const {
    const Line& line = level_->lines[id];
    const std::optional<SectorId> near = level_->sector(line, facing);
    const std::optional<SectorId> far = level_->sector(line, opposite(facing));
    if (!near || !far) return {};
    const Side& side = level_->sides[*line.side(facing)];
    const std::optional<WallTextureSize>& size = masked_sizes_[side.middle];
    if (!size) return {};
    const SectorStates& now = world_->now().heights;
    const Sector here{.floor = now[*near].floor, .ceiling = now[*near].ceiling};
    const Sector beyond{.floor = now[*far].floor, .ceiling = now[*far].ceiling};
    const WallMapping mapping =
        wall_mapping(wall_transform(*level_, rules_, id, line.side(facing), WallPart::masked), *size);
    return Wall{line, side, here, &beyond, false, 0, 0}.masked_span(mapping.height, mapping.shift_y);
}

}  // namespace cleave::detail::inline viewer
