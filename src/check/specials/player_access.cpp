#include "check/specials/player_access.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/movers/may_move.hpp"
#include "game/measures.hpp"
#include "game/specials/special_names.hpp"
#include "level/lines.hpp"

namespace cleave::detail::inline check {
namespace {

constexpr double use_range = 64;

Groups<SectorId, RegionId> reached_regions(const CheckContext& context) {
    std::vector<std::pair<SectorId, RegionId>> members;
    for (const RegionId id : context.regions.regions.ids()) {
        const std::optional<SectorId> sector = context.regions.regions[id].physical;
        if (sector && context.reach().regions[id] == Access::reached) members.emplace_back(*sector, id);
    }
    return {context.level.sectors.size(), members};
}

// In the original Doom and Heretic only a line or a boss can name a tag, so any other moves nothing.
std::vector<bool> sectors_that_original_moves(const CheckContext& context) {
    if (context.level.specials != SpecialStyle::doom || context.level.game == Game::strife)
        return context.reach().may_move;
    Level level = context.level;
    std::set<std::int32_t> named;
    for (const Line& line : level.lines) {
        if (line.special != 0) named.insert(line.tag);
    }
    for (Sector& sector : level.sectors.rows) {
        if (!named.contains(sector.tag) && !is_boss_tag(sector.tag)) sector.tag = 0;
    }
    return sectors_that_may_move(level);
}

}  // namespace

PlayerAccess::PlayerAccess(const CheckContext& context)
    : context_(context),
      planes_(flat_planes(context.level)),
      may_move_(sectors_that_original_moves(context)),
      checker_(context.level, context.regions, planes_, may_move_),
      reached_(reached_regions(context)) {}

std::optional<CheckedPosition> PlayerAccess::standing_at(Vec2 at) {
    if (!is_out_of_tries()) --tries_left_;
    if (std::max(std::abs(at.x), std::abs(at.y)) > max_coordinate) return std::nullopt;
    if (context_.reach().regions[context_.regions.at(to_fixed(at))] != Access::reached) return std::nullopt;
    const CheckedPosition position = checker_.check(at, player_radius, Walker::player);
    const bool fits = position.is_clear() && (position.may_change || position.opening() >= player_height);
    return fits ? std::optional(position) : std::nullopt;
}

bool PlayerAccess::can_stand_in_triangle(HalfEdgeId half) {
    constexpr double spacing = 2, most_rows = 64;
    const Triangulation& mesh = context_.regions.triangulation;
    const Vec2 corner = to_units(mesh.position(mesh.origin(half)));
    const Vec2 first = to_units(mesh.position(mesh.head(half))) - corner;
    const Vec2 second = to_units(mesh.position(mesh.head(mesh.next(half)))) - corner;
    const int rows = static_cast<int>(std::clamp(std::max(first.length(), second.length()) / spacing, 1.0, most_rows));
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; row + column < rows; ++column) {
            const std::optional<CheckedPosition> position =
                standing_at(corner + (first * (row + 1.0 / 3) + second * (column + 1.0 / 3)) * (1.0 / rows));
            if (is_out_of_tries() || (position && (position->may_change || !position->floor.line))) return true;
        }
    }
    return false;
}

bool PlayerAccess::can_stand_in(SectorId sector) {
    return std::ranges::any_of(reached_[sector], [&](RegionId region) {
        return std::ranges::any_of(context_.regions.triangles[region],
                                   [&](HalfEdgeId half) { return can_stand_in_triangle(half); });
    });
}

// The engine stops at the first line that is shut or has a special. One that acts once then loses its special.
bool PlayerAccess::is_use_stopped(Vec2 from, Vec2 to, LineId target) {
    const Level& level = context_.level;
    return std::ranges::any_of(checker_.lines_in(from, use_range), [&](LineId id) {
        const Line& line = level.lines[id];
        const Vec2 start = to_units(level.vertices[line.from]), end = to_units(level.vertices[line.to]);
        const bool crosses = cross(to - from, start - from) * cross(to - from, end - from) <= 0 &&
                             cross(end - start, from - start) * cross(end - start, to - start) < 0;
        if (id == target || !crosses) return false;
        const std::optional<SectorId> front = level.sector(line, Facing::front),
                                      back = level.sector(line, Facing::back);
        if (!front || !back) return true;
        const std::optional<LineSpecial> special = special_of(level, line);
        if (special && (special->trigger & mask(LineFlag::repeats)) != 0) return true;
        const Sector &near = level.sectors[*front], &far = level.sectors[*back];
        const bool is_shut = std::min(near.ceiling, far.ceiling) <= std::max(near.floor, far.floor);
        return is_shut && !may_move_[number(*front)] && !may_move_[number(*back)];
    });
}

bool PlayerAccess::can_use(LineId id) {
    constexpr double spacing = 8, most_points = 64;
    constexpr int directions = 15;
    const Line& line = context_.level.lines[id];
    const Vec2 start = to_units(context_.level.vertices[line.from]), along = line_vector(context_.level, line);
    const int points = static_cast<int>(std::min(std::ceil(along.length() / spacing), most_points));
    for (int point = 0; point < points; ++point) {
        const Vec2 aim = start + along * ((point + 0.5) / points);
        for (int turn = 0; turn < directions; ++turn) {
            const Vec2 away = direction(along.angle() - std::numbers::pi * (turn + 0.5) / directions);
            for (const double distance : {16.0, 20.0, 24.0, 32.0, 40.0, 48.0, 56.0, use_range - 1}) {
                const Vec2 at = aim + away * distance;
                if (is_out_of_tries() || (standing_at(at) && !is_use_stopped(at, aim, id))) return true;
            }
        }
    }
    return false;
}

}  // namespace cleave::detail::inline check
