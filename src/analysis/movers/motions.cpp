// Turns a special's rules into heights.
#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "analysis/movers/movers.hpp"
#include "art/art.hpp"
#include "game/definitions.hpp"
#include "game/measures.hpp"
#include "game/specials/special_names.hpp"

namespace cleave::detail::inline analysis {
namespace {

// The motions of one activation of one special.
class MotionBuilder {
public:
    MotionBuilder(const MoverRules& mover_rules, const LineSpecial& special, const Line& line, const SectorStates& now,
                  const MoverOptions* options = nullptr)
        : level_(mover_rules.level()),
          index_(mover_rules.index()),
          options_(options != nullptr ? *options : mover_rules.options()),
          special_(special),
          line_(line),
          now_(now) {}

    void move(SectorId sector) {
        if (is_busy(sector)) return;
        if (special_.effect == Effect::stairs) return build_stairs(sector);
        if (special_.effect == Effect::donut) return turn_donut(sector);
        if (special_.effect == Effect::pillar) return move_pillar(sector);
        if (special_.effect == Effect::elevator) return move_both(sector);
        if (special_.floor) move_plane(sector, SectorPlane::floor, *special_.floor);
        if (special_.ceiling) move_plane(sector, SectorPlane::ceiling, *special_.ceiling);
    }

    void move_targets() {
        if (special_.target == TargetKind::sectors) {
            for (const SectorId sector : index_.tagged(special_.tag)) move(sector);
        } else if (const std::optional<SectorId> behind = level_.sector(line_, Facing::back)) {
            move(*behind);
        }
    }

    std::vector<Motion> take() { return std::move(motions_); }
    [[nodiscard]] std::vector<SectorId> followers() const { return {taken_.begin(), taken_.end()}; }

private:
    [[nodiscard]] bool is_busy(SectorId sector) const { return now_[sector].is_moving || taken_.contains(sector); }

    // Of the neighbours' planes that lie beyond `past`, the first met on going that way.
    [[nodiscard]] std::optional<double> first_met(SectorId sector, SectorPlane plane, MoveDirection direction,
                                                  double past) const {
        const double sign = direction == MoveDirection::up ? 1 : -1;
        std::optional<double> first;
        for (const SectorId other : index_.neighbours(sector)) {
            const double height = now_[other].height(plane);
            if (sign * height > sign * past && (!first || sign * height < sign * *first)) first = height;
        }
        return first;
    }

    [[nodiscard]] double lowest(SectorId sector, SectorPlane plane) const {
        return first_met(sector, plane, MoveDirection::up, -HUGE_VAL).value_or(now_[sector].height(plane));
    }

    [[nodiscard]] double highest(SectorId sector, SectorPlane plane) const {
        const std::optional<double> found = first_met(sector, plane, MoveDirection::down, HUGE_VAL);
        if (options_.as_original)
            return std::max(found.value_or(-HUGE_VAL), plane == SectorPlane::floor ? -500.0 : 0.0);
        return found.value_or(now_[sector].height(plane));
    }

    [[nodiscard]] double shortest_texture(SectorId sector, SectorPlane plane) const {
        std::optional<double> shortest;
        for (const LineId id : index_.lines_of(sector)) {
            const Line& line = level_.lines[id];
            if (!across(level_, line, sector)) continue;
            for (const Facing facing : both_facings) {
                const Side& side = level_.sides[*line.side(facing)];
                const TextureId texture = plane == SectorPlane::floor ? side.lower : side.upper;
                if (texture == TextureId::none) continue;
                const double height = options_.texture_height ? options_.texture_height(texture) : usual_texture_height;
                shortest = std::min(height, shortest.value_or(height));
            }
        }
        return shortest.value_or(0);
    }

