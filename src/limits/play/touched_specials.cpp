// Branch and bound over a quadtree of the box's centre: a square is dropped once too few lines come near it.
#include "limits/play/touched_specials.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "analysis/things/check_position.hpp"
#include "base/sort_distinct.hpp"
#include "game/measures.hpp"
#include "geom/square.hpp"

namespace cleave::detail::inline limits {
namespace {

constexpr std::size_t max_touched_specials = 8;

struct SpecialSegment {
    Vec2 from, to;
    LineId id{};
};

// Places for a box's centre, and the lines that the box may touch from there.
struct CentreSquare {
    Vec2 centre;
    double half = 0;
    std::vector<SpecialSegment> lines;
};

// The player, or the monsters of one size.
struct MovingBody {
    double radius = player_radius, height = player_height;
    bool takes_any_step = false;
    std::vector<ThingId> monsters;

    [[nodiscard]] Walker walker() const { return monsters.empty() ? Walker::player : Walker::monster; }
};

// Any special counts, even a scroller's. Hexen clears a few as the level loads.
std::vector<SpecialSegment> passable_specials(const Level& level) {
    using namespace zdoom;
    std::vector<SpecialSegment> lines;
    for (const LineId id : level.lines.ids()) {
        const Line& line = level.lines[id];
        if (line.special == 0 || is_wall_for(line, Walker::player)) continue;
        if (level.game != Game::hexen ||
            !is_any_of(line.special, {Line_SetIdentification, Polyobj_StartLine, Polyobj_ExplicitLine}))
            lines.push_back({to_units(level.vertices[line.from]), to_units(level.vertices[line.to]), id});
    }
    return lines;
}

// The player, and then the wider monsters from the narrowest up.
std::vector<MovingBody> moving_bodies(const NavMesh& nav) {
    std::map<std::tuple<std::int32_t, std::int32_t, bool>, MovingBody> monsters;
    for (const ThingId id : nav.level.things.ids()) {
        const ThingType* type = nav.thing_types[id];
        if (type == nullptr || type->category != ThingCategory::monster || type->radius <= player_radius ||
            type->has(thing_traits::stationary) || (nav.level.things[id].flags & every_skill) == 0)
            continue;
        MovingBody& body = monsters[{type->radius, type->height, type->has(thing_traits::takes_any_step)}];
        body.radius = type->radius;
        body.height = type->height;
        body.takes_any_step = type->has(thing_traits::takes_any_step);
        body.monsters.push_back(id);
    }
    std::vector<MovingBody> bodies(1);
    for (auto& [key, body] : monsters) bodies.push_back(std::move(body));
    return bodies;
}

// Its work is bounded, and past that it finds no more.
class TouchSearch {
public:
    TouchSearch(const PlayedLevel& played, PassedPlayLimits& passed)
        : played_(played), nav_(played.nav), passed_(passed) {}

    // The small squares from which a box may touch too many.
    void narrow(const CentreSquare& square, double radius, std::vector<CentreSquare>& crowded) {
        constexpr double small = 32;
        if (square.half <= small) return crowded.push_back(square);
        for_each_quarter(square, radius, [&](const CentreSquare& quarter) { narrow(quarter, radius, crowded); });
    }

    void search(const CentreSquare& square, const MovingBody& body) {
        // A monster moves by strides, and so seldom finds a place that is smaller.
        const double finest = body.monsters.empty() ? 0.5 : 4;
        if (std::ranges::all_of(square.lines, [&](const SpecialSegment& line) { return told_.contains(line.id); }))
            return;
        touched_.clear();
        for (const SpecialSegment& line : square.lines) {
            if (crosses_square(line.from, line.to, square.centre, body.radius)) touched_.push_back(line.id);
        }
        if (touched_.size() > max_touched_specials && !try_centre(square, body, touched_)) return;
        if (square.half > finest)
            for_each_quarter(square, body.radius, [&](const CentreSquare& quarter) { search(quarter, body); });
    }

private:
    template <class Visit>
    void for_each_quarter(const CentreSquare& square, double radius, Visit visit) {
        CentreSquare quarter{.half = square.half / 2};
        quarter.lines.reserve(square.lines.size());
        for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{1, 1}}) {
            if (!spend(square.lines.size())) return;
            quarter.centre = square.centre + corner * quarter.half;
            quarter.lines.clear();
            for (const SpecialSegment& line : square.lines) {
                if (crosses_square(line.from, line.to, quarter.centre, radius + quarter.half))
                    quarter.lines.push_back(line);
            }
            if (quarter.lines.size() > max_touched_specials) visit(quarter);
        }
    }

    bool spend(std::size_t work) {
        work_left_ -= std::min(work, work_left_);
        return work_left_ > 0;
    }

