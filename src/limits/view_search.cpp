#include "limits/view_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "base/progress.hpp"
#include "limits/place_grid.hpp"

namespace cleave::detail::inline limits {
namespace {

// When a count is high enough for the same view to be counted from the places round it.
struct Refinement {
    std::uint32_t FrameCounts::*field;
    bool needs_planes;
    // By the other place's rank, the share of the count that it has to beat. It may be 2^rank squares away.
    std::array<double, PlaceGrid::max_rank> shares;
    double margin_past_limit = 1;   // how much is left of those margins where it has more than the limit to beat
    double all_states_share = 0.9;  // of the limit. Below it the state with the highest count stands for the others
};

// Sprites come a whole sector at a time, so they change the most from one place to the next, and drawsegs the least.
// With these shares, four whole games give the same overflows as with every view counted.
constexpr std::array<Refinement, frame_counters.size()> refinements = {{
    {&FrameCounts::unclaimed, true, {0.8, 0.6, 0.35}},
    {&FrameCounts::visplanes, true, {0.8, 0.55, 0.35}, 0.5},
    {&FrameCounts::drawsegs, false, {0.85, 0.65, 0.45}, 0.5, 0.95},
    {&FrameCounts::openings, false, {0.8, 0.55, 0.35}},
    {&FrameCounts::solid_segs, false, {0.75, 0.6, 0.45}},
    {&FrameCounts::sprites, false, {0.75, 0.55, 0.3}},
}};

// Whether a seg lacks a texture where, for an eye at that height, no floor or ceiling beyond it fills the gap.
bool leaves_a_gap(const RenderSeg& seg, const RenderLevel& render_level, double eye) {
    if (!seg.far) return !seg.solid && !seg.is_horizon;
    const RenderSector& far = render_level.sectors[*seg.far];
    return (far.ceiling < seg.ceiling && !seg.upper && (seg.is_occluder || (far.ceiling <= eye && !far.has_sky))) ||
           (far.floor > render_level.sectors[seg.near].floor && !seg.lower && (seg.is_occluder || far.floor >= eye));
}

// A view that is costly enough for others to be counted round it.
struct Lead {
    CountedView view;
    FrameCounts highest;  // of the place's views in that direction that were counted with it
};

// The search in one direction. It shares nothing that it changes, so each direction can have a thread.
class DirectionSearch {
public:
    DirectionSearch(const SampledLevel& level, std::uint32_t degrees)
        : level_(level), degrees_(degrees), marks_(level.places.size()) {}

    void want(std::uint32_t place, unsigned states, bool with_planes) {
        Marks& marks = marks_[place];
        states &= level_.places[place].states & ~marks.counted[with_planes];
        if (states == 0) return;
        if (marks.wanted == std::array<std::uint8_t, 2>{}) wanted_.push_back(place);
        marks.wanted[with_planes] |= static_cast<std::uint8_t>(states);
    }

    // Calls visit with the views of each place.
    template <class Visit>
    void count_wanted(StateCounter& counter, Visit visit) {
        std::vector<CountedView> views;
        std::ranges::sort(wanted_);
        for (const std::uint32_t place : std::exchange(wanted_, {})) {
            ProgressScope::stop_if_cancelled();
            Marks& marks = marks_[place];
            views.clear();
            for (const bool with_planes : {true, false}) {
                while (const unsigned left = marks.wanted[with_planes] & ~unsigned{marks.counted[with_planes]}) {
                    const auto state = static_cast<std::size_t>(std::countr_zero(left));
                    views.push_back(counter.count(place, state, degrees_, with_planes));
                    marks.counted[0] |= static_cast<std::uint8_t>(views.back().states);
                    marks.counted[with_planes] |= static_cast<std::uint8_t>(views.back().states);
                }
            }
            marks.wanted = {};
            visit(views);
        }
    }

    [[nodiscard]] bool wants_any() const { return !wanted_.empty(); }

    std::vector<Lead> costly;
    std::size_t refined = 0;  // how many of those
    bool has_new_worst = false;

private:
    // A bit for each state, without and with the planes.
    struct Marks {
        std::array<std::uint8_t, 2> wanted{}, counted{};
    };

    const SampledLevel& level_;
    std::uint32_t degrees_;
    std::vector<Marks> marks_;  // for each place
    std::vector<std::uint32_t> wanted_;
};

class ViewSearch {
public:
    ViewSearch(const SampledLevel& level, const PlotOptions& sampled, const ViewSearchOptions& options)
        : level_(level),
          grid_(level.places, sampled.grid),
          spacing_(sampled.grid),
          max_count_(options.max_count),
          refinements_(std::span(refinements).first(options.has_limits ? refinements.size() : 1)) {
        for (const CounterInfo& count : frame_counters)
            limits_.*count.field = max_allowed(level.states.front().level.game, count.field);
        to_beat_.assign(level.places.size(), limits_);
        for (unsigned turn = 0; turn < sampled.directions; ++turn)
            directions_.emplace_back(level, turn * 360 / sampled.directions);
    }

