#include "limits/needed_moves.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/progress.hpp"
#include "limits/standing_places.hpp"
#include "render/open_sectors.hpp"
#include "render/view_counter.hpp"

namespace cleave::detail::inline limits {
namespace {

// Takes out of items[first, end) all that `holds` can do without, the earlier ones by preference. It halves the range,
// since few of many are needed. Returns the range's new end.
template <class Item, class Holds>
std::size_t drop_needless(std::vector<Item>& items, std::size_t first, std::size_t end, const Holds& holds) {
    if (first == end) return end;
    std::vector<Item> rest = items;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(first), rest.begin() + static_cast<std::ptrdiff_t>(end));
    if (holds(rest)) {
        items = std::move(rest);
        return first;
    }
    if (end - first == 1) return end;
    const std::size_t middle = std::midpoint(first, end), kept = drop_needless(items, first, middle, holds);
    return drop_needless(items, kept, kept + end - middle, holds);
}

// Moves of one state. They lie in one array, so their addresses give their order.
using MoveChoice = std::vector<const PlayMove*>;

struct KnownCount {
    std::uint32_t count = 0;
    std::vector<OpenSector> met;  // the heights that it depends on
};

// Counts one view at a time with only some of its state's moves made.
class MoveReducer {
public:
    MoveReducer(const ViewScene& scene, const ViewSampling& sampling, std::uint32_t FrameCounts::*field)
        : scene_(scene),
          states_(sampling.states),
          field_(field),
          level_(scene.level),
          places_(level_, scene.regions, states_.front().reach) {}

    // To what keeps its count from `least` to `most`.
    ViewOverflow reduce(const CostlyView& view, std::uint32_t least, std::uint32_t most) {
        if (view.state == 0) return {view};
        view_ = view;
        known_.clear();
        least_ = least;
        most_ = most;
        const MoveChoice all = moves_by_need();
        set_moves(all);
        eye_ = standing_view(render_level(), view.at, view.degrees);
        MoveChoice needed = fewest(all);
        if (!can_coincide(needed) && least < most) needed = possible_choice(all).value_or(needed);
        set_moves(needed);

        // A move's other sectors may be out of sight.
        ViewOverflow result{view, can_coincide(needed)};
        std::vector<OpenSector>& open = result.view.open = moved_sectors(scene_.level, level_);
        least_ = most_ = result.view.count = count().value_or(view.count);
        drop_needless(open, 0, open.size(), [&](const std::vector<OpenSector>& sectors) {
            if (is_spent()) return false;
            level_.sectors = scene_.level.sectors;
            set_heights(level_, sectors);
            return is_costly();
        });
        return result;
    }

    // Some ten seconds' work. From then on nothing more is taken out.
    [[nodiscard]] bool is_spent() const { return work_ > 100'000'000; }

private:
    // Those that it is best to do without come first: the brief, then the small, then the far.
    [[nodiscard]] MoveChoice moves_by_need() const {
        MoveChoice moves;
        for (const PlayMove& move : states_[view_.state].moves) moves.push_back(&move);
        std::ranges::stable_sort(moves, {}, [&](const PlayMove* move) {
            const double distance = move->triggers.empty() ? 0 : (move->triggers.front() - to_units(view_.at)).length();
            return std::tuple(!move->is_brief(), move->motions.size(), -distance);
        });
        return moves;
    }

    MoveChoice fewest(MoveChoice moves) {
        drop_needless(moves, 0, moves.size(), [&](const MoveChoice& rest) { return is_costly_with(rest); });
        return moves;
    }

    // Tries each brief move with all that last, and with as many other brief ones as there is time for.
    std::optional<MoveChoice> possible_choice(const MoveChoice& all) {
        constexpr std::size_t max_brief = 24;
        MoveChoice brief, lasting;
        for (const PlayMove* move : all) (move->is_brief() ? brief : lasting).push_back(move);
        set_moves(all);
        const RenderLevel whole = render_level();
        ViewCounter counter(whole);
        if (counter.count(eye_).*field_ < least_) return std::nullopt;
        std::erase_if(brief, [&](const PlayMove* move) {
            return std::ranges::none_of(move->motions,
                                        [&](const Motion& each) { return counter.has_met(each.sector); });
        });
        std::ranges::reverse(brief);
        brief.resize(std::min(brief.size(), max_brief));
        for (const PlayMove* first : brief) {
            MoveChoice choice = {first};
            for (const PlayMove* other : brief) {
                if (other == first) continue;
                choice.push_back(other);
                if (!can_coincide(choice)) choice.pop_back();
            }
            choice.insert(choice.end(), lasting.begin(), lasting.end());
            if (is_costly_with(choice)) return fewest(choice);
        }
        return std::nullopt;
    }

