// Stochastic hill climbing. A trial takes a wall that one of the worst views draws, and gives one of the cells above it
// another partition. It is kept if the worst views then cost less. After each round the worst views are found anew.
#include "limits/fit/tree_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/progress.hpp"
#include "base/sort_distinct.hpp"
#include "game/measures.hpp"
#include "limits/engine_limits.hpp"
#include "nodes/locate.hpp"
#include "nodes/lumps/classic_segs.hpp"
#include "render/traversal/bsp_traversal.hpp"

namespace cleave::detail::inline limits {
namespace {

constexpr double goal_share = 0.96;
// Too many visplanes stop the game. The other tables only spoil the picture, or seldom fill.
constexpr double visplane_weight = 1, other_weight = 0.5;
// The level is sure to be as it starts, but all its doors may never be open at once.
constexpr double start_weight = 1.25;

// The effort is bounded by work: a trial costs about as much as its level has lines.
constexpr std::size_t rounds = 10, most_lines_built = 48'000'000;
constexpr std::size_t trials_at_once = 4;  // whatever the number of threads, so that the result is the same
constexpr std::size_t views_in_a_round = 160, views_in_a_first_test = 8;

double to_the_32nd(double value) {
    for (int step = 0; step < 5; ++step) value *= value;
    return value;
}

double root_32(double value) {
    for (int step = 0; step < 5; ++step) value = std::sqrt(value);
    return value;
}

struct Trial {
    CellKey cell{};
    std::uint32_t choice = 0;
    std::size_t view = 0;               // among those of the round
    std::optional<CountedTree> result;  // if it is better; its counts are of the round's views
    double cost = 0;
};

class TreeSearch {
public:
    TreeSearch(const Level& level, const TreeOptions& options, const TreeCost& cost, CostlyViews& views,
               const StateLevels& levels, ThreadPool& pool)
        : level_(level), options_(options), cost_(cost), views_(views), levels_(levels), pool_(pool) {}

    CountedTree run(CountedTree best, std::size_t most_trials) {
        const Measure& at_start = views_.measures().front();
        if (views_.worst(at_start, best.counts) <= at_start.limit) most_trials /= 6;
        const std::size_t trials = std::min(most_trials, most_lines_built / level_.lines.size());
        CountedTree current = best;
        for (round_ = 0; round_ < rounds && !cost_.unmet(best).empty(); ++round_) {
            const ProgressScope share(1, rounds);
            start_round(current);
            for (std::size_t tried = 0; tried < trials / rounds; tried += trials_at_once) {
                const ProgressScope part(trials_at_once, trials / rounds);
                try_some(current.tree);
            }
            current.counts.clear();
            views_.refine(current.tree, current.counts, random_);
            views_.count(best.tree, best.counts);
            if (cost_.of(current) < cost_.of(best)) best = current;
        }
        return best;
    }

private:
    void start_round(const CountedTree& current) {
        unmet_ = cost_.unmet(current);
        if (unmet_.empty()) unmet_ = {views_.measures().front()};
        indices_.clear();
        for (const Measure& measure : views_.measures()) {
            const bool is_unmet = std::ranges::count(unmet_, measure) > 0;
            const std::size_t share = (measure.is_visplanes() ? 2 : 1) * views_in_a_round / (unmet_.size() + 1);
            std::ranges::copy(views_.costliest(measure, current.counts, is_unmet ? share : 6),
                              std::back_inserter(indices_));
        }
        sort_distinct(indices_);
        counts_.clear();
        for (const std::uint32_t index : indices_) counts_.push_back(current.counts[index]);
        retries_.clear();
    }

    [[nodiscard]] const StateView& view(std::size_t in_round) const { return views_.views()[indices_[in_round]]; }

    // The costliest of a few, by a measure that is past its goal.
    std::size_t pick_view() {
        constexpr int contenders = 24;
        const Measure* measure = &unmet_[random_() % unmet_.size()];
        if (!measure->is_visplanes()) measure = &unmet_[random_() % unmet_.size()];
        const auto count = [&](std::size_t index) {
            return view(index).state == measure->state ? counts_[index].*measure->field : 0;
        };
        std::size_t picked = random_() % indices_.size();
        for (int turn = 0; turn < contenders; ++turn) {
            const std::size_t other = random_() % indices_.size();
            if (count(other) > count(picked)) picked = other;
        }
        return picked;
    }

    // A new partition undoes the choices below it, so later rounds keep to smaller cells.
    Trial new_trial(const Tree& tree, TreeViews& drawn) {
        Trial trial{.choice = static_cast<std::uint32_t>(random_()), .view = pick_view()};
        BspTraversal traversal(drawn.level(view(trial.view).state), BspTraversal::Keep::everything);
        const std::vector<Drawseg>& drawsegs = traversal.run(view(trial.view).view, {}).drawsegs;
        if (drawsegs.empty()) return trial;
        const RenderSeg& seg = *drawsegs[random_() % drawsegs.size()].seg;
        const Vec2 middle =
            (seg.from + seg.to) * 0.5 + (seg.to - seg.from).right() * (0.25 / ((seg.to - seg.from).length() + 1));
        const FixedPoint at = to_fixed(Vec2{std::clamp(middle.x, -max_coordinate, max_coordinate),
                                            std::clamp(middle.y, -max_coordinate, max_coordinate)});
        std::vector<CellKey> cells;
        CellKey cell = CellKey::root;
        for (Child child = tree.root(); !child.is_subsector();) {
            const Node& node = tree.nodes[child.node()];
            const std::size_t side = point_on_side(node.partition, at);
            cells.push_back(std::exchange(cell, key_of_child(cell, node.partition, side)));
            child = node.children.at(side);
        }
        const std::size_t highest = cells.size() * round_ / (3 * rounds);
        if (!cells.empty()) trial.cell = cells[highest + random_() % (cells.size() - highest)];
        return trial;
    }

