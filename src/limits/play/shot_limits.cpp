#include "limits/play/shot_limits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/sort_distinct.hpp"
#include "game/definitions.hpp"
#include "game/measures.hpp"

namespace cleave::detail::inline limits {
namespace {

constexpr std::size_t max_intercepts = 128, max_pressed_switches = 16;
// From the first line that a bullet crosses; the gun is somewhere before that.
constexpr double bullet_range = 2048 - 2 * player_radius;
constexpr double gun_height = 36;

struct BulletCrossing {
    double distance = 0;
    LineId line{};
    std::array<bool, 2> is_start{};  // whether a player can shoot through it in the order of the list, and against it
};

// Finds the most of some lines that one shot crosses. Its work is bounded, and past that it finds nothing.
class ShotSearch {
public:
    // With `is_level`, a bullet stops at a step; otherwise only at what is shut.
    ShotSearch(const PlayedLevel& played, std::vector<bool> counts, bool is_level)
        : played_(played), nav_(played.nav), counts_(std::move(counts)), is_level_(is_level) {}

    // Each of `seeds` is shot through at its middle, unless it is in a result already.
    void add(const std::vector<LineId>& seeds, const PassedPlayLimit& limit, PassedPlayLimits& passed) {
        std::vector<bool> is_told(counts_.size());
        for (const LineId seed : seeds) {
            if (is_told[number(seed)] || nav_.regions.of_line[seed].empty()) continue;
            const std::span<const LineSpan> spans = nav_.regions.of_line[seed];
            shoot_through(nav_.regions.edges[spans[spans.size() / 2].edge].half);
            if (crossings_.size() <= limit.limit) continue;
            PassedPlayLimit found = limit;
            take_most(0, found);
            std::ranges::reverse(crossings_);
            take_most(1, found);
            const bool is_new = std::ranges::none_of(found.lines, [&](LineId id) { return is_told[number(id)]; });
            if (found.count <= found.limit) continue;
            for (const LineId id : found.lines) is_told[number(id)] = true;
            sort_distinct(found.lines);
            if (is_new) passed.push_back(std::move(found));
        }
    }

private:
    void shoot_through(HalfEdgeId half) {
        origin_ = (nav_.from(half) + nav_.to(half)) * 0.5;
        aim_ = (nav_.to(half) - nav_.from(half)).left().normalized();
        const std::array<SectorId, 2> sectors = nav_.borders[*nav_.edge_of[half]].sectors;
        crossings_.clear();
        if (nav_.borders[*nav_.edge_of[half]].is_solid) return;
        height_ = std::max(nav_.level.sectors[sectors[0]].floor, nav_.level.sectors[sectors[1]].floor) + gun_height;
        follow(twin(half), -1);
        std::ranges::reverse(crossings_);
        if (cross_edge(half, 0, 1)) follow(half, 1);
    }

    // From the triangle on the left of `entry`, along the aim or against it.
    void follow(HalfEdgeId entry, double way) {
        for (; steps_left_ > 0 && nav_.regions.left_of[entry] != RegionId::outside; --steps_left_) {
            const HalfEdgeId next = nav_.mesh.next(entry);
            const HalfEdgeId exit = way * cross(aim_, nav_.to(next) - origin_) > 0 ? next : nav_.mesh.next(next);
            entry = twin(exit);
            if (!nav_.edge_of[exit]) continue;
            const Vec2 along = nav_.to(exit) - nav_.from(exit);
            const double distance = cross(nav_.from(exit) - origin_, along) / cross(aim_, along);
            if (!(std::abs(distance) < bullet_range) || !cross_edge(entry, distance, way)) return;
        }
    }

    // Whether the bullet goes on, into the triangle on the left of `entry`.
    bool cross_edge(HalfEdgeId entry, double distance, double way) {
        const EdgeId edge = *nav_.edge_of[entry];
        const bool is_open = lets_bullet_through(nav_.borders[edge]);
        const bool before = played_.is_reached(nav_.regions.left_of[twin(entry)]);
        const bool after = is_open && played_.is_reached(nav_.regions.left_of[entry]);
        for (const LineSpan& span : nav_.regions.along_edge[edge]) {
            if (counts_[number(span.line)])
                crossings_.push_back({distance, span.line, {way > 0 ? before : after, way > 0 ? after : before}});
        }
        return is_open;
    }

    [[nodiscard]] bool lets_bullet_through(const NavEdge& border) const {
        if (border.is_solid) return false;
        const Sector &one = nav_.level.sectors[border.sectors[0]], &other = nav_.level.sectors[border.sectors[1]];
        const double bottom = std::max(one.floor, other.floor), top = std::min(one.ceiling, other.ceiling);
        return is_level_ ? bottom < height_ && height_ < top : bottom < top;
    }