    std::vector<ViewSampling::Sample> run(ThreadPool& pool) {
        for (std::uint32_t place = 0; place < level_.places.size(); ++place) {
            if (grid_.rank(place) == PlaceGrid::max_rank) want_all_round(place, ~0U);
        }
        want_views_of_gaps();
        std::vector<StateCounter> counters;
        while (counters.size() < std::min<std::size_t>(pool.count(), directions_.size())) counters.emplace_back(level_);
        bool has_new_worst = false;
        for (std::size_t round = 1;; ++round) {
            const ProgressScope share(1, round * (round + 1));
            pool.for_each(counters.size(), [&](std::size_t job) {
                for (std::size_t turn = job; turn < directions_.size(); turn += counters.size())
                    in_progress_scope(1.0 / static_cast<double>(directions_.size()),
                                      [&] { count_wanted(directions_[turn], counters[job]); });
            });
            if (std::ranges::any_of(directions_, &DirectionSearch::has_new_worst)) {
                for (const Refinement& rule : refinements_.subspan(1)) raise_counts_to_beat(rule.field);
                has_new_worst = true;
            }
            // A new worst view can leave a place that was beside the old one with less to beat.
            if (!refine(false) && !(std::exchange(has_new_worst, false) && refine(true))) return samples();
        }
    }

private:
    void want_all_round(std::uint32_t place, unsigned states) {
        for (DirectionSearch& direction : directions_) direction.want(place, states, true);
    }

    // A hall of mirrors may show from one spot only: beside a missing texture, or with the eye on a wall's very end.
    void want_views_of_gaps() {
        const RenderLevel& start = level_.render_levels.front();
        for (const RenderSeg& seg : start.segs) {
            grid_.each_near(to_fixed(seg.from), 0, [&](std::uint32_t index, int /*distance*/) {
                const SampledPlace& place = level_.places[index];
                const RenderSector& near = start.sectors[seg.near];
                if (to_units(place.at) == seg.from && (near.floor >= place.eye_z[0] || near.ceiling <= place.eye_z[0]))
                    want_all_round(index, 1);
            });
            if (!leaves_a_gap(seg, start, -HUGE_VAL) && !leaves_a_gap(seg, start, HUGE_VAL)) continue;
            const int steps = 1 + static_cast<int>((seg.to - seg.from).length() / spacing_);
            for (int step = 0; step <= steps; ++step)
                want_views_of(seg, seg.from + (seg.to - seg.from) * (1.0 * step / steps));
        }
    }

    void want_views_of(const RenderSeg& seg, Vec2 point) {
        grid_.each_near(to_fixed(point), 2, [&](std::uint32_t index, int /*distance*/) {
            const SampledPlace& place = level_.places[index];
            const Vec2 offset = point - to_units(place.at);
            if (cross(seg.to - seg.from, offset) <= 0 ||
                !leaves_a_gap(seg, level_.render_levels.front(), place.eye_z[0]))
                return;
            const auto turns = static_cast<double>(directions_.size());
            const double nearest = std::round((to_degrees(offset.angle()) / 360 + 1) * turns);
            directions_[static_cast<std::size_t>(nearest) % directions_.size()].want(index, 1, true);
        });
    }

    void count_wanted(DirectionSearch& direction, StateCounter& counter) const {
        direction.has_new_worst = false;
        direction.count_wanted(counter, [&](std::span<const CountedView> views) {
            ViewSampling::Sample all;
            for (const CountedView& view : views) all.keep_highest(view);
            for (const CountedView& view : views) {
                bool is_costly = false;
                for (const Refinement& rule : refinements_) {
                    const std::uint32_t count = view.counts.*rule.field;
                    is_costly |= count > rule.shares.back() * limits_.*rule.field;
                    direction.has_new_worst |= view.first_state() == 0 && rule.field != &FrameCounts::unclaimed &&
                                               count > to_beat_[view.place].*rule.field;
                }
                if (is_costly) direction.costly.push_back({view, all.max_counts});
            }
        });
    }

