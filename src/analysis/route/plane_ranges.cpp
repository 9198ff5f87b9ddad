// Interval analysis, with widening (Cousot and Cousot, 1977). Most destinations grow with the heights that they are
// taken from, so a special is run on the lowest heights and on the highest, and again whenever one of those changes.
#include "analysis/route/plane_ranges.hpp"

#include <algorithm>

#include "analysis/regions/union_find.hpp"
#include "base/sort_distinct.hpp"
#include "game/definitions.hpp"

namespace cleave::detail::inline analysis {
namespace {

constexpr double furthest_height = 1 << 20;
// Sectors that each go by the other's height could climb for ever.
constexpr std::size_t changes_before_widening = 32;

constexpr Line no_line;

bool goes_to_next(const PlaneMove& move) {
    return move.destination == MoveDestination::next_floor || move.destination == MoveDestination::next_ceiling;
}

// Whether it goes further each time.
bool is_relative_move(const std::optional<PlaneMove>& move, MoveDestination own) {
    return move &&
           (move->destination == own || move->destination == MoveDestination::by_texture || goes_to_next(*move));
}

bool is_relative_special(const LineSpecial& special) {
    return special.effect != Effect::donut && (is_relative_move(special.floor, MoveDestination::own_floor) ||
                                               is_relative_move(special.ceiling, MoveDestination::own_ceiling));
}

bool goes_by_distance(const LineSpecial& special) {
    const std::optional<PlaneMove>& move = special.floor ? special.floor : special.ceiling;
    return is_relative_special(special) && move && !goes_to_next(*move);
}

// Whether the original engine's faults can make it end elsewhere.
bool differs_in_original(const LineSpecial& special) {
    return special.effect == Effect::stairs ||
           (special.floor && special.floor->destination == MoveDestination::highest_floor) ||
           (special.ceiling && special.ceiling->destination == MoveDestination::highest_ceiling);
}

}  // namespace

PlaneRanges::PlaneRanges(const NavMesh& nav, Causes& causes, RouteBudget& budget, std::span<const SectorId> still)
    : nav_(nav),
      causes_(causes),
      budget_(budget),
      start_(start_states(nav.level)),
      lowest_(start_),
      highest_(start_),
      is_still_(start_.size()),
      moves_{std::vector<Moves>(start_.size())},
      timed_door_(game_definitions(Game::doom)
                      .specials.doom_style_meaning(doom_line::W1_Door_Raise, 0)
                      .value_or(LineSpecial{})) {
    for (const SectorId sector : still) is_still_[number(sector)] = true;
    add_slopes();
    if (nav.unknown) loosen();
    for (const SectorId id : start_.ids()) {
        if (nav.sector_specials[id].door == TimedDoor::opens_after_5_minutes)
            add(timed_door_, no_line, {id}, CauseId::start);
    }
}

// A slope counts as having all its heights everywhere.
void PlaneRanges::add_slopes() {
    if (std::ranges::all_of(nav_.planes,
                            [](const Planes& each) { return each.floor.is_level() && each.ceiling.is_level(); }))
        return;
    for (const HalfEdgeId half : nav_.mesh.halves()) {
        const std::optional<SectorId>& sector = nav_.sector(half);
        if (!sector) continue;
        const Planes& planes = nav_.planes[*sector];
        lowest_[*sector].floor = std::min(lowest_[*sector].floor, planes.floor.at(nav_.from(half)));
        highest_[*sector].floor = std::max(highest_[*sector].floor, planes.floor.at(nav_.from(half)));
        highest_[*sector].ceiling = std::max(highest_[*sector].ceiling, planes.ceiling.at(nav_.from(half)));
    }
}

// Each group of adjoining sectors that may move gets the heights of all that border on it.
void PlaneRanges::loosen() {
    const SectorIndex& index = nav_.mover_rules.index();
    const auto is_loose = [&](SectorId sector) { return nav_.may_move[number(sector)] && !is_still_[number(sector)]; };
    UnionFind<SectorId> groups(start_.size());
    for (const SectorId id : start_.ids()) {
        for (const SectorId other : index.neighbours(id)) {
            if (is_loose(id) && is_loose(other)) groups.join(id, other);
        }
    }
    SectorStates lowest = lowest_, highest = highest_;
    for (const SectorId id : start_.ids()) {
        if (!is_loose(id)) continue;
        const SectorId root = groups.root(id);
        for (const SectorId other : index.neighbours(id)) {
            lowest[root].floor = std::min(lowest[root].floor, lowest_[other].floor);
            highest[root].floor = std::max(highest[root].floor, highest_[other].floor);
            highest[root].ceiling = std::max(highest[root].ceiling, highest_[other].ceiling);
        }
    }
    for (const SectorId id : start_.ids()) {
        lowest_[id].floor = lowest[groups.root(id)].floor;
        highest_[id] = highest[groups.root(id)];
    }
}

void PlaneRanges::activate(const LineSpecial& special, const Line& line, CauseId cause) {
    // ZDoom takes a tag of 0 for the sector behind the line.
    if (special.target == TargetKind::back_sector || special.tag == 0) {
        if (const std::optional<SectorId> back = nav_.level.sector(line, Facing::back))
            add(special, line, {*back}, cause);
        return;
    }
    const bool is_like_its_twins = line.special != 0 &&
                                   (!is_relative_special(special) || special.has(LineFlag::repeats)) &&
                                   special.effect != Effect::elevator;
    if (is_like_its_twins && !tagged_activations_.emplace(line.special, special.tag, line.args).second) return;
    const std::span<const SectorId> tagged = nav_.mover_rules.index().tagged(special.tag);
    add(special, line, {tagged.begin(), tagged.end()}, cause);
}

void PlaneRanges::activate_untagged(const LineSpecial& special, const Line& line, CauseId cause) {
    std::vector<SectorId> targets;
    for (const SectorId id : start_.ids()) {
        if (nav_.level.sectors[id].tag == 0) targets.push_back(id);
    }
    add(special, line, std::move(targets), cause);
}

void PlaneRanges::add(const LineSpecial& special, const Line& line, std::vector<SectorId> targets, CauseId cause) {
    if (budget_.is_spent()) return;
    const std::size_t index = activations_.size();
    const auto watch = [&](SectorId sector) {
        std::vector<std::size_t>& watchers = moves_[sector].watchers;
        if (watchers.empty() || watchers.back() != index) watchers.push_back(index);
    };
    for (const SectorId sector : targets) {
        if (goes_by_distance(special) && !std::exchange(moves_[sector].goes_by_distance, true)) {
            for (const std::size_t other : moves_[sector].activations) {
                if (!goes_by_distance(*activations_[other].special)) queue(other, cause);
            }
        }
        moves_[sector].activations.push_back(index);
        for (const SectorId other : nav_.mover_rules.index().neighbours(sector)) {
            watch(other);
            // A donut goes by a sector beyond its ring.
            const std::span<const SectorId> beyond = nav_.mover_rules.index().neighbours(other);
            if (special.effect == Effect::donut && !budget_.is_spent()) std::ranges::for_each(beyond, watch);
            budget_.spend(1 + (special.effect == Effect::donut ? beyond.size() : 0));
        }
    }
    if (const std::optional<SectorId> front = nav_.level.sector(line, Facing::front)) watch(*front);
    activations_.push_back({&special, &line, std::move(targets), cause});
    for (queue_.push_back(index); !queue_.empty() && !budget_.is_spent(); queue_.pop_front()) run(queue_.front());
}

// The next height is then not the one that it would be.
bool PlaneRanges::may_skip_neighbour(const Activation& activation, SectorPlane plane) const {
    return std::ranges::any_of(activation.targets, [&](SectorId sector) {
        return moves_[sector].goes_by_distance ||
               std::ranges::any_of(nav_.mover_rules.index().neighbours(sector), [&](SectorId other) {
                   return lowest_[other].height(plane) != highest_[other].height(plane) &&
                          !std::ranges::binary_search(activation.targets, other);
               });
    });
}

// A move that goes at least as far as this one can.
std::optional<PlaneMove> PlaneRanges::generous(const Activation& activation, SectorPlane plane) const {
    using enum MoveDestination;
    const bool is_floor = plane == SectorPlane::floor;
    std::optional<PlaneMove> move = is_floor ? activation.special->floor : activation.special->ceiling;
    const MoveDestination own = is_floor ? own_floor : own_ceiling;
    if (!move || !is_relative_move(move, own) || activation.special->effect == Effect::donut) return move;
    const bool rises = move->direction == MoveDirection::up;
    const bool adds_up = activation.special->has(LineFlag::repeats) && move->cycle == Cycle::stays;
    if (goes_to_next(*move)) {
        if (adds_up || may_skip_neighbour(activation, plane))
            move->destination =
                rises ? (is_floor ? highest_floor : highest_ceiling) : (is_floor ? lowest_floor : lowest_ceiling);
    } else if (adds_up || move->destination == by_texture) {  // the art need not be at hand
        move->destination = own;
        move->offset = rises ? furthest_height : -furthest_height;
    }
    return move;
}

void PlaneRanges::run(std::size_t index) {
    Activation& activation = activations_[index];
    activation.is_queued = false;
    LineSpecial special = *activation.special;
    special.floor = generous(activation, SectorPlane::floor);
    special.ceiling = generous(activation, SectorPlane::ceiling);
    const bool is_relative = is_relative_special(special);

    std::vector<Motion> motions;
    const auto run_on = [&](const SectorStates& states, bool as_original) {
        std::ranges::copy(
            nav_.mover_rules.motions_of(activation.targets, special, *activation.line, states, as_original),
            std::back_inserter(motions));
        for (const SectorId sector : activation.targets)
            budget_.spend(1 + nav_.mover_rules.index().neighbours(sector).size());
    };
    for (const SectorStates* states : {&lowest_, &highest_}) {
        run_on(*states, false);
        if (differs_in_original(special)) run_on(*states, true);
    }
    if (special.effect == Effect::pillar) run_on(start_, false);
    budget_.spend(motions.size());
    // A crusher hurts even where it has no room to move.
    for (const SectorId sector :
         special.effect == Effect::crusher ? std::span(activation.targets) : std::span<SectorId>())
        moves_[sector].narrowed_by = activation.cause;
    // Boom's stairs that repeat go up and down by turns.
    const bool turns = special.effect == Effect::stairs && special.has(LineFlag::repeats);
    for (const Motion& motion : motions) {
        const bool narrows = motion.plane == SectorPlane::floor ? motion.to > motion.from : motion.to < motion.from;
        if (narrows && special.effect != Effect::door && !moves_[motion.sector].narrowed_by)
            moves_[motion.sector].narrowed_by = causes_.both(activation.prompted_by, activation.cause);
        for (const double height : {motion.to, motion.back, turns ? -motion.to : motion.to})
            extend(index, motion.sector, motion.plane, height, is_relative);
    }
}

void PlaneRanges::extend(std::size_t index, SectorId sector, SectorPlane plane, double height, bool is_relative) {
    const bool is_floor = plane == SectorPlane::floor, rises = height > highest_[sector].height(plane);
    if (is_still_[number(sector)] || (!rises && height >= lowest_[sector].height(plane))) return;
    SectorState& state = rises ? highest_[sector] : lowest_[sector];
    double& bound = is_floor ? state.floor : state.ceiling;
    Moves& moves = moves_[sector];
    if (moves.changes.size() >= changes_before_widening) height = rises ? furthest_height : -furthest_height;
    height = std::clamp(height, std::min(bound, -furthest_height), std::max(bound, furthest_height));
    if (height == bound) return;

    const Bound which =
        is_floor ? (rises ? Bound::high_floor : Bound::low_floor) : (rises ? Bound::high_ceiling : Bound::low_ceiling);
    CauseId cause = causes_.both(activations_[index].prompted_by, activations_[index].cause);
    if (is_relative) cause = causes_.both(cause_of(sector, which, bound), cause);
    moves.changes.push_back({which, bound, height, cause});
    bound = height;
    moved_.push_back(sector);

    // A move by a distance counts once from each height that another kind of move has given.
    budget_.spend(moves.activations.size() + moves.watchers.size());
    for (const std::size_t other : moves.activations) {
        if (other != index && !(is_relative && is_relative_special(*activations_[other].special))) queue(other, cause);
    }
    for (const std::size_t other : moves.watchers) {
        const Activation& watcher = activations_[other];
        const std::optional<PlaneMove>& move = is_floor ? watcher.special->floor : watcher.special->ceiling;
        const bool is_fellow = std::ranges::binary_search(watcher.targets, sector);
        if (!is_relative_special(*watcher.special) ? other != index || watcher.special->has(LineFlag::repeats)
                                                   : move && goes_to_next(*move) && !is_fellow)
            queue(other, cause);
    }
}

void PlaneRanges::queue(std::size_t index, CauseId prompted_by) {
    if (std::exchange(activations_[index].is_queued, true)) return;
    activations_[index].prompted_by = prompted_by;
    queue_.push_back(index);
}

std::vector<SectorId> PlaneRanges::take_moved() {
    sort_distinct(moved_);
    return std::exchange(moved_, {});
}

double PlaneRanges::highest_feet(SectorId sector, double height) const {
    const double under_ceiling = highest_[sector].ceiling - height;
    // In a fall to the lowest floor of all the original engine's sum overflows, and the thing comes to the ceiling.
    constexpr double overflowing_floor = -32768;
    if (start_[sector].floor == overflowing_floor) return under_ceiling;
    return std::max(lowest_[sector].floor,
                    std::min(highest_[sector].floor + moves_[sector].arrival_height, under_ceiling));
}

bool PlaneRanges::allow_arrival_above(SectorId sector, double height) {
    if (height <= moves_[sector].arrival_height) return false;
    moves_[sector].arrival_height = height;
    moved_.push_back(sector);
    return true;
}

OptionalId<CauseId> PlaneRanges::crush(SectorId sector) const {
    constexpr double tallest_monster = 128;
    return lowest_[sector].ceiling - highest_[sector].floor < tallest_monster ? moves_[sector].narrowed_by
                                                                              : OptionalId<CauseId>();
}

CauseId PlaneRanges::cause_of(SectorId sector, Bound bound, double needed) {
    const double sign = bound == Bound::high_floor || bound == Bound::high_ceiling ? 1 : -1;
    CauseId cause = CauseId::start;
    for (const Change& change : moves_[sector].changes) {
        if (change.bound == bound && sign * change.from < sign * needed) cause = change.cause;
    }
    return cause;
}

CauseId PlaneRanges::cause_of_opening(SectorId sector, Opening needed) {
    return causes_.both(cause_of(sector, Bound::low_floor, needed.floor),
                        cause_of(sector, Bound::high_ceiling, needed.ceiling));
}

CauseId PlaneRanges::cause_of_rise(SectorId sector, double floor) {
    return cause_of(sector, Bound::high_floor, floor);
}

}  // namespace cleave::detail::inline analysis