    CheckedPosition position(Vec2 at, double radius, const MovingBody& body) {
        constexpr std::size_t cost = 100;
        if (!spend(cost) || std::max(std::abs(at.x), std::abs(at.y)) > max_coordinate) return {};
        if (!checker_) checker_.emplace(nav_.level, nav_.regions, nav_.planes, played_.reach.may_move);
        return checker_->check(at, radius, body.walker());
    }

    static bool has_room(const CheckedPosition& at, const MovingBody& body) {
        const bool minds_drops = body.walker() == Walker::monster && !body.takes_any_step;
        return at.is_clear() && (at.may_change || (at.opening() >= body.height &&
                                                   (!minds_drops || at.floor.z - at.drop_off.z <= max_step_height)));
    }

    // Whether the rest of the square is worth a look.
    bool try_centre(const CentreSquare& square, const MovingBody& body, const std::vector<LineId>& touched) {
        if (std::ranges::all_of(touched, [&](LineId id) { return told_.contains(id); })) return true;
        const FixedPoint at = to_fixed(square.centre);
        const std::tuple origin(&body, at.x >> (16 + 6), at.y >> (16 + 6));
        if (sought_from_.contains(origin)) return false;
        const bool is_small = square.half <= body.radius / 2;
        // What is in the way of the smaller box is in the way from every place in the square.
        if (!has_room(position(square.centre, body.radius, body), body))
            return !is_small || has_room(position(square.centre, body.radius - square.half, body), body);
        PassedPlayLimit found{PlayLimit::special_lines, touched.size(), max_touched_specials};
        found.at = at;
        found.lines = touched;
        if (body.monsters.empty()) {
            if (!played_.is_reached(nav_.regions.at(at))) return !is_small;
        } else {
            const std::optional<ThingId> monster = monster_that_comes(square.centre, body);
            if (!monster) {
                sought_from_.insert(origin);
                return false;
            }
            found.things = {*monster};
        }
        tell(std::move(found));
        return true;
    }

    // A short best-first search of a grid, from the place towards the nearest of the monsters.
    std::optional<ThingId> monster_that_comes(Vec2 place, const MovingBody& body) {
        constexpr std::size_t most_places = 100;
        const auto start_of = [&](ThingId id) { return to_units(nav_.level.things[id].at); };
        spend(body.monsters.size());
        const ThingId monster =
            std::ranges::min(body.monsters, {}, [&](ThingId id) { return (start_of(id) - place).squared_length(); });
        const double step = body.radius;
        std::set<std::tuple<double, int, int>> open = {{(start_of(monster) - place).length(), 0, 0}};
        std::set<std::pair<int, int>> seen;
        while (!open.empty() && seen.size() < most_places) {
            const auto [distance, x, y] = open.extract(open.begin()).value();
            if (!seen.emplace(x, y).second) continue;
            if (!has_room(position(place + Vec2{x * step, y * step}, body.radius, body), body)) continue;
            if (distance <= 1.5 * step) return monster;
            for (const auto& [next_x, next_y] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}})
                open.emplace((start_of(monster) - place - Vec2{next_x * step, next_y * step}).length(), next_x, next_y);
        }
        return std::nullopt;
    }

    // Places that share a line are one cause.
    void tell(PassedPlayLimit found) {
        const auto shared = std::ranges::find_if(found.lines, [&](LineId id) { return told_.contains(id); });
        const std::size_t index = shared != found.lines.end() ? told_.at(*shared) : passed_.size();
        for (const LineId id : found.lines) told_.try_emplace(id, index);
        if (index == passed_.size()) return passed_.push_back(std::move(found));
        PassedPlayLimit& known = passed_[index];
        if (known.things != found.things) return;
        spend(known.lines.size());
        if (found.count > known.count) std::swap(known, found);
        known.lines.insert(known.lines.end(), found.lines.begin(), found.lines.end());
        sort_distinct(known.lines);
    }

    const PlayedLevel& played_;
    const NavMesh& nav_;
    PassedPlayLimits& passed_;
    std::optional<PositionChecker> checker_;
    std::vector<LineId> touched_;
    std::set<std::tuple<const MovingBody*, Fixed, Fixed>> sought_from_;  // in vain, by squares of 64 units
    std::map<LineId, std::size_t> told_;                                 // where in `passed_`
    std::size_t work_left_ = 20'000'000;
};

}  // namespace

void add_touched_specials(const PlayedLevel& played, PassedPlayLimits& passed) {
    const std::vector<MovingBody> bodies = moving_bodies(played.nav);
    TouchSearch search(played, passed);
    std::vector<CentreSquare> crowded;
    search.narrow({.half = max_coordinate + 1, .lines = passable_specials(played.nav.level)}, bodies.back().radius,
                  crowded);
    for (const MovingBody& body : bodies) {
        for (const CentreSquare& square : crowded) search.search(square, body);
    }
}

}  // namespace cleave::detail::inline limits