    [[nodiscard]] double destination_height(SectorId sector, SectorPlane plane, const PlaneMove& rule) const {
        const SectorState& own = now_[sector];
        const double from = own.height(plane);
        switch (rule.destination) {
            case MoveDestination::zero:
                return 0;
            case MoveDestination::own_floor:
                return own.floor;
            case MoveDestination::own_ceiling:
                return own.ceiling;
            case MoveDestination::lowest_floor:
                return std::min(own.floor, lowest(sector, SectorPlane::floor));
            case MoveDestination::highest_floor:
                return highest(sector, SectorPlane::floor);
            case MoveDestination::lowest_ceiling:
                return lowest(sector, SectorPlane::ceiling);
            case MoveDestination::lowest_ceiling_or_own:
                return std::min(own.ceiling, lowest(sector, SectorPlane::ceiling));
            case MoveDestination::highest_ceiling:
                return highest(sector, SectorPlane::ceiling);
            case MoveDestination::next_floor:
            case MoveDestination::next_ceiling:
                return first_met(sector, plane, rule.direction, from).value_or(from);
            case MoveDestination::by_texture:
                return from + (rule.direction == MoveDirection::up ? 1 : -1) * shortest_texture(sector, plane);
            case MoveDestination::front_floor:
                break;
        }
        const std::optional<SectorId> front = level_.sector(line_, Facing::front);
        return front ? now_[*front].floor : from;
    }

    [[nodiscard]] double final_height(SectorId sector, SectorPlane plane, const PlaneMove& rule) const {
        const double from = now_[sector].height(plane), base = destination_height(sector, plane, rule);
        if (plane == SectorPlane::floor && rule.destination == MoveDestination::highest_floor && base == from)
            return from;
        const double to = base + rule.offset;
        if (special_.effect != Effect::lift) return to;
        return rule.direction == MoveDirection::down ? std::min(to, from) : std::max(to, from);
    }

    void add(SectorId sector, SectorPlane plane, double to, double speed) {
        const double from = now_[sector].height(plane);
        if (to != from && speed > 0) motions_.push_back({sector, plane, special_.effect, from, to, from, speed});
    }

    void move_plane(SectorId sector, SectorPlane plane, const PlaneMove& rule) {
        const double from = now_[sector].height(plane), to = final_height(sector, plane, rule);
        const bool is_perpetual = special_.effect == Effect::lift && rule.cycle == Cycle::repeats;
        const double back = is_perpetual ? std::max(from, highest(sector, SectorPlane::floor)) : from;
        if ((to == from && back == from) || rule.speed <= 0) return;
        // The engine asks only whether the plane has passed its destination, so it reaches one behind it in a tic.
        const bool is_behind =
            (rule.direction == MoveDirection::up && to < from) || (rule.direction == MoveDirection::down && to > from);
        motions_.push_back({sector, plane, special_.effect, from, to, back, is_behind ? instant_speed : rule.speed,
                            rule.cycle, rule.wait});
    }

    void move_both(SectorId sector) {
        const double to = final_height(sector, SectorPlane::floor, *special_.floor);
        add(sector, SectorPlane::floor, to, special_.floor->speed);
        add(sector, SectorPlane::ceiling, now_[sector].ceiling + to - now_[sector].floor, special_.floor->speed);
    }

    // The plane with farther to go has the special's speed, and the other arrives with it.
    void move_pillar(SectorId sector) {
        const SectorState& own = now_[sector];
        const bool opens = special_.ceiling.has_value();
        if (opens != (own.floor == own.ceiling)) return;
        const bool meets_halfway = !opens && special_.floor->offset == 0;
        const double bottom =
            meets_halfway ? (own.floor + own.ceiling) / 2 : final_height(sector, SectorPlane::floor, *special_.floor);
        const double top = opens ? final_height(sector, SectorPlane::ceiling, *special_.ceiling) : bottom;
        const double below = std::abs(bottom - own.floor), above = std::abs(top - own.ceiling);
        const double farther = std::max(below, above);
        if (farther == 0) return;
        add(sector, SectorPlane::floor, bottom, special_.floor->speed * below / farther);
        add(sector, SectorPlane::ceiling, top, special_.floor->speed * above / farther);
    }

    void turn_donut(SectorId pillar) {
        if (index_.lines_of(pillar).empty()) return;
        const std::optional<SectorId> ring = across(level_, level_.lines[index_.lines_of(pillar).front()], pillar);
        if (!ring || is_busy(*ring)) return;
        for (const LineId id : index_.lines_of(*ring)) {
            const std::optional<SectorId> model = level_.sector(level_.lines[id], Facing::back);
            if (!model || model == pillar) continue;
            const double height = now_[*model].floor, speed = special_.floor->speed;
            taken_.insert({pillar, *ring});
            add(*ring, SectorPlane::floor, height, height < now_[*ring].floor ? instant_speed : speed);
            add(pillar, SectorPlane::floor, height, height > now_[pillar].floor ? instant_speed : speed);
            return;
        }
    }