    void take_most(std::size_t direction, PassedPlayLimit& most) const {
        auto end = crossings_.begin();
        for (auto first = end; first != crossings_.end(); ++first) {
            while (end != crossings_.end() && std::abs(end->distance - first->distance) < bullet_range) ++end;
            const auto count = static_cast<std::size_t>(end - first);
            if (!first->is_start[direction] || count <= most.count) continue;
            most.count = count;
            most.at = to_fixed(origin_ + aim_ * first->distance);
            most.lines.resize(count);
            std::transform(first, end, most.lines.begin(), [](const BulletCrossing& each) { return each.line; });
        }
    }

    const PlayedLevel& played_;
    const NavMesh& nav_;
    std::vector<bool> counts_;
    bool is_level_;
    Vec2 origin_, aim_;
    double height_ = 0;
    std::vector<BulletCrossing> crossings_;
    std::size_t steps_left_ = 4'000'000;
};

// A switch that can be used again is listed for a second, which is too short for a hand to press 17. But a bullet
// presses every one of the special 46 that it crosses.
void add_shot_switches(const PlayedLevel& played, PassedPlayLimits& passed) {
    constexpr std::int32_t GR_Door_Open = 46;
    const Level& level = played.nav.level;
    if (level.game == Game::hexen) return;
    const auto is_switch = [&](TextureId id) { return level.definitions().switches.other_face(level.textures[id]); };
    std::vector<LineId> switches;
    std::vector<bool> counts(level.lines.size());
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.special != GR_Door_Open || !line.front) continue;
        const Side& side = level.sides[*line.front];
        if (!is_switch(side.upper) && !is_switch(side.middle) && !is_switch(side.lower)) continue;
        switches.push_back(id);
        counts[number(id)] = true;
    }
    if (switches.size() <= max_pressed_switches) return;
    ShotSearch(played, std::move(counts), true)
        .add(switches, {.kind = PlayLimit::switches, .limit = max_pressed_switches, .is_fatal = true}, passed);
}

// A row that is too long has so many lines that a sample finds it.
void add_rows_of_lines(const PlayedLevel& played, PassedPlayLimits& passed) {
    constexpr std::size_t sample_step = 16;
    const Level& level = played.nav.level;
    std::vector<LineId> seeds;
    std::size_t two_sided = 0;
    for (const LineId id : level.lines.ids()) {
        if (level.lines[id].back && two_sided++ % sample_step == 0) seeds.push_back(id);
    }
    ShotSearch(played, std::vector<bool>(level.lines.size(), true), false)
        .add(seeds, {.kind = PlayLimit::intercepts, .limit = max_intercepts}, passed);
}

// A shot through the middle of a small square meets every thing whose centre is in it.
void add_piles_of_things(const PlayedLevel& played, PassedPlayLimits& passed) {
    constexpr int square_bits = 16 + 4, least_radius = 10;
    const NavMesh& nav = played.nav;
    std::vector<std::pair<std::pair<Fixed, Fixed>, ThingId>> squares;
    for (const ThingId id : nav.level.things.ids()) {
        const Thing& thing = nav.level.things[id];
        const ThingType* type = nav.thing_types[id];
        if (type != nullptr && type->category >= ThingCategory::monster && type->radius >= least_radius &&
            !thing.has(ThingFlag::not_single) && played.is_reached(nav.region(id)))
            squares.push_back({{thing.at.x >> square_bits, thing.at.y >> square_bits}, id});
    }
    std::ranges::sort(squares);
    for (auto first = squares.begin(), end = first; first != squares.end(); first = end) {
        end = std::find_if(first, squares.end(), [&](const auto& each) { return each.first != first->first; });
        if (std::cmp_less_equal(end - first, max_intercepts)) continue;
        PassedPlayLimit found{PlayLimit::intercepts, 0, max_intercepts};
        for (const ThingFlag skill : {ThingFlag::skill4, ThingFlag::skill3, ThingFlag::skill1}) {
            std::vector<ThingId> pile;
            for (const auto& [square, id] : std::span(first, end)) {
                if (nav.level.things[id].has(skill)) pile.push_back(id);
            }
            if (pile.size() > found.things.size()) found.things = std::move(pile);
        }
        found.count = found.things.size();
        found.at = nav.level.things[first->second].at;
        if (found.count > found.limit) passed.push_back(std::move(found));
    }
}

}  // namespace

void add_shot_limits(const PlayedLevel& played, PassedPlayLimits& passed) {
    add_shot_switches(played, passed);
    add_rows_of_lines(played, passed);
    add_piles_of_things(played, passed);
}

}  // namespace cleave::detail::inline limits