    // The round's views, those most like this one first.
    [[nodiscard]] std::vector<std::size_t> nearest_first(std::size_t to) const {
        const auto distance = [&](std::size_t index) {
            const View &one = view(index).view, &other = view(to).view;
            const double turn = 180 - std::abs(180 - std::abs(one.degrees - other.degrees));
            return std::abs(one.x - other.x) + std::abs(one.y - other.y) + 8 * turn +
                   (view(index).state == view(to).state ? 0 : 1e6);
        };
        std::vector<std::size_t> order(indices_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, distance);
        return order;
    }

    // Most trials fail on the views that they were meant for, and the rest are not counted.
    void judge(Trial& trial, double cost) const {
        PartitionChoices choices = choices_;
        choices[trial.cell] = trial.choice;
        TreeOptions options = options_;
        options.choices = &choices;
        ThreadPool one_thread(1);
        const ProgressScope no_share(0.0);
        CountedTree tried{with_integer_vertices(level_, build_tree(level_, options, one_thread)), counts_};
        if (tree_overflow(level_, tried.tree, Target::vanilla)) return;
        TreeViews counter(levels_, tried.tree);
        std::size_t counted = 0;
        for (const std::size_t index : nearest_first(trial.view)) {
            tried.counts[index] = counter.count(view(index));
            const bool is_test =
                ++counted % (4 * views_in_a_first_test) == views_in_a_first_test || counted == indices_.size();
            if (is_test && (trial.cost = cost_.of(indices_, tried.counts)) >= cost) return;
        }
        trial.result = std::move(tried);
    }

    // Of several that are better, the best is kept and the others are tried again on top of it.
    void try_some(Tree& tree) {
        std::vector<Trial> trials = std::exchange(retries_, {});
        for (TreeViews drawn(levels_, tree); trials.size() < trials_at_once;) trials.push_back(new_trial(tree, drawn));
        const double cost = cost_.of(indices_, counts_);
        pool_.for_each(trials.size(), [&](std::size_t index) { judge(trials[index], cost); });
        std::erase_if(trials, [](const Trial& trial) { return !trial.result; });
        std::ranges::stable_sort(trials, {}, &Trial::cost);
        for (Trial& trial : trials) {
            std::optional<CountedTree> result = std::exchange(trial.result, std::nullopt);
            if (&trial != trials.data() || !result) {
                retries_.push_back(trial);
                continue;
            }
            choices_[trial.cell] = trial.choice;
            tree = std::move(result->tree);
            counts_ = std::move(result->counts);
        }
    }

    const Level& level_;
    const TreeOptions& options_;
    const TreeCost& cost_;
    CostlyViews& views_;
    const StateLevels& levels_;
    ThreadPool& pool_;
    SearchRandom random_{1};
    PartitionChoices choices_;
    std::size_t round_ = 0;
    // Of the round:
    std::vector<Measure> unmet_;
    std::vector<std::uint32_t> indices_;  // of its views
    std::vector<FrameCounts> counts_;     // with the current tree
    std::vector<Trial> retries_;
};

}  // namespace

TreeCost::TreeCost(const CostlyViews& views, const CountedTree& before, bool is_rival) : views_(views) {
    constexpr double hopeless_share = 1.04;
    for (const Measure& measure : views.measures()) {
        const double worst = views.worst(measure, before.counts);
        double goal = goal_share * measure.limit;
        if (is_rival && measure.is_visplanes()) goal = std::min(goal, goal_share * worst);
        // The tree has little say in the drawsegs.
        if (measure.field == &FrameCounts::drawsegs)
            goal = worst > hopeless_share * measure.limit ? hopeless_share * worst : measure.limit;
        goals_.push_back(goal);
        scales_.push_back(std::max<double>(measure.limit, goal));
        floors_.push_back(goal > measure.limit ? 0.85 * worst : goal);
    }
}

// The 32-norm, which takes only operations that every machine rounds alike.
double TreeCost::of(std::span<const std::uint32_t> indices, std::span<const FrameCounts> counts) const {
    double cost = 0;
    for (std::size_t which = 0; which < goals_.size(); ++which) {
        const Measure& measure = views_.measures()[which];
        double sum = to_the_32nd(floors_[which] / scales_[which]);
        for (std::size_t at = 0; at < indices.size(); ++at) {
            if (views_.views()[indices[at]].state == measure.state)
                sum += to_the_32nd(counts[at].*measure.field / scales_[which]);
        }
        cost += (measure.state == 0 ? start_weight : 1) * (measure.is_visplanes() ? visplane_weight : other_weight) *
                root_32(sum);
    }
    return cost;
}

double TreeCost::of(const CountedTree& tree) const {
    std::vector<std::uint32_t> all(tree.counts.size());
    std::iota(all.begin(), all.end(), 0);
    return of(all, tree.counts);
}

std::vector<Measure> TreeCost::unmet(const CountedTree& tree) const {
    std::vector<Measure> measures;
    for (std::size_t which = 0; which < goals_.size(); ++which) {
        if (views_.worst(views_.measures()[which], tree.counts) > goals_[which])
            measures.push_back(views_.measures()[which]);
    }
    return measures;
}

CountedTree search_trees(const Level& level, const TreeOptions& options, CountedTree start, const TreeCost& cost,
                         CostlyViews& views, const StateLevels& levels, std::size_t most_trials, ThreadPool& pool) {
    return TreeSearch(level, options, cost, views, levels, pool).run(std::move(start), most_trials);
}

}  // namespace cleave::detail::inline limits