    void set_moves(MoveChoice moves) {
        level_.sectors = scene_.level.sectors;
        std::ranges::sort(moves);
        for (const PlayMove* move : moves) make_move(*move, level_);
    }

    [[nodiscard]] RenderLevel render_level() const {
        return make_render_level(level_, scene_.tree, scene_.art, {.things = field_ == &FrameCounts::sprites});
    }

    // Nothing if the player no longer stands there with the eye at that height.
    std::optional<std::uint32_t> count() {
        ProgressScope::stop_if_cancelled();
        work_ += scene_.tree.segs.size() + level_.sectors.size();
        if (!places_.floor_with_room(view_.at)) return std::nullopt;
        // Most moves are out of sight, and preparing a level takes far longer than a count.
        for (const KnownCount& known : known_) {
            if (std::ranges::all_of(known.met,
                                    [&](const OpenSector& met) { return met == heights_of(SectorId{met.sector}); }))
                return known.count;
        }
        const RenderLevel moved = render_level();
        if (standing_view(moved, view_.at, 0).z != eye_.z) return std::nullopt;
        ViewCounter counter(moved);
        KnownCount known{counter.count(eye_).*field_};
        for (const SectorId id : level_.sectors.ids()) {
            if (counter.has_met(id)) known.met.push_back(heights_of(id));
        }
        return known_.emplace_back(std::move(known)).count;
    }

    [[nodiscard]] OpenSector heights_of(SectorId id) const {
        return {number(id), level_.sectors[id].floor, level_.sectors[id].ceiling};
    }

    bool is_costly() {
        const std::optional<std::uint32_t> counted = count();
        return counted && *counted >= least_ && *counted <= most_;
    }

    bool is_costly_with(const MoveChoice& moves) {
        if (is_spent()) return false;
        set_moves(moves);
        return is_costly();
    }

    const ViewScene& scene_;
    const std::vector<PlayState>& states_;
    std::uint32_t FrameCounts::*field_;
    Level level_;
    StandingPlaces places_;
    CostlyView view_;
    View eye_;
    std::vector<KnownCount> known_;  // of this view
    std::uint32_t least_ = 0, most_ = 0;
    std::size_t work_ = 0;
};

}  // namespace

std::vector<CostlyView> worst_open_views(const ViewScene& scene, const ViewSampling& sampling,
                                         std::uint32_t FrameCounts::*field, std::size_t max_count) {
    std::vector<CostlyView> views = worst_views(sampling, field, max_count);
    MoveReducer reducer(scene, sampling, field);
    for (CostlyView& view : views) view = reducer.reduce(view, view.count, view.count).view;
    return views;
}

std::vector<ViewOverflow> find_view_overflows(const ViewScene& scene, const ViewSampling& sampling,
                                              std::uint32_t FrameCounts::*field, std::size_t max_count) {
    // Near a view that is not possible there may be a lesser one that is.
    constexpr double retry_distance = 64;
    constexpr std::size_t max_retries = 100;
    const std::uint32_t limit = max_allowed(scene.level.game, field);
    std::vector<CostlyView> views = views_past(sampling, field, limit);
    if (views.empty()) return {};
    std::ranges::stable_partition(views, [](const CostlyView& view) { return view.state == 0; });

    MoveReducer reducer(scene, sampling, field);
    std::vector<ViewOverflow> found, impossible;
    const auto is_new = [&](const CostlyView& view) {
        return found.size() < max_count &&
               std::ranges::none_of(found, [&](const ViewOverflow& other) { return are_neighbours(view, other.view); });
    };
    for (const CostlyView& view : views) {
        const auto was_tried = [&](const ViewOverflow& other) {
            return view.state == other.view.state && view.degrees == other.view.degrees &&
                   units_between(widen(view.at), widen(other.view.at)) < retry_distance;
        };
        if (impossible.size() == max_retries || reducer.is_spent()) break;
        if (!is_new(view) || std::ranges::any_of(impossible, was_tried)) continue;
        ViewOverflow overflow = reducer.reduce(view, limit + 1, std::numeric_limits<std::uint32_t>::max());
        (overflow.is_possible ? found : impossible).push_back(std::move(overflow));
    }
    for (ViewOverflow& overflow : impossible) {
        if (is_new(overflow.view)) found.push_back(std::move(overflow));
    }
    return found;
}

}  // namespace cleave::detail::inline limits