    // Only the worst views that are apart are reported, and the start's come first. So a place near one of those must
    // beat it, and once there are enough of them every place must beat the least. There, no other state matters.
    // Halls of mirrors change too suddenly for this.
    void raise_counts_to_beat(std::uint32_t FrameCounts::*field) {
        std::vector<CostlyView> views;
        for (const DirectionSearch& direction : directions_) {
            for (const auto& [view, highest] : direction.costly) {
                if (view.first_state() == 0 && view.counts.*field > limits_.*field)
                    views.push_back({.at = level_.places[view.place].at, .count = view.counts.*field});
            }
        }
        if (views.empty()) return;
        std::ranges::stable_sort(views, std::greater{}, &CostlyView::count);
        views = views_apart(views, max_count_);
        const std::uint32_t least = views.size() == max_count_ ? views.back().count : limits_.*field;
        for (FrameCounts& counts : to_beat_) counts.*field = least;
        for (const CostlyView& view : views) {
            grid_.each_near(view.at, static_cast<int>(neighbour_distance / spacing_), [&](std::uint32_t place, int) {
                // A place stands for those of lower ranks round it, which may be further off.
                const double stands_for = 1.5 * spacing_ * ((1 << std::min(grid_.rank(place), 2)) - 1);
                if (units_between(widen(view.at), widen(level_.places[place].at)) + stands_for < neighbour_distance)
                    to_beat_[place].*field = std::max(to_beat_[place].*field, view.count);
            });
        }
    }

    // Round the costly views that are new, or round all. False if that leaves nothing to count.
    bool refine(bool all) {
        for (DirectionSearch& direction : directions_) {
            const std::size_t first = std::exchange(direction.refined, direction.costly.size());
            for (const Lead& lead : std::span(direction.costly).subspan(all ? 0 : first)) {
                for (const Refinement& rule : refinements_) refine_round(lead, rule, direction);
                if (lead.view.counts.unclaimed > limits_.unclaimed) want_all_round(lead.view.place, 1);
            }
        }
        return std::ranges::any_of(directions_, &DirectionSearch::wants_any);
    }

    void refine_round(const Lead& lead, const Refinement& rule, DirectionSearch& direction) const {
        const CountedView& view = lead.view;
        const std::uint32_t count = view.counts.*rule.field, limit = limits_.*rule.field;
        if (count <= rule.shares.back() * limit) return;
        const auto matters_only_at_start = [&](std::uint32_t place) {
            return to_beat_[place].*rule.field > limit || rule.field == &FrameCounts::unclaimed;
        };
        const bool is_near_limit = count > rule.all_states_share * limit;
        if (is_near_limit) direction.want(view.place, matters_only_at_start(view.place) ? 1 : ~0U, rule.needs_planes);
        const unsigned states = is_near_limit || count == lead.highest.*rule.field ? view.states : 0;
        const bool is_coarse = grid_.rank(view.place) >= 2;
        if (!is_coarse && count <= rule.shares[1] * limit) return;
        grid_.each_near(level_.places[view.place].at, is_coarse ? 4 : 2, [&](std::uint32_t place, int distance) {
            const int rank = std::min(grid_.rank(place), PlaceGrid::max_rank - 1);
            if (distance > 1 << rank) return;
            const std::uint32_t to_beat = to_beat_[place].*rule.field;
            const double margin =
                (1 - rule.shares[static_cast<std::size_t>(rank)]) * (to_beat > limit ? rule.margin_past_limit : 1);
            if (count > (1 - margin) * to_beat)
                direction.want(place, matters_only_at_start(place) ? view.states & 1 : states, rule.needs_planes);
        });
    }

    // In the order of sample_views, which decides between equal counts.
    [[nodiscard]] std::vector<ViewSampling::Sample> samples() const {
        std::map<std::pair<std::uint32_t, std::size_t>, ViewSampling::Sample> found;
        for (const DirectionSearch& direction : directions_) {
            for (const Lead& lead : direction.costly) {
                const CountedView& view = lead.view;
                const auto is_past = [&](const Refinement& rule) {
                    return view.counts.*rule.field > limits_.*rule.field;
                };
                if (std::ranges::none_of(refinements_, is_past)) continue;
                const ViewSampling::Sample empty{.at = level_.places[view.place].at, .state = view.first_state()};
                found.try_emplace({view.place, empty.state}, empty).first->second.keep_highest(view);
            }
        }
        std::vector<ViewSampling::Sample> samples;
        samples.reserve(found.size());
        for (const auto& [key, sample] : found) samples.push_back(sample);
        return samples;
    }

    const SampledLevel& level_;
    PlaceGrid grid_;
    double spacing_;
    std::size_t max_count_;
    std::span<const Refinement> refinements_;
    FrameCounts limits_;
    std::vector<FrameCounts> to_beat_;  // for each place, if it is to be reported
    std::vector<DirectionSearch> directions_;
};

}  // namespace

ViewSampling search_views(const ViewScene& scene, const ViewSearchOptions& options, ThreadPool& pool) {
    const PlotOptions sampled{.unmoved = !options.has_limits};
    SampledLevel level(scene, sampled);
    std::vector<ViewSampling::Sample> samples = ViewSearch(level, sampled, options).run(pool);
    return {sampled.grid, sampled.directions, std::move(samples), std::move(level.states)};
}

}  // namespace cleave::detail::inline limits