    // `height` is that of `step`; only the original engine's fault changes it.
    std::optional<SectorId> next_step(SectorId step, double& height) const {
        for (const LineId id : index_.lines_of(step)) {
            const Line& line = level_.lines[id];
            const std::optional<SectorId> next = across(level_, line, step);
            if (!next || level_.sector(line, Facing::front) != step) continue;
            const bool same_flat = level_.sectors[*next].floor_flat == level_.sectors[step].floor_flat;
            if (special_.stair_rule == StairRule::same_flat && !same_flat) continue;
            if (!is_busy(*next)) return next;
            if (options_.as_original) height += special_.floor->offset;
        }
        return std::nullopt;
    }

    void build_stairs(SectorId first) {
        const PlaneMove& rule = *special_.floor;
        struct Step {
            SectorId sector;
            double height;
            std::int32_t next_mark;
        };
        std::vector<Step> steps = {{first, now_[first].floor + rule.offset, zdoom::Stairs_Special1}};
        taken_.insert(first);
        for (std::size_t at = 0; at < steps.size(); ++at) {
            Step step = steps[at];
            const double rise = std::abs(step.height - now_[step.sector].floor);
            const bool keeps_pace = special_.is_synchronized && rule.offset != 0;
            add(step.sector, SectorPlane::floor, step.height,
                keeps_pace ? rule.speed * rise / std::abs(rule.offset) : rule.speed);
            const auto follow = [&](SectorId next) {
                taken_.insert(next);
                steps.push_back({next, step.height + rule.offset,
                                 zdoom::Stairs_Special1 + zdoom::Stairs_Special2 - step.next_mark});
            };
            if (special_.stair_rule != StairRule::marked) {
                if (const std::optional<SectorId> next = next_step(step.sector, step.height)) follow(*next);
                continue;
            }
            for (const SectorId next : index_.neighbours(step.sector)) {
                if ((level_.sectors[next].special & zdoom::sector_kind_bits) == step.next_mark && !is_busy(next))
                    follow(next);
            }
        }
    }

    const Level& level_;
    const SectorIndex& index_;
    const MoverOptions& options_;
    const LineSpecial& special_;
    const Line& line_;
    const SectorStates& now_;
    std::unordered_set<SectorId> taken_;  // by this special's stairs and donuts
    std::vector<Motion> motions_;
};

}  // namespace

std::vector<Motion> MoverRules::motions(const LineSpecial& special, const Line& line, const SectorStates& now) const {
    if (!special.moves()) return {};
    MotionBuilder builder(*this, special, line, now);
    builder.move_targets();
    return builder.take();
}

std::vector<Motion> MoverRules::motions_of(std::span<const SectorId> sectors, const LineSpecial& special,
                                           const Line& line, const SectorStates& now, bool as_original) const {
    const MoverOptions options{as_original, options_.texture_height};
    MotionBuilder builder(*this, special, line, now, &options);
    for (const SectorId sector : sectors) builder.move(sector);
    return builder.take();
}

std::vector<SectorId> MoverRules::followers(const LineSpecial& special, const Line& line,
                                            const SectorStates& now) const {
    MotionBuilder builder(*this, special, line, now);
    builder.move_targets();
    return builder.followers();
}

std::optional<Motion> MoverRules::timed_door(SectorId sector, const SectorStates& now) const {
    const TimedDoor door = special_of(level_, level_.sectors[sector]).value_or(SectorSpecial{}).door;
    if (door == TimedDoor::none) return std::nullopt;
    const bool closes = door == TimedDoor::closes_after_30_seconds;
    const LineSpecial special =
        *game_definitions(Game::doom)
             .specials.doom_style_meaning(closes ? doom_line::W1_Door_Close : doom_line::W1_Door_Raise, 0);
    const Line no_line;
    MotionBuilder builder(*this, special, no_line, now);
    builder.move(sector);
    std::vector<Motion> motions = builder.take();
    if (motions.empty()) return std::nullopt;
    motions.front().delay = (closes ? 30 : 300) * tics_per_second;
    return motions.front();
}

}  // namespace cleave::detail::inline analysis
